# Makes configs/weights/othello.weights, byte for byte.
description: How strong is what self-play learns of Othello?
kind: training
game: othello
seed: 1
rounds: 32
positions: 16000000
nodes: 150
