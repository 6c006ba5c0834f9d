# Russian draughts: 8x8, flying kings, free choice of capture, a man crowned in a capture goes on
size: 8
priority: free
crowning: continue

# FMJD-64 7.2.3 to 7.2.8, with each count of moves doubled into plies as on Lidraughts.
repetitions: 3
king_plies: 30
endings:
  - {strong_kings: 3+, weak: 1, plies: 30}
  - {total: 4-5, restart: true, plies: 60}
  - {total: 6-7, restart: true, plies: 120}
  - {strong: 3, weak: 1, diagonal: weak, plies: 10}
  - {strong: 1-2, weak: 1, plies: 10}

notation: algebraic
capture_mark: colon
pdn_type: 25
