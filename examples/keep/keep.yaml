# One floor of a twin-stick shooter: 20 rooms that share their walls, with two loops, a shop, a secret room and a locked boss.
format: 1

pieces:
  - from: rooms/*.tmx
    solid: [Walls, { property: solid }]
    hazard: { class: water }
    fields: { tags: tags }
    doors: { anywhere: { width: 2, margin: 2 } }   # no door is drawn: each is cut where the layout needs it
    turn: true
    mirror: true

# A tile of the same class, in keep.tsx, is each actor's picture.
actors:
  guard: { needs: { fromDoors: 3 } }
  archer: { needs: { fromDoors: 3 } }
  bat: {}
  slime: {}
  chest: { needs: { tags: treasure } }
  potion: { needs: { tags: treasure } }
  merchant: { needs: { tags: trader } }
  warlord: { needs: { tags: boss } }

layout:
  kind: graph
  overlap: 1
  spread: compact
  rooms:
    porch: { use: entrance }
    hall: { use: fight, spawn: { slime: 2..3 } }
    west1: { use: fight, spawn: { guard: 1..2, bat: 1..2 } }
    west2: { use: fight, spawn: { slime: 3..4 } }
    west3: { use: fight, spawn: { archer: 2, guard: 1 } }
    west4: { use: fight, spawn: { bat: 3..4 } }
    larder: { use: nook, spawn: { potion: 1 } }
    shop: { use: shop, spawn: { merchant: 1, potion: 3 } }
    gallery: { use: fight, spawn: { guard: 2..3 } }
    court: { use: fight, spawn: { guard: 2, archer: 1..2 } }
    east1: { use: fight, spawn: { archer: 2..3 } }
    east2: { use: fight, spawn: { slime: 2, bat: 2 } }
    east3: { use: fight, spawn: { guard: 3..4 } }
    east4: { use: fight, spawn: { guard: 1..2, archer: 1..2 } }
    armoury: { use: nook, spawn: { chest: 1 } }
    cellar: { use: fight, spawn: { slime: 4..5 } }
    cache: { use: nook, spawn: { chest: 1, bat: 1 } }
    treasury: { use: secret, secret: true, spawn: { chest: 1 } }
    antechamber: { use: nook, spawn: { potion: 1 } }
    throne: { use: boss, spawn: { warlord: 1, guard: 2 } }
  links:
    - [porch, hall]
    # The first loop.
    - [hall, west1]
    - [west1, west2]
    - [west2, west3]
    - [west3, west4]
    - [west4, hall]
    - [west1, larder]
    - [west2, shop]
    - [west3, gallery]
    - [gallery, court]
    # The second loop.
    - [court, east1]
    - [east1, east2]
    - [east2, east3]
    - [east3, east4]
    - [east4, court]
    - [east1, armoury]
    - [east4, cellar]
    - [cellar, cache]
    - [east2, treasury]
    - [east3, antechamber]
    - { from: antechamber, to: throne, lock: boss }

# For `levelwright sweep`: what the actors are worth, and what must hold of any few hundred seeds.
pacing:
  threat: { bat: 1, slime: 1, guard: 2, archer: 3, warlord: 20 }
  reward: { potion: 2, chest: 5 }
expect:
  failed: 0
  distinct: 0.99
  metrics:
    loops: 2
    backtracking: 1..4   # the key is always a detour, and never a long one
    density: { mean: 0.4..0.7 }
