format: 1
player: { slope: 35 }
pieces:
  - { id: pad, from: props.glb, nodes: pad, cover: decoration }
  - { id: dish, from: props.glb, nodes: dish, cover: solid }
  - id: relay
    boxes: [[[-12, -12, 0], [12, 12, 12]]]
    parts: [{ use: dish }]
    hosts: [silence]
    garrison: 6
actors: { pine: {}, trooper: {} }
layout:
  kind: terrain
  size: 512
  water: 8
  sites:
    - { id: drop, start: true, radius: 20 }
    - { id: outpost, use: relay, radius: 35, awayFrom: { drop: 200 } }
    - { id: airfield, goal: true, use: pad, radius: 35, awayFrom: { outpost: 150 } }
  roads: [{ between: [drop, outpost, airfield] }]
scatter:
  pine: { spacing: 6, slope: 0..30, clearings: 80 }
objectives:
  silence:
    targets: { dish: 1 }
    stages: [{ type: destroy, target: dish, signal: alarm }]
  leave: { slot: delivery, at: goal, stages: [{ type: extract, seconds: 20 }] }
squads:
  fireteam: { units: { trooper: 3..4 } }
encounters: { army: [fireteam] }
director: { squads: army }
