# Makes configs/weights/connect-four.weights, byte for byte.
description: How strong is what self-play learns of Connect Four?
kind: training
game: connect-four
seed: 1
rounds: 32
positions: 6000000
nodes: 300
