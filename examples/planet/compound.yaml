# The walled base on the site `compound` of planet.yaml. That site's flat is its bounds, and it has the planet's options.
format: 1
options:
  difficulty: [normal, easy, hard]

pieces:
  - { from: props.glb, nodes: [doorway, bulkhead] }
  - { from: props.glb, nodes: [crates, barrels], tags: stores, cover: solid }
  - { from: props.glb, nodes: tower, cover: solid }
  - { from: props.glb, nodes: lamp, cover: decoration }

  - from: props.glb
    nodes: gatehouse
    turn: true
    boxes: [[[-5, -5, 0], [5, 5, 4]]]
    doors: [{ at: [-5, 0], facing: west }, { at: [5, 0], facing: east }]
  - from: props.glb
    nodes: passage
    tags: module
    turn: true
    boxes: [[[-3, -3, 0], [3, 3, 4]]]
    doors: [{ at: [-3, 0], facing: west }, { at: [3, 0], facing: east }]
  - from: props.glb
    nodes: court
    tags: module
    min: 1
    max: 2
    turn: true
    boxes: [[[-7, -7, 0], [7, 7, 4]]]
    doors:
      - { at: [-7, 0], facing: west }
      - { at: [7, 0], facing: east }
      - { at: [0, -7], facing: north }
      - { at: [0, 7], facing: south }
    parts:
      - { use: tower, at: [4.6, -4.6] }
      - { use: stores, at: [-5, 4.8], chance: 0.8 }
      - { use: lamp, at: [-5, -5] }
  - from: props.glb
    nodes: quarters
    tags: module
    turn: true
    mirror: true
    boxes: [[[-7, -5, 0], [7, 5, 4]]]
    doors: [{ at: [-7, 0], facing: west }, { at: [7, 0], facing: east }, { at: [0, 5], facing: south }]
  - from: props.glb
    nodes: workshop
    tags: module
    turn: true
    mirror: true
    boxes: [[[-6, -6, 0], [6, 6, 4]]]
    doors: [{ at: [-6, 0], facing: west }, { at: [6, 0], facing: east }, { at: [0, 6], facing: south }]
    parts: [{ use: stores, at: [-4.2, 4.2], chance: 0.7 }]
  - from: props.glb
    nodes: depot
    turn: true
    boxes: [[[-5, -5, 0], [5, 5, 4]]]
    doors: [{ at: [-5, 0], facing: west }]
    parts: [{ use: stores, at: [-2.5, -3.2] }, { use: stores, at: [1, 3.2] }]
  - from: props.glb
    nodes: command
    turn: true
    boxes: [[[-6, -6, 0], [6, 6, 4]]]
    doors: [{ at: [-6, 0], facing: west }]
    sockets: [{ at: [-3, 3.5], tags: hatch }]

doors:
  default: { width: 4, open: doorway, shut: bulkhead }

actors:
  supplies: { mesh: { file: props.glb, node: supplies } }

layout:
  kind: route
  spread: compact
  sections:
    - { id: gate, use: gatehouse, pieces: 1 }
    - id: yards
      use: module
      pieces: { by: difficulty, cases: { easy: 3..4, normal: 4..5, hard: 5..6 } }
      branches: { count: 2, pieces: 1, use: depot, spawn: { supplies: 1 } }
    - { id: post, use: command, pieces: 1 }
