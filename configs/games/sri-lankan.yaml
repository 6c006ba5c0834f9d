# Sri Lankan draughts: Canadian draughts on a mirrored board
# Chosen, for want of a source: White first, and the international draw rules and numbering.
extends: canadian
mirrored: true
pdn_type: 0
