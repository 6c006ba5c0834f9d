description: Which engine makes the most of a fixed number of positions?
kind: tournament
seed: 1
trials: 30
game: international
engines:
  - {type: minimax, nodes: &budgets [300, 1000, 3000]}
  - {type: alphabeta, nodes: *budgets}
  - {type: pvs, nodes: *budgets, eval: positional, table_mb: 1}
  - {type: mcts, nodes: *budgets}
anchor: alphabeta-1000
openings: {random_plies: 6}
sweep:
  game: [international, english]
