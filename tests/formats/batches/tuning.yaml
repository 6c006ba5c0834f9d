kind: tournament
game: english
rules: {size: 6}
engines:
  - {name: mine, type: pvs, depth: 3, king_value: 0.1}
  - {name: other, type: random}
tune:
  vary: {engines.mine.king_value: {from: 0.1, to: 3}}
  budget: 100
  confirm: 26
