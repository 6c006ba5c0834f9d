# Thai draughts (makhos): 8 men a side, kings stop right behind their victim, which leaves at once
# Sources disagree. Chosen: Black moves first (PDN 3.0), and a king may turn back (dctl).
size: 8
rows: 2
first: black
backward_capture: false
landing: next
priority: free
crowning: stop
lifting: at-once
turn_back: true

# Chosen, for want of a source: threefold repetition and 25 king moves each.
king_plies: 50

origin: bottom-right
capture_mark: dash
pdn_type: 31
