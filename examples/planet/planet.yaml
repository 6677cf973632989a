# A mission on a square kilometre of a planet. Try --set planet=Skarn --set faction=choir --to png,glb
format: 1
extends: templates.yaml
options:
  faction: [swarm, foundry, choir]
  difficulty: [normal, easy, hard]

player: { slope: 35, height: 1.8, step: 0.5 }
pieces:
  - from: sites.yaml

actors:
  grunt:
    mesh: { file: props.glb, node: { by: faction, cases: { swarm: mite, foundry: trooper, choir: acolyte } } }
  heavy:
    mesh: { file: props.glb, node: { by: faction, cases: { swarm: brute, foundry: strider, choir: watcher } } }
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
      spawn:
        grunt: { by: difficulty, cases: { easy: 6..8, normal: 10..14, hard: 16..22 } }
        heavy: { by: difficulty, cases: { easy: 0, normal: 1..2, hard: 3..4 } }
    - id: secondary
      count: 3..4
      use: outpost
      radius: 28
      awayFrom: { secondary: 250, drop: 140 }
      spawn: { supplies: 1..3, grunt: 0..3 }
    - { id: extraction, goal: true, use: airfield, radius: 55, region: highland, awayFrom: { drop: 450 } }
    - id: camp
      count: { by: difficulty, cases: { easy: 2..3, normal: 3..5, hard: 6..7 } }
      use: nest
      radius: 40
      near: { primary: 380 }
      awayFrom: { drop: 220, camp: 160 }
      spawn: { grunt: 4..8, heavy: { by: difficulty, cases: { hard: 1 }, else: 0 } }
  roads:
    - { between: [drop, primary, extraction], width: 9, meshWidth: 13 }
    - between: [primary, camp]
      kind: { by: faction, cases: { swarm: swarm, foundry: foundry, choir: choir } }
      width: 5
      meshWidth: 8
      slope: 16
