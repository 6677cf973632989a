format: 1
view: side
player: { jump: { up: 2, across: 3 } }
pieces:
  - { from: 'rooms/{entrance,exit}.tmx', doors: openings, mirror: true }
  - { from: 'rooms/{pit,scaffold,shaft,sump}.tmx', tags: room, doors: openings, mirror: true }
  - from: rooms/{gallery,landing}.tmx
    tags: room
    doors: openings
    mirror: true
    parts: { use: block, at: [3, 4], mirror: any }
  - { from: ground/*.tmx, tags: block }
  - { from: 'rooms/{earth,seam}.tmx', tags: rock }
actors:
  spider: {}
  bat: { needs: { surface: ceiling } }
layout:
  kind: walk
  grid: [10, 8]
  bounds: [40, 32]
  use: room
  start: entrance
  goal: exit
  avoid: up
  fill: rock
  join: path
  match: atLeast
  spawn: { spider: 3..4, bat: 2 }
