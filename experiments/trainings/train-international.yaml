# Makes configs/weights/international.weights, byte for byte.
description: How strong is what self-play learns of international draughts?
kind: training
game: international
seed: 1
rounds: 40
positions: 70000000
nodes: 200
