# Portuguese draughts: the Spanish moves, drawn after 20 moves without a capture or a crowning
extends: spanish
king_plies: 0
no_progress_plies: 40
pdn_type: 28
