# A short mission aboard a station: a walk that never heads back west. Each segment is drawn once, and turned to fit.
format: 1
options:
  length: [medium, short, long]
  difficulty: [normal, easy, hard]

pieces:
  - from: [segments/airlock.tmx, segments/reactor.tmx, segments/atrium.tmx, segments/garden.tmx, segments/servers.tmx]
    <<: &segment { tags: segment, solid: [walls, props], doors: openings, turn: true, mirror: true }
  - from: segments/armoury.tmx
    <<: *segment
    parts: { use: cargo-stock, at: [3, 9], turn: any, chance: 0.7 }
  - from: segments/barracks.tmx
    <<: *segment
    parts: { use: lab-stock, at: [4, 11], turn: any }
  - from: segments/cargo.tmx
    <<: *segment
    parts:
      - { use: cargo-stock, at: [4, 3], turn: any, mirror: any }
      - { use: cargo-stock, at: [8, 3], turn: any, mirror: any, chance: 0.6 }
      - { use: cargo-stock, at: [6, 7], turn: any, mirror: any, chance: 0.6 }
      - { use: cargo-stock, at: [3, 9], turn: any, mirror: any }
  - from: segments/laboratory.tmx
    <<: *segment
    parts: { use: lab-stock, at: [6, 9], turn: any }
  - from: segments/mess.tmx
    <<: *segment
    parts: { use: desks, at: [11, 5], turn: any, chance: 0.7 }
  - from: [segments/checkpoint.tmx, segments/workshop.tmx]
    <<: *segment
    parts: { use: cargo-stock, at: [6, 10], turn: any, mirror: any }
  - { from: 'furniture/{crates,stack,barrels,post}.tmx', tags: cargo-stock, solid: props }
  - { from: 'furniture/{vats,desks}.tmx', tags: lab-stock, solid: props }

actors:
  trooper: { needs: { fromDoors: 3, apart: 2 } }
  sentry: { blocks: true, needs: { fromDoors: 4 } }
  ammo: {}
  # These are drawn in the segments.
  turret: {}
  medkit: {}

layout:
  kind: walk
  grid: 15
  use: segment
  pieces: { by: length, cases: { short: 5..6, medium: 8..10, long: 13..15 } }
  avoid: west
  start: airlock
  goal: reactor
  branches: { count: 1..2, end: armoury, spawn: { ammo: 2 } }
  spawn:
    trooper: { count: { by: difficulty, cases: { easy: 4..6, normal: 8..12, hard: 16..20 } }, spread: even }
    sentry: { by: difficulty, cases: { easy: 0, normal: 1..2, hard: 3..4 } }

# For `levelwright sweep`: what the actors are worth, and what must hold of any few hundred seeds.
pacing:
  threat: { trooper: 1, turret: 2, sentry: 3 }
  reward: { ammo: 1, medkit: 2 }
expect:
  failed: 0
  distinct: { by: length, cases: { short: 0.5 }, else: 0.9 }
  metrics:
    deadEnds: 1..2
    twins: { mean: 0..0.15 }
