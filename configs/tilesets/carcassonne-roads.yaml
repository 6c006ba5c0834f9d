# Grass, roads and monasteries: six tiles that cover all 16 edge combinations, so never contradict
tiles:
  grass:      {edges: [field, field, field, field]}
  straight:   {edges: [road, field, road, field], rotate: true, tags: [road]}
  curve:      {edges: [field, field, road, road], rotate: true, tags: [road]}
  junction:   {edges: [field, road, road, road], rotate: true, tags: [road]}
  crossroads: {edges: [road, road, road, road], tags: [road]}
  monastery:  {edges: [field, field, road, field], rotate: true, tags: [road], emblem: monastery}

networks: [road]
