# yaml-language-server: $schema=recipe.schema.json
# A random walk over a grid. Each square gets a piece whose doors are exactly its neighbours.
format: 1

pieces:
  - { from: pieces.yaml, turn: true }

actors:
  guard: {}
  loot: {}

layout:
  kind: walk
  grid: 7
  pieces: 10..14
  avoid: west
  spawn: { guard: 4..6 }
  branches: { count: 2, pieces: 1..2, spawn: { loot: 1 } }
