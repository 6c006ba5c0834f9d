description: Does each switch that makes pvs into strong pass a sequential test?
kind: tournament
seed: 1
trials: 2000                  # the most openings to play if a test has not decided
game: international
engines:                      # positional, so that the games do not change with the shipped weights
  - &with {name: with, type: strong, nodes: 3000, eval: positional, table_mb: 0.5}
  - {<<: *with, name: without}
schedule: sprt
sprt: {elo0: 0, elo1: 25, alpha: 0.05, beta: 0.05, model: normalized}
openings: {random_plies: 4}
adjudicate: {win_score: 5}
cases:
  extensions: {engines.without.extensions: false}
  reductions: {engines.without.reductions: false, engines.with.nodes: 10000, engines.without.nodes: 10000}
  futility:
    engines.without.futility: false
    game: othello
    openings.random_plies: 6
    adjudicate: null
    engines.with.nodes: 10000
    engines.without.nodes: 10000
  threats: {engines.without.threats: false}
  aspiration: {engines.without.aspiration: false}
  pacing:                     # on the clock, so this case alone differs from run to run
    engines.without.pacing: false
    engines.with.nodes: null
    engines.without.nodes: null
    engines.with.clock: &clock {time: 0.025, increment: 0.0001}
    engines.without.clock: *clock
