# Antidraughts: the international moves, and a side that cannot move wins
# Only repetition draws, as on Lidraughts.
extends: international
goal: giveaway
king_plies: 0
endings: []
pdn_type: 98 # Lidraughts' number
