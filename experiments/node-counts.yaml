description: How many positions does alpha-beta save over minimax as the search deepens?
kind: search
seed: 1
trials: 500                   # positions; each engine searches each one once
game: international
engines:
  - {type: minimax, depth: [1, 2, 3, 4, 5, 6, 7]}
  - {type: alphabeta, depth: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
openings: {random_plies: 6}
