kind: training
game: english
rules: {size: 4}
rounds: 2
positions: 300
nodes: 10
trials: 1
