# A temple in the manner of the early Zeldas: rooms of whole screens, small keys, and a sun key for the sanctum.
# Each seed grows another flow from patterns.yaml: one great idea, with lesser ones within it.
format: 1
extends: patterns.yaml

pieces:
  - from: rooms/*.tmx
    solid: [Walls, { property: solid }]
    hazard: [{ class: water }, { class: pit }, { class: spikes }]
    fields: { tags: tags }
    mirror: true
  - { from: doors/doorway.tmx, solid: [] }
doors:
  default: { open: doorway }
sets:
  room: [chamber, hall]

# A tile of the same class, in temple.tsx, is each actor's picture.
actors:
  scarab: { cost: 1, needs: { fromDoors: 3 } }
  serpent: { cost: 2, needs: { fromDoors: 3 } }
  moth: { cost: 1, needs: { fromDoors: 3 } }
  golem: { cost: 4, needs: { fromDoors: 3 } }
  guardian: { needs: { tags: boss } }
  chest: { needs: { tags: treasure } }
  heart: { needs: { tags: treasure } }
  key: { needs: { tags: treasure } }
  sun-key: { needs: { tags: treasure } }

layout:
  kind: graph
  grid: [13, 11] # one screen
  spread: compact
  apart: [{ use: hall, from: hall, pieces: 1 }]
  threat: { budget: { byDepth: [2, 5] } } # for each room, spent on the actors that have a `cost`
  size: 16..22
  rooms:
    porch: { use: entrance }
    sanctum: { use: sanctum, threat: 0, spawn: { guardian: 1 } }
  links:
    - { from: porch, to: sanctum, grow: [great-ring, three-wings, seen-early, descent, two-pilgrimages, double-back] }

# For `levelwright sweep`: what the actors are worth, and what must hold of any few hundred seeds.
pacing:
  threat: { scarab: 1, moth: 1, serpent: 2, golem: 4, guardian: 20 }
  reward: { heart: 2, chest: 5 }
expect:
  failed: 0
  distinct: 0.99
  flows: 0.5
