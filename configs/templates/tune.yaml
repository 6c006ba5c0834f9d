# The best values of some settings. Try it with: boardlab tune THIS-FILE
# Any experiment without a sweep can have a `tune` block, which `boardlab run` passes over.
description: Which weights make a road cross the map most often, with half of it grass?
kind: wfc
seed: 1
tileset: carcassonne-roads
size: 12

tune:
  vary:                           # any numeric settings, by dotted key
    weights.grass: {from: 0.1, to: 100, scale: log}
    weights.straight: {from: 0.1, to: 100, scale: log}
    weights.monastery: {from: 0.01, to: 10, scale: log}
  maximise: crossing.road         # or minimise, or target: {share.grass: 0.45}
  subject_to: {share.grass: {min: 0.5}}
  budget: 40000                   # trials in all; a fifth of them confirm the answer
