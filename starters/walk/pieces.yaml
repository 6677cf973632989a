# With turns, these five cover every way in which a square can be joined. Add more of any kind for variety.
# In a map, # is solid, . is open, and + is a door.

- id: dead-end
  map: |
    #######
    #.....#
    #.....#
    #.....+
    #.....#
    #.....#
    #######

- id: corridor
  map: |
    #######
    #######
    #..#..#
    +.....+
    #..#..#
    #######
    #######

- id: corner
  map: |
    ###+###
    #.....#
    #.....#
    +...#.#
    #..##.#
    #.....#
    #######

- id: tee
  map: |
    ###+###
    ##...##
    #.....#
    +.....+
    #.#.#.#
    #.....#
    #######

- id: crossing
  map: |
    ###+###
    #.....#
    #.#.#.#
    +.....+
    #.#.#.#
    #.....#
    ###+###
