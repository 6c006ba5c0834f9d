# Czech draughts: 8x8, flying kings, men capture forwards, a king's capture comes first
size: 8
backward_capture: false
priority: by-king
crowning: stop

# Chosen, for want of a source: threefold repetition and 25 king moves each.
king_plies: 50

notation: algebraic
pdn_type: 29
