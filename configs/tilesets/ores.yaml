# A side view of blocky ground: dirt over stone, and six ores that form veins at their own depths
tiles:
  stone:    {color: "#9a9a9e", weight: 1}
  dirt:     {color: "#8a5d38", weight: 30}
  coal:     {color: "#1c1c1f", weight: 0.012, tags: [ore]}
  iron:     {color: "#f0c3a0", weight: 0.009, tags: [ore]}
  gold:     {color: "#ffd321", weight: 0.006, tags: [ore]}
  redstone: {color: "#d41c1c", weight: 0.008, tags: [ore]}
  lapis:    {color: "#1f47c2", weight: 0.005, tags: [ore]}
  diamond:  {color: "#5ff5e6", weight: 0.004, tags: [ore]}

neighbourhood: 4
affinity:
  dirt:     {dirt: 3}
  coal:     {coal: 40}
  iron:     {iron: 40}
  gold:     {gold: 40}
  redstone: {redstone: 40}
  lapis:    {lapis: 40}
  diamond:  {diamond: 40}

# y is 0 at the surface and 1 at the bottom.
profile:
  stone:    {y: [[0.02, 0], [0.1, 1]]}
  dirt:     {y: [[0.03, 1], [0.08, 0.02], [0.14, 0]]}
  coal:     {y: [[0.08, 0], [0.2, 1], [0.45, 1], [0.7, 0]]}
  iron:     {y: [[0.2, 0], [0.5, 1], [0.85, 0]]}
  gold:     {y: [[0.5, 0], [0.72, 1], [0.95, 0]]}
  redstone: {y: [[0.68, 0], [0.9, 1]]}
  lapis:    {y: [[0.45, 0], [0.62, 1], [0.8, 0]]}
  diamond:  {y: [[0.78, 0], [1, 1]]}

clusters: [coal, iron, gold, redstone, lapis, diamond]
