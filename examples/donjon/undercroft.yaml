# The second floor of donjon.yaml. It has a lock of its own, and the sun key passes through it untold.
format: 1

pieces:
  - from: ../crypt/rooms/*.tmx
    solid: [Walls, { property: solid }]
    hazard: { class: water }
    fields: { tags: tags, weight: weight }
    mirror: true
  - { from: stairs/*.tmx, solid: [] }
entrance: up

actors:
  skeleton: { needs: { fromDoors: 3 } }
  ghost: {}
  chest: { needs: { tags: treasure } }

layout:
  kind: route
  locks: { crypt: { into: stairwell } }
  sections:
    - { id: landing, use: [hall, chamber], pieces: 1 }
    - id: vaults
      use: [hall, chamber, corridor]
      pieces: 4
      spawn: { skeleton: 4..6, ghost: 2 }
      branches: { count: 1, pieces: 1, end: vault, spawn: { chest: 1 } }
    - { id: stairwell, use: [hall, chamber], pieces: 1 }

portals:
  down: { to: sanctuary.yaml, in: stairwell, art: down, align: true }

pacing:
  threat: { skeleton: 2, ghost: 3 }
  reward: { chest: 5 }
