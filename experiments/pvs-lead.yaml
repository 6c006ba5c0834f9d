description: How far is pvs with the positional evaluation ahead of alpha-beta at equal nodes?
kind: tournament
seed: 1
trials: 200
game: international
schedule: gauntlet
engines:
  - {name: pvs, type: pvs, nodes: &budget 2000, eval: positional, table_mb: 1}
  - {name: alphabeta, type: alphabeta, nodes: *budget, eval: [material, positional]}
openings: {random_plies: 6}
sweep:
  game: [international, english]
