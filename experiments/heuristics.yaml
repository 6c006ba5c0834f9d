description: Which cell heuristic and which answer to a contradiction finish a hard map most often, and for the least work?
kind: wfc
seed: 1
trials: 10000
# The base game, made hard: it wraps round, and lacks three kinds of tile that fill awkward gaps.
tileset: carcassonne
size: 24
periodic: true
weights: {gate: 0, gate-pennant: 0, cap-junction: 0}
budget: 3000
keep_maps: 20
clusters: []
networks: []
sweep:
  heuristic: [entropy, mrv, scanline, random]
  on_contradiction: [fail, restart, backtrack]
