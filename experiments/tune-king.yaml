# For `boardlab tune`. Both engines start by valuing a king below a man.
description: What should a king be worth in English draughts?
kind: tournament
game: english
engines:
  - {name: mine, type: alphabeta, depth: 3, king_value: 0.8}
  - {name: original, type: alphabeta, depth: 3, king_value: 0.8}
tune:
  vary: {engines.mine.king_value: {from: 0.5, to: 4}}
  budget: 4000
