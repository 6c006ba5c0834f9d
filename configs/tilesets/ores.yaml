# A side view of blocky ground: dirt over stone, and six ores that form veins at their own depths
tiles:
  stone:    {color: "#9a9a9e", weight: 1}
  dirt:     {color: "#8a5d38", weight: 30}
  coal:     {color: "#1c1c1f", weight: 0.008, tags: [ore]}
  iron:     {color: "#f0c3a0", weight: 0.006, tags: [ore]}
  gold:     {color: "#ffd321", weight: 0.004, tags: [ore]}
  redstone: {color: "#d41c1c", weight: 0.006, tags: [ore]}
  lapis:    {color: "#1f47c2", weight: 0.004, tags: [ore]}
  diamond:  {color: "#5ff5e6", weight: 0.004, tags: [ore]}

# A vein grows about as often as it ends where weight x affinity is near 1.
affinity:
  dirt:     {dirt: 3}
  coal:     {coal: 160}
  iron:     {iron: 180}
  gold:     {gold: 250}
  redstone: {redstone: 180}
  lapis:    {lapis: 250}
  diamond:  {diamond: 200}

# y is 0 at the surface and 1 at the bottom.
profile:
  stone:    {y: [[0.02, 0], [0.1, 1]]}
  dirt:     {y: [[0.03, 1], [0.08, 0.02], [0.14, 0]]}
  coal:     {y: [[0.1, 0], [0.16, 1], [0.45, 1], [0.6, 0]]}
  iron:     {y: [[0.25, 0], [0.35, 1], [0.65, 1], [0.78, 0]]}
  gold:     {y: [[0.55, 0], [0.62, 1], [0.85, 1], [0.92, 0]]}
  redstone: {y: [[0.7, 0], [0.78, 1]]}
  lapis:    {y: [[0.45, 0], [0.52, 1], [0.72, 1], [0.8, 0]]}
  diamond:  {y: [[0.8, 0], [0.86, 1]]}

clusters: [coal, iron, gold, redstone, lapis, diamond]
