# Frisian draughts: 10x10, captures in eight directions, the most valuable capture is compulsory
size: 10
cross_captures: true
priority: [value, by-king]
king_streak: 3

# Two kings must beat one in 7 moves. One king each is officially drawn unless a capture is at hand;
# chosen: 4 plies, as on Lidraughts. The official text has no rule on repetition; chosen: threefold,
# as in Scan.
repetitions: 3
endings:
  - {strong: 2, strong_kings: 2, weak: 1, plies: 14}
  - {strong: 1, weak: 1, plies: 4}

pdn_type: 40
