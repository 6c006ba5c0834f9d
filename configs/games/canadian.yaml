# Canadian draughts: the international moves on 12x12
# Chosen, for want of a source: the international draw rules.
extends: international
size: 12
pdn_type: 27
