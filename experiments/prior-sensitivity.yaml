description: Which of the six tiles' weights decide how much grass there is, and how well the roads join up?
kind: wfc
seed: 1
trials: 32
tileset: carcassonne-roads
size: 20
keep_maps: 1
design: {type: sobol, samples: 1024}
sweep:
  weights.grass:      {from: 0.2, to: 5, scale: log}
  weights.straight:   {from: 0.2, to: 5, scale: log}
  weights.curve:      {from: 0.2, to: 5, scale: log}
  weights.junction:   {from: 0.2, to: 5, scale: log}
  weights.crossroads: {from: 0.2, to: 5, scale: log}
  weights.monastery:  {from: 0.2, to: 5, scale: log}
metrics: [share.grass, largest_network.road]
