description: Does each ore lie at the depths that its profile asks for, with and without veins?
kind: wfc
seed: 1
trials: 6000
tileset: ores
size: 64
keep_maps: 20
cases:
  no veins:
    affinity:
      {dirt: {dirt: 1}, coal: {coal: 1}, iron: {iron: 1}, gold: {gold: 1},
       redstone: {redstone: 1}, lapis: {lapis: 1}, diamond: {diamond: 1}}
  veins: {}
  # Under entropy, rows are filled one at a time, and those filled last collect their neighbours' veins.
  veins in random order: {heuristic: random}
