# Malaysian and Singaporean draughts: 12x12, flying kings, men capture forwards
# Captures are compulsory, in place of forfeiting a piece that fails to capture. Chosen: White
# first (players draw lots), and for want of a source the international draw rules and numbering.
extends: canadian
backward_capture: false
crowning: stop
pdn_type: 0
