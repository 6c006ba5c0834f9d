# Makes configs/weights/english.weights, byte for byte.
description: How strong is what self-play learns of English draughts?
kind: training
game: english
seed: 1
rounds: 32
positions: 10000000
nodes: 200
