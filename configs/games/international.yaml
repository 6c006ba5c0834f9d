# International draughts: 10x10, flying kings, the largest capture is compulsory
size: 10
first: white
geometry: diagonal
backward_capture: true
king: flying
priority: pieces
crowning: end
lifting: after

# FMJD Annex 1, article 6. It does not say when the counts for endings start. As on Lidraughts, each
# starts when its balance arises, and a man's move or crowning does not restart it.
repetitions: 3
king_plies: 50
endings:
  - {strong: 3, weak: 1, plies: 32}
  - {strong: 1-2, weak: 1, plies: 10}

pdn_type: 20
two_point_results: true
