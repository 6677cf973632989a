# yaml-language-server: $schema=recipe.schema.json
# You name the rooms and the links between them; each seed finds pieces and places for them.
format: 1

pieces:
  # A door may be cut anywhere along these walls.
  - id: cell
    tags: small
    doors: { anywhere: { margin: 2 } }
    map: |
      #######
      #.....#
      #.....#
      #.....#
      #.....#
      #.....#
      #######
  - id: chamber
    tags: small
    turn: true
    doors: { anywhere: { margin: 2 } }
    map: |
      #########
      #.......#
      #.......#
      #.......#
      #.......#
      #.......#
      #########
  - id: great-hall
    tags: large
    turn: true
    doors: { anywhere: { margin: 2 } }
    map: |
      #############
      #...........#
      #...........#
      #..#.....#..#
      #...........#
      #...........#
      #...........#
      #..#.....#..#
      #...........#
      #...........#
      #############
  - id: wing
    tags: large
    turn: true
    doors: { anywhere: { margin: 2 } }
    map: |
      #############
      #...........#
      #...........#
      #...........#
      #...........#
      #...........#
      #......######
      #......#
      #......#
      #......#
      #......#
      ########
  - id: passage
    turn: true
    map: |
      ####
      +..+
      ####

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
  overlap: 1 # neighbours share a wall
  corridors: { use: passage, pieces: 0..2 }
