# Four by four rooms. A path winds from the top row to the bottom, and the rest is earth.
# Blocks within the rooms are picked by the seed, and only where the player can still get past them.
format: 1
view: side
options:
  difficulty: [normal, easy, hard]
player: { height: 1, jump: { up: 2, across: 3 } }

# The layers called walls, ladders, platforms and spikes say what each cell is.
pieces:
  - { from: rooms/entrance.tmx, doors: openings, mirror: true }
  - { from: rooms/exit.tmx, doors: openings, mirror: true, parts: { use: ground, at: [2, 4], mirror: any } }
  - { from: 'rooms/{shrine,nest,cache}.tmx', tags: hoard, doors: openings, mirror: true, max: 1 }
  - from: rooms/{pit,scaffold}.tmx
    <<: &room { tags: room, doors: openings, mirror: true }
  - from: rooms/shaft.tmx # Open on all four sides, so it fits anywhere: a low weight saves it for where nothing else does.
    <<: *room
    weight: 0.2
    parts: { use: air, at: [3, 3], mirror: any }
  - from: rooms/{gallery,landing}.tmx
    <<: *room
    weight: 2
    parts: { use: ground, at: [3, 4], mirror: any }
  - from: rooms/loft.tmx
    <<: *room
    weight: 2
    parts: { use: ground, at: [4, 4], mirror: any, chance: 0.7 }
  - from: rooms/sump.tmx
    <<: *room
    parts: { use: air, at: [3, 3], mirror: any, chance: 0.8 }
  - { from: 'rooms/{earth,seam}.tmx', tags: rock, mirror: true }
  - { from: 'rooms/{grotto,tomb}.tmx', tags: rock, mirror: true, max: 1 }
  - { from: ground/*.tmx, tags: ground }
  - { from: air/*.tmx, tags: air }

actors:
  spider: { needs: { surface: floor, fromDoors: 2 } }
  bat: { needs: { surface: ceiling } }
  # These are drawn in the rooms.
  snake: {}
  pot: {}
  gold: {}
  chest: {}
  idol: {}

layout:
  kind: walk
  grid: [10, 8]
  bounds: [40, 32]
  use: room
  avoid: up
  join: path
  match: atLeast
  start: entrance
  goal: exit
  fill: rock
  branches: { count: 2..3, pieces: 1, end: hoard, avoid: [up, down] }
  spawn:
    spider: { by: difficulty, cases: { easy: 1..2, normal: 3..4, hard: 6..8 } }
    bat: { by: difficulty, cases: { easy: 0, normal: 1..2, hard: 3..5 } }

# For `levelwright sweep`: what the actors are worth, and what must hold of any few hundred seeds.
pacing:
  threat: { bat: 1, snake: 1, spider: 2 }
  reward: { pot: 0.5, gold: 1, chest: 5, idol: 10 }
expect:
  failed: 0
  distinct: 0.95
  metrics:
    pathLength: { mean: 6..9 }
    deadEnds: 2..3
  shares: { shaft: 0..0.1 }
