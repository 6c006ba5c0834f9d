# Brazilian draughts: the international moves on 8x8
# The draw rules are the Russian ones, as on Lidraughts.
extends: russian
priority: pieces
crowning: end
capture_mark: x
pdn_type: 26
