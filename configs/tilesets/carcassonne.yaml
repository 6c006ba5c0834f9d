# The Carcassonne base game: 24 kinds of tile, each weighing its count among the box's 72
weight_per: tile
tiles:
  cloister:
    {weight: 4, edges: [field, field, field, field], tags: [monastery], emblem: monastery}
  cloister-road:
    {weight: 2, edges: [field, field, road, field], rotate: true, tags: [road, monastery],
     emblem: monastery}
  straight:
    {weight: 8, edges: [road, field, road, field], rotate: true, tags: [road]}
  curve:
    {weight: 9, edges: [field, field, road, road], rotate: true, tags: [road]}
  junction:
    {weight: 4, edges: [field, road, road, road], rotate: true, tags: [road]}
  crossroads:
    {weight: 1, edges: [road, road, road, road], tags: [road]}
  cap:
    {weight: 5, edges: [city, field, field, field], rotate: true, tags: [city]}
  cap-straight:
    {weight: 4, edges: [city, road, field, road], rotate: true, tags: [city, road]}
  cap-curve-left:
    {weight: 3, edges: [city, field, road, road], rotate: true, tags: [city, road]}
  cap-curve-right:
    {weight: 3, edges: [city, road, road, field], rotate: true, tags: [city, road]}
  cap-junction:
    {weight: 3, edges: [city, road, road, road], rotate: true, tags: [city, road]}
  caps-opposite:
    {weight: 3, edges: [city, field, city, field], rotate: true, tags: [city],
     pieces: [[north], [south]]}
  caps-adjacent:
    {weight: 2, edges: [city, city, field, field], rotate: true, tags: [city],
     pieces: [[north], [east]]}
  band:
    {weight: 1, edges: [field, city, field, city], rotate: true, tags: [city]}
  band-pennant:
    {weight: 2, edges: [field, city, field, city], rotate: true, tags: [city], emblem: pennant}
  corner:
    {weight: 3, edges: [city, field, field, city], rotate: true, tags: [city]}
  corner-pennant:
    {weight: 2, edges: [city, field, field, city], rotate: true, tags: [city], emblem: pennant}
  corner-road:
    {weight: 3, edges: [city, road, road, city], rotate: true, tags: [city, road]}
  corner-road-pennant:
    {weight: 2, edges: [city, road, road, city], rotate: true, tags: [city, road], emblem: pennant}
  bay:
    {weight: 3, edges: [city, city, field, city], rotate: true, tags: [city]}
  bay-pennant:
    {weight: 1, edges: [city, city, field, city], rotate: true, tags: [city], emblem: pennant}
  gate:
    {weight: 1, edges: [city, city, road, city], rotate: true, tags: [city, road]}
  gate-pennant:
    {weight: 2, edges: [city, city, road, city], rotate: true, tags: [city, road], emblem: pennant}
  centre-pennant:
    {weight: 1, edges: [city, city, city, city], tags: [city], emblem: pennant}

clusters: [city, road, monastery]
networks: [road, city]
