format: 1
view: side
gaps: rock
pieces:
  - { from: rooms/*.tmx, doors: openings, fields: { tags: tags }, mirror: true }
player: { height: 1.6, jump: { up: 3, across: 4 } }
abilities:
  wings: { airJumps: 1 }
  dash: { dash: 8 }
  gills: { swims: true }
layout:
  kind: route
  sections:
    - { id: porch, use: start, pieces: 1 }
    - id: halls
      use: hall
      pieces: 4..5
      branches:
        - { pieces: 2, use: hall, end: shrine, gives: wings }
        - { pieces: 2, use: hall, end: shrine, needs: gills, gives: dash }
    - id: heights
      use: hall
      pieces: 4..5
      needs: wings
      branches: { pieces: 2, use: hall, end: shrine, gives: gills }
    - { id: depths, use: hall, pieces: 2, needs: dash }
    - { id: sanctum, use: sanctum, pieces: 1 }
