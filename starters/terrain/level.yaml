# yaml-language-server: $schema=recipe.schema.json
# Open land with sites and roads. Write it with --to png, glb, unreal, unity or godot.
format: 1

player: { slope: 35 } # every site can be reached without climbing more than this many degrees

actors:
  pine: {}
  guard: {}

layout:
  kind: terrain
  size: [512, 512]
  relief: 60
  water: 8
  stamps:
    - { density: 12, spacing: 120, features: [{ shape: crater, radius: 25..45, height: 8..12 }] }
  sites:
    - { id: drop, start: true, radius: 20, flat: 10 }
    - { id: camp, count: 2..3, radius: 35, flat: 18, awayFrom: { drop: 150 }, spawn: { guard: 4..6 } }
    - { id: extraction, goal: true, radius: 40, flat: 20, region: highland }
  roads:
    - { between: [drop, camp, extraction], width: 7 }

scatter:
  pine: { spacing: 6, slope: 0..30, clearings: 80 }
