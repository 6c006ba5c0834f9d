# American pool checkers: 8x8, flying kings, men capture backwards, free choice of capture
size: 8
first: black
priority: free

# Three kings must beat one in 13 moves. Chosen: dctl's limit of 30 reversible moves, whose unit is
# unclear, is taken as 30 moves each.
king_plies: 60
endings:
  - {strong: 3, strong_kings: 3, weak: 1, plies: 26}

pdn_type: 23
