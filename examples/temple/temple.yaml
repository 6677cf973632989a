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
  scarab: { needs: { fromDoors: 3 } }
  serpent: { needs: { fromDoors: 3 } }
  moth: { needs: { fromDoors: 3 } }
  golem: { needs: { fromDoors: 3 } }
  guardian: { needs: { tags: boss } }
  chest: { needs: { tags: treasure } }
  heart: { needs: { tags: treasure } }
  key: { needs: { tags: treasure } }
  sun-key: { needs: { tags: treasure } }

layout:
  kind: graph
  grid: [13, 11] # one screen
  spread: compact
  corridors: { use: causeway, pieces: 0..1 }
  size: 16..22
  rooms:
    porch: { use: entrance }
    sanctum: { use: sanctum, spawn: { guardian: 1 } }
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
