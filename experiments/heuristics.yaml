description: Which cell heuristic and which answer to a contradiction finish a hard map most often, and for the least work?
kind: wfc
seed: 1
trials: 2000
tileset: carcassonne
size: 24
periodic: true
scale: {city: 0.1}
budget: 10000
keep_maps: 20
clusters: []
networks: []
sweep:
  heuristic: [entropy, mrv, scanline, random]
  on_contradiction: [fail, restart, backtrack]
