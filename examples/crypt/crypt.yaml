# A crypt of rooms drawn in Tiled. Open any file in rooms/ to change it, or add your own beside them.
format: 1
options: { depth: [normal, short, deep] }

pieces:
  - from: rooms/*.tmx
    solid: [Walls, { property: solid }]    # a layer, and any tile with this property
    hazard: { class: water }
    fields: { tags: tags, weight: weight } # from each map's own properties
    mirror: true                           # walls show their faces, so the rooms must not turn

# A tile of the same class, in crypt.tsx, is each actor's picture.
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
  kind: route
  sections:
    - { id: gate, use: entrance, pieces: 1 }
    - id: halls
      use: [hall, chamber, corridor]
      pieces: { by: depth, cases: { short: 3, normal: 5..6, deep: 10..12 } }
      repeatGap: 5
      spawn: { skeleton: 5..7, bat: 3..5, slime: 2..3, potion: 1 }
      branches:
        - { count: 2, pieces: 2, use: [chamber, corridor], end: vault, spawn: { chest: 1, ghost: 1 } }
    - id: catacombs
      use: [hall, chamber, corridor]
      pieces: { by: depth, cases: { short: 2, normal: 4..5, deep: 8..10 } }
      repeatGap: 5
      spawn: { ghost: 3..4, cultist: 3..5, skeleton: 2..4, potion: 1 }
      branches:
        - { count: 1, pieces: 2, use: [hall, corridor], end: vault, spawn: { chest: 1, slime: 2 } }
    - { id: lair, use: lair, pieces: 1, spawn: { lich: 1, cultist: 2 } }

# For `levelwright sweep`: what the actors are worth, and what must hold of any few hundred seeds.
pacing:
  threat: { bat: 1, slime: 1, skeleton: 2, ghost: 3, cultist: 3, lich: 20 }
  reward: { potion: 2, chest: 5 }
expect:
  failed: 0
  distinct: 0.99
  metrics:
    pathLength: { by: depth, cases: { short: 7, normal: 11..13, deep: 20..24 } }
    reward: 19
    twins: { mean: 0..0.06 }
  shares: { corridor: 0.1..0.35 }
