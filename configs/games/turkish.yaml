# Turkish draughts (dama): all 64 squares, men move forwards and sideways, kings like rooks
size: 8
geometry: orthogonal
empty_rows: 1
backward_capture: false
lifting: at-once

# One piece each is a draw; one source's win for a king against a lone man is not used. Chosen: the
# optional limit of 50 plies without a capture applies, and a man's advance also restarts it.
repetitions: 3
king_plies: 50
endings:
  - {strong: 1, strong_kings: 0+, weak: 1, weak_kings: 0+, plies: 0}

notation: algebraic
pdn_type: 30
