# Connect Four: discs drop into 7 columns of 6, four in a line win
family: connect-four
width: 7
height: 6
