description: How strong must coal's affinity for coal be to make veins, under each cell heuristic?
kind: wfc
seed: 1
trials: 1000
tileset: ores
size: 64
keep_maps: 20
clusters: [coal]
shares_by: none
sweep:
  heuristic: [entropy, mrv, scanline, random]
  affinity.coal.coal: [1, 10, 40, 80, 120, 160, 240]
