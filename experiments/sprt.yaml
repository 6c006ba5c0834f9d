description: Does a transposition table make pvs stronger at equal nodes?
kind: tournament
seed: 1
trials: 5000                  # the most openings to play if the test has not decided
game: international
engines:
  - {name: new, type: pvs, eval: positional, nodes: 1000, table_mb: 1}
  - {name: old, type: pvs, eval: positional, nodes: 1000, table: false}
schedule: sprt
sprt: {elo0: 0, elo1: 10, alpha: 0.05, beta: 0.05, model: normalized}
openings: {random_plies: 6}
