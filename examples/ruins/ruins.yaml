# A metroidvania. Nothing marks the cliff, the flooded passage or the chasm as a gate: the generator finds them in the rooms.
format: 1
view: side
gaps: rock

pieces:
  - from: rooms/*.tmx                      # the layers Walls, Platforms, Ladders, Spikes and Water are found by name
    fields: { tags: tags }
    doors: openings
    sockets: { class: altar }
    mirror: true

player: { height: 1.6, jump: { up: 3, across: 4 } }
abilities:
  wings: { airJumps: 1 }
  gills: { swims: true }
  dash: { dash: 8 }

# A tile of the same class, in ruins.tsx, is the picture of each actor and ability.
actors:
  beetle: { needs: { fromDoors: 3 } }
  moth: { needs: { fromDoors: 3 } }
  chest: {}
  wings: &gift { needs: { tags: altar } }
  gills: *gift
  dash: *gift

layout:
  kind: route
  sections:
    - { id: porch, use: start, pieces: 1 }
    - id: halls
      use: hall
      pieces: 4..5
      repeatGap: 2
      spawn: { beetle: 3..4 }
      branches:
        - { count: 1, pieces: 1..2, use: hall, end: shrine, gives: wings }
        # The way on takes the dash, so the player must come back here with the gills.
        - { count: 1, pieces: 2..3, use: hall, end: shrine, needs: gills, gives: dash, spawn: { moth: 1 } }
    - id: heights
      use: hall
      pieces: 4..5
      repeatGap: 2
      needs: wings
      spawn: { moth: 3..4, beetle: 1..2 }
      branches: { count: 1, pieces: 1..2, use: hall, end: shrine, gives: gills }
    - { id: depths, use: hall, pieces: 2..3, repeatGap: 2, needs: dash, spawn: { beetle: 2, moth: 2, chest: 1 } }
    - { id: sanctum, use: sanctum, pieces: 1 }
