# yaml-language-server: $schema=recipe.schema.json
# Tiles fill a grid so that the labels of their edges match.
format: 1

pieces:
  - { id: field, size: [8, 8], weight: 4, edges: field }
  - { id: lane, size: [8, 8], turn: true, edges: { all: field, north: road, south: road } }
  - { id: bend, size: [8, 8], turn: true, edges: { all: field, north: road, east: road } }
  - { id: fork, size: [8, 8], turn: true, edges: { all: road, west: field } }
  - { id: farm, size: [8, 8], turn: true, max: 4, edges: { all: field, north: road } }
  # A label in two parts reads left to right, or top to bottom. Four of these make a pond.
  - id: shore
    turn: true
    edges: { all: field, north: water/field, west: water/field }
    map: |
      ####....
      ####....
      ###.....
      ##......
      ........
      ........
      ........
      ........
  # A larger tile has a label for each square along a side.
  - { id: castle, size: [16, 16], turn: true, max: 1, edges: { all: field, south: [road, field] } }

layout:
  kind: tiles
  grid: 8
  size: [12, 9]
  border: field
  connect: road # all roads form one network
  pins: [{ at: [6, 4], use: castle }]
