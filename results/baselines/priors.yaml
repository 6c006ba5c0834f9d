# Conditional priors, borders and pins, and the overlapping model.
kind: wfc
trials: 4
size: 18
clusters: []
shares_by: none
cases:
  ores: {tileset: ores, neighbourhood: 8}
  roads:
    {tileset: carcassonne-roads, border: {edge: field}, pins: [{x: 3, y: 4, tile: crossroads}],
     weights.grass: 7.3}
  islands: {sample: islands, pattern_size: 3}
  cellars: {sample: cellars, pattern_size: 2, on_contradiction: backtrack}
  orchard: {sample: orchard, ground: true, symmetry: 2, periodic: true}
