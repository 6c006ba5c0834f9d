# Every game, played to its end.
kind: tournament
trials: 1
engines:
  - {type: alphabeta, depth: 2}
  - {type: pvs, nodes: 60, eval: positional, table_mb: 1}
openings: {random_plies: 4}
sweep:
  game:
    [international, english, russian, brazilian, pool, italian, spanish, portuguese, czech, thai,
     frisian, frysk, killer, canadian, sri-lankan, dumm, spantsiretti, turkish, armenian,
     malaysian, jamaican, argentinian, german, nigerian, antidraughts, poddavki, breakthrough,
     othello, connect-four]
