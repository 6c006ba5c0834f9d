# Killer draughts: international, but a king whose last victim is a king stops right behind it
# Chosen, for want of a source: threefold repetition, as in Scan, and 25 king moves each. The
# international limits on endings are dropped, since two kings beat one here.
extends: international
landing: next-after-king
endings: []
pdn_type: 0
