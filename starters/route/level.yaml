# yaml-language-server: $schema=recipe.schema.json
format: 1
options:
  difficulty: [normal, easy, hard] # the first is the default; choose with --set difficulty=hard

pieces:
  - from: pieces.yaml # Tiled and LDtk files work here too

actors:
  goblin: {}
  barrel: { blocks: true }
  chest: { needs: { tags: treasure } }

layout:
  kind: route
  sections:
    - { id: entry, use: start, pieces: 1 }
    - id: halls
      use: [room, corridor]
      pieces: { by: difficulty, cases: { easy: 5..6, normal: 8..10, hard: 14..16 } }
      branches:
        - { count: 2, pieces: 1..2, use: corridor, end: treasure, spawn: { chest: 1 } }
      spawn: { goblin: 4..7, barrel: 5 }
    - { id: lair, use: boss, pieces: 1, spawn: { goblin: 3 } }
