description: How many men should an engine think that a king is worth?
kind: tournament
seed: 1
trials: 1000
game: international
engines:
  - {name: tested, type: alphabeta, depth: 4}
  - {name: usual, type: alphabeta, depth: 4, king_value: 2}
anchor: usual
openings: {random_plies: 6}
sweep:
  engines.tested.king_value: [0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6]
  game: [international, english]
