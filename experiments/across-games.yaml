description: How do games differ in draws, first-move advantage, length, choice and the worth of a ply?
kind: tournament
seed: 1
trials: 300
game: international
engines:
  - {type: alphabeta, depth: [2, 3, 4]}   # one ply of counting pieces is no better than chance
openings: {random_plies: 4}
sweep:
  game:
    [international, english, russian, brazilian, pool, italian, spanish, portuguese, czech, thai,
     frisian, frysk, killer, canadian, sri-lankan, dumm, spantsiretti, turkish, armenian,
     malaysian, jamaican, argentinian, german, nigerian, antidraughts, poddavki, breakthrough,
     othello, connect-four]
