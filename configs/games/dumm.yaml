# South African dumm: the international moves on 14x14
# Chosen, for want of a source: White first, the usual corner, and the international draw rules and
# numbering. Captures are compulsory, in place of the huffing of old play.
extends: international
size: 14
pdn_type: 0
