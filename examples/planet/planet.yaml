# A mission on a square kilometre of a planet. Try --set planet=Skarn --set faction=choir --to png,glb
format: 1
extends: missions.yaml
options:
  faction: [swarm, foundry, choir]
  difficulty: [normal, easy, hard]

player: { slope: 35, height: 1.8, step: 0.5 }
pieces:
  - from: sites.yaml
  - { from: props.glb, nodes: hatch, cover: decoration }

actors:
  supplies:
    mesh: { file: props.glb, node: supplies }

layout:
  sites:
    - { id: drop, start: true, use: landing, radius: 26, flat: 12, region: lowland, spawn: { supplies: 2 } }
    - id: primary
      count: { by: difficulty, cases: { easy: 1, normal: 2, hard: 3 } }
      use: objective
      radius: 60
      awayFrom: { drop: 300, primary: 320 }
    - id: secondary
      count: 3..4
      use: outpost
      radius: 28
      awayFrom: { secondary: 250, drop: 140 }
      spawn: { supplies: 1..3 }
    - { id: extraction, goal: true, use: airfield, radius: 55, region: highland, awayFrom: { drop: 450 } }
    - id: camp
      count: { by: difficulty, cases: { easy: 2..3, normal: 3..5, hard: 6..7 } }
      use: nest
      radius: 40
      near: { primary: 380 }
      awayFrom: { drop: 220, camp: 160 }
    - { id: compound, inside: compound.yaml, radius: 48, flat: 42, awayFrom: { drop: 200 } }
  roads:
    - { between: [drop, primary, compound, extraction], width: 9, meshWidth: 13 }
    - between: [primary, camp]
      kind: { by: faction, cases: { swarm: swarm, foundry: foundry, choir: choir } }
      width: 5
      meshWidth: 8
      slope: 16

portals:
  hatch: { to: bunker.yaml, in: compound, socket: hatch, art: hatch, align: under }

# For `levelwright sweep`.
pacing:
  threat: { mite: 1, acolyte: 1, trooper: 1.5, watcher: 4, brute: 5, strider: 6 }
  reward: { supplies: 1, sample: 3 }
