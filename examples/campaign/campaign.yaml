# Two story levels that are the same for every player, and generated missions that grow harder between them.
format: 1
options:
  length: [short, medium, long] # The player's choice. It reaches every recipe that has an option of this name.

campaign:
  - id: landing-bay
    level: { from: landing-bay.tmx, solid: [walls, props] }
    data: { title: Boarding }

  - id: station
    recipe: ../side-mission/side-mission.yaml
    count: 3
    options: { difficulty: [easy, normal, hard] }

  - id: mines
    recipe: ../mines/mines.yaml
    count: { by: length, cases: { short: 2, medium: 3..4, long: 5..6 } }
    options: { difficulty: [easy, normal, hard] }

  - id: mother-lode
    level: { from: mother-lode.tmx, view: side, player: { jump: { up: 2, across: 3 } } }
    data: { title: The mother lode }
