# Frysk!: Frisian draughts with five men a side
extends: frisian
rows: 1
pdn_type: 97 # Lidraughts' number
