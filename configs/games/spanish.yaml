# Spanish draughts: 8x8 mirrored, flying kings, men capture forwards, most pieces then most kings
size: 8
mirrored: true
backward_capture: false
priority: [pieces, kings]
crowning: stop

# Three kings that hold the long diagonal must beat one in 12 moves. Chosen, for want of a source:
# threefold repetition and 25 king moves each, as in international draughts.
king_plies: 50
endings:
  - {strong: 3, strong_kings: 3, weak: 1, diagonal: strong, plies: 24}

origin: bottom-right
pdn_type: 24
