# English draughts (checkers): 8x8, short kings, men capture forwards, free choice of capture
size: 8
first: black
backward_capture: false
king: short
priority: free
crowning: stop

# WCDF 1.32. Over the board both are claims; here they end the game.
repetitions: 3
king_plies: 80

pdn_type: 21
