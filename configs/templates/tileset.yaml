# A tileset of your own. Name this file as the `tileset` of a wfc experiment.
# Edges run north, east, south, west, and two tiles fit where their facing edges match.
tiles:
  meadow: {edges: field, weight: 6}            # one name stands for all four edges
  brook:  {edges: [river, field, river, field], rotate: true, tags: [water]}
  bend:   {edges: [field, field, river, river], rotate: true, tags: [water]}
  lane:   {edges: [road, field, road, field], rotate: true}
  ford:   {edges: [river, road, river, road], rotate: true, tags: [water], weight: 0.5}
  chapel: {edges: [field, field, road, field], rotate: true, weight: 0.2, emblem: monastery}
  # pond: {image: pond.png, neighbours: [meadow]}   # your own art, and a list in place of edges

# forbid: [[chapel, chapel]]                   # never side by side
# affinity: {meadow: {meadow: 2}}              # a factor for each decided neighbour
# profile: {water: {y: [[0, 0.1], [1, 1]]}}    # a factor by place: wetter to the south
networks: [river, road]                        # measure how these edges join up
