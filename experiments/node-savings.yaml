description: How many fewer positions does pvs need than alpha-beta to complete ten plies of a middlegame?
kind: search
seed: 1
trials: 90
game: international
engines:
  - {type: alphabeta, depth: 10, eval: [material, positional]}
  - {type: pvs, depth: 10, eval: [material, positional], quiescence: false}
cases:
  international: {game: international, openings.file: international-middlegames}
  english: {game: english, openings.file: english-middlegames}
