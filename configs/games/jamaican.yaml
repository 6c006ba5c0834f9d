# Jamaican draughts: pool checkers on a mirrored board
# Chosen: the draw rules of pool, of which only the 13 moves are sourced for Jamaica. Squares are
# named as in PDN 3.0, with a1 at the first mover's near right.
extends: pool
mirrored: true
notation: algebraic
origin: top-left
