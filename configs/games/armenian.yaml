# Armenian draughts (tama): Turkish draughts with diagonal steps, but no diagonal captures
# Sources disagree on a man that reaches the far row in a capture; chosen: it goes on as a king
# (Ludii). Chosen, for want of a source: the Turkish draw rules and notation.
extends: turkish
cross_steps: true
crowning: continue
pdn_type: 0
