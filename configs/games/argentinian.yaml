# Argentinian draughts: like Spanish, but of equal captures a king's comes first
# Chosen where the sources are silent: the 8x8 board (10x10 is also played), "most kings" as the
# last priority, and Spanish landing, lifting, draws and numbering.
extends: spanish
priority: [pieces, by-king, kings]
pdn_type: 0
