# yaml-language-server: $schema=recipe.schema.json
# You name the rooms and the links between them; each seed finds pieces and places for them.
format: 1

pieces:
  # A door may be cut anywhere along these walls.
  - { id: cell, tags: small, size: [5, 5], doors: { anywhere: { margin: 1 } } }
  - { id: chamber, tags: small, size: [7, 5], turn: true, doors: { anywhere: { margin: 1 } } }
  - { id: great-hall, tags: large, size: [11, 9], turn: true, doors: { anywhere: { margin: 1 } } }
  - id: wing
    tags: large
    outline: [[0, 0], [11, 0], [11, 5], [6, 5], [6, 10], [0, 10]]
    turn: true
    doors: { anywhere: { margin: 1 } }
  - id: passage
    size: [3, 3]
    turn: true
    doors: [{ at: [0, 1.5], facing: west }, { at: [3, 1.5], facing: east }]

actors:
  guard: {}
  chest: {}

layout:
  kind: graph
  rooms: # the first is the start, and the last is the goal
    gate: { use: small }
    hub: { use: large, spawn: { guard: 2..3 } }
    library: { use: small }
    kitchen: { use: small, spawn: { guard: 1 } }
    cellar: { use: small, spawn: { chest: 1 } }
    throne: { use: large, spawn: { guard: 4 } }
  links:
    - [gate, hub]
    - [hub, library]
    - [library, kitchen]
    - [kitchen, hub] # closes a loop
    - [kitchen, cellar]
    - { from: hub, to: throne, lock: gold } # its key is put where it can be reached
  corridors: { use: passage, pieces: 0..2 }
