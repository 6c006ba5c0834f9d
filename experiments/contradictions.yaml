description: How often does the Carcassonne base game reach a gap that no tile fits, by city weight and grid size?
kind: wfc
seed: 1
trials: 4000
tileset: carcassonne
periodic: true
keep_maps: 20
clusters: []
networks: []
sweep:
  scale.city: {from: 0.01, to: 10, steps: 13, scale: log}
  size: [8, 16, 24, 32, 48]
