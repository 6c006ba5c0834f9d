# Nigerian draughts: 10x10 mirrored, flying kings, free choice of capture
# The sources are two hobby programs, which agree. Chosen where they are silent: threefold
# repetition and the international numbering.
size: 10
mirrored: true
priority: free
king_plies: 50
