# Italian draughts: 8x8 mirrored, short kings that men cannot capture, strict priorities
size: 8
mirrored: true
backward_capture: false
men_capture_kings: false
king: short
priority: [pieces, by-king, kings, earliest-kings]
crowning: stop

# Both counts are dctl's; no federation's text confirms them.
repetitions: 4
king_plies: 80

pdn_type: 22
