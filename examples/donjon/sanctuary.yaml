# The last floor of donjon.yaml. The key of its lock is carried here, so none is hidden on this floor.
format: 1

pieces:
  - from: ../temple/rooms/*.tmx
    solid: [Walls, { property: solid }]
    hazard: [{ class: water }, { class: pit }, { class: spikes }]
    fields: { tags: tags }
    mirror: true
  - { from: ../temple/doors/doorway.tmx, solid: [] }
  - { from: stairs/up.tmx, solid: [] }
doors:
  default: { open: doorway }
entrance: up

actors:
  scarab: { needs: { fromDoors: 3 } }
  golem: { needs: { fromDoors: 3 } }
  guardian: { needs: { tags: boss } }
  heart: { needs: { tags: treasure } }

layout:
  kind: route
  grid: [13, 11]
  locks: { sun: { into: sanctum } }
  sections:
    - { id: landing, use: chamber, pieces: 1 }
    - id: courts
      use: [chamber, causeway]
      pieces: 4
      spawn: { scarab: 4..6, golem: 1..2 }
      branches: { count: 1, pieces: 1, end: shrine, spawn: { heart: 1 } }
    - { id: sanctum, use: sanctum, pieces: 1, spawn: { guardian: 1 } }

pacing:
  threat: { scarab: 1, golem: 4, guardian: 20 }
  reward: { heart: 2 }
