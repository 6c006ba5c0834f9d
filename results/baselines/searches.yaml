# The node counts of every engine.
kind: search
trials: 6
engines:
  - {type: random}
  - {type: minimax, depth: 4}
  - {type: alphabeta, depth: 6, eval: [material, positional]}
  - {type: pvs, depth: 7, eval: positional, table_mb: 1}
  - {type: mcts, playouts: 40}
openings: {random_plies: 16}
sweep:
  game: [international, english]
