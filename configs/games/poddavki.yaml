# Poddavki (Russian giveaway): the Russian moves, and a side that cannot move wins
# Chosen, for want of a source: threefold repetition and the Russian 15 king moves each. The limits
# on endings are dropped, since they assume that more pieces are better.
extends: russian
goal: giveaway
endings: []
pdn_type: 0
