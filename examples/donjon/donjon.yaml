# Three floors on one footprint: a keep, its undercroft, and the temple that both were built on.
# The sun key lies up here, and opens the sanctum two floors down.
#   levelwright generate examples/donjon/donjon.yaml --seed 1 --to png
format: 1

pieces:
  - from: ../keep/rooms/*.tmx
    solid: [Walls, { property: solid }]
    hazard: { class: water }
    fields: { tags: tags }
    doors: { anywhere: { width: 2, margin: 2 } }
    turn: true
    mirror: true
  - { from: stairs/down.tmx, solid: [] }

actors:
  guard: { needs: { fromDoors: 3 } }
  archer: { needs: { fromDoors: 3 } }
  potion: { needs: { tags: treasure } }
  merchant: { needs: { tags: trader } }

layout:
  kind: graph
  overlap: 1
  bounds: 72
  rooms:
    porch: { use: entrance }
    hall: { use: fight, spawn: { guard: 2 } }
    shop: { use: shop, keys: false, spawn: { merchant: 1, potion: 2 } }
    gallery: { use: fight, spawn: { archer: 2 } }
    barracks: { use: fight, spawn: { guard: 3 } }
    armoury: { use: nook }
    court: { use: fight, spawn: { guard: 1..2, archer: 1 } }
    stairwell: { use: [barracks, crossing, corner, guardroom], keys: false }
  links:
    - [porch, hall]
    - [hall, shop]
    - [hall, gallery]
    - [gallery, barracks]
    - [barracks, armoury]
    - [gallery, court]
    - [court, stairwell]

portals:
  down: { to: undercroft.yaml, in: stairwell, art: down, align: true, carry: sun }

# For `levelwright sweep`, which adds up the three floors.
pacing:
  threat: { guard: 2, archer: 3 }
  reward: { potion: 2 }
expect:
  failed: 0
  distinct: 0.99
  metrics: { levels: 3 }
