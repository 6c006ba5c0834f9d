# German draughts (Dame): 8x8, men capture forwards, flying kings stop right behind their victim
# Sources disagree on the landing; the stricter one is chosen. Also chosen, for want of a source:
# three rows, White first, the usual corner, threefold repetition and 25 king moves each.
size: 8
backward_capture: false
landing: next
priority: free
crowning: stop
king_plies: 50
notation: algebraic
