# Breakthrough: the international moves, and the first king wins
extends: international
goal: first-king
repetitions: 0
king_plies: 0
endings: []
pdn_type: 96 # Lidraughts' number
