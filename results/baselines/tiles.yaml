# Every heuristic and policy, on a tileset that contradicts.
kind: wfc
trials: 12
tileset: carcassonne
size: 10
periodic: true
budget: 400
keep_maps: 2
weights: {gate: 0, gate-pennant: 0, cap-junction: 0}
clusters: []
sweep:
  heuristic: [entropy, mrv, scanline, random]
  on_contradiction: [fail, restart, backtrack]
