# In a map, # is solid, . is open, + is a door, and _ is outside the piece.
# A door that joins nothing becomes wall.

- id: stairwell
  tags: start
  turn: true
  map: |
    ###+###
    #.....#
    #.....+
    #.....#
    #######

- id: guardroom
  tags: room
  turn: true
  map: |
    ####+####
    #.......#
    #.#...#.#
    +.......+
    #.#...#.#
    #.......#
    ####+####

- id: barracks
  tags: room
  turn: true
  mirror: true
  map: |
    ##+########
    #.........#
    #..#.#.#..+
    +.........#
    ########+##

- id: corner-hall
  tags: room
  turn: true
  mirror: true
  map: |
    ###+##
    #....#
    +....#
    #....#####
    #........#
    #........+
    #........#
    ####+#####

- id: passage
  tags: corridor
  turn: true
  map: |
    #####
    +...+
    #####

- id: bend
  tags: corridor
  weight: 0.5
  turn: true
  map: |
    #+#_
    #.##
    #..+
    ####

- id: closet
  tags: treasure
  turn: true
  legend:
    $: { socket: treasure }
  map: |
    ##+##
    #...#
    #.$.#
    #####

- id: throne-room
  tags: boss
  turn: true
  map: |
    __#######__
    ###.....###
    #.........#
    #..#...#..#
    #.........#
    #..#...#..#
    #.........#
    #####+#####
