# The crypt's rooms with no corridor piece. Each corridor is carved from door to door, and painted in the rooms' tiles.
format: 1

pieces:
  - from: ../crypt/rooms/{cells,cistern,cloister,gatehouse,graveyard,hoard,library,nave,ossuary,rotunda,sanctum,shrine,tombs}.tmx
    solid: [Walls, { property: solid }]
    hazard: { class: water }
    fields: { tags: tags }
    mirror: true

gaps: rock

actors:
  skeleton: { needs: { fromDoors: 3 } }
  cultist: { needs: { fromDoors: 3 } }
  ghost: {}
  bat: {}
  slime: {}
  potion: {}
  chest: { needs: { tags: treasure } }
  lich: { needs: { tags: boss } }

layout:
  kind: graph
  corridors: { carve: { length: 3..40, hug: false } }   # a wall with a face needs two rows
  rooms:
    gate: { use: entrance }
    crossing: { use: hall, spawn: { bat: 2..3 } }
    west: { use: chamber, spawn: { skeleton: 2..3 } }
    pool: { use: hall, spawn: { slime: 3..4 } }
    east: { use: chamber, spawn: { skeleton: 1..2, potion: 1 } }
    chapel: { use: hall, spawn: { cultist: 2..3 } }
    cell: { use: chamber, spawn: { ghost: 2 } }
    burial: { use: hall, spawn: { skeleton: 2..3, ghost: 1 } }
    hoard: { use: vault, spawn: { chest: 1 } }
    reliquary: { use: vault, spawn: { chest: 1, ghost: 1 } }
    lair: { use: lair, spawn: { lich: 1, cultist: 2 } }
  links:
    - [gate, crossing]
    - [crossing, west]
    - [west, pool]
    - [pool, east]
    - [east, crossing]
    - [east, chapel]
    - [chapel, burial]
    - [burial, cell]
    - [cell, pool]
    - { from: west, to: hoard, corridors: { carve: { length: 10..30 } } }
    - [chapel, reliquary]
    - { from: burial, to: lair, lock: boss }

pacing:
  threat: { bat: 1, slime: 1, skeleton: 2, ghost: 3, cultist: 3, lich: 20 }
  reward: { potion: 2, chest: 5 }
expect:
  failed: 0
  distinct: 0.99
  metrics: { loops: 2 }
