kind: tournament
game: english
rules: {size: 4}
trials: 10
keep_searches: true
engines:
  - {name: learned, type: minimax, depth: 2, eval: learned, weights: 1.weights}
  - random
