description: How does the weight of grass turn a town of roads and monasteries into open country?
kind: wfc
seed: 1
trials: 20000
tileset: carcassonne-roads
size: 32
clusters: [grass]
sweep:
  weights.grass: {from: 0.1, to: 100, steps: 13, scale: log}
