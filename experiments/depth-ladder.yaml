description: How much stronger does each ply of search make an engine, and what does it cost?
kind: tournament
seed: 1
trials: 300                   # openings; each pairing plays each one with both colours
game: international
engines:                      # named random, minimax-1, ... alphabeta-6
  - {type: random}
  - {type: minimax, depth: [1, 2, 3]}
  - {type: alphabeta, depth: [1, 2, 3, 4, 5, 6]}
anchor: alphabeta-2           # not random: two plies all but always beat it, which gives only a bound
openings: {random_plies: 6}
