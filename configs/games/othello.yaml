# Othello (Reversi): 8x8, a disc turns the lines that it closes, most discs win
family: othello
size: 8
