# Buildings and props, a node of props.glb each. `cover` says what each is to someone under fire.
- { from: props.glb, nodes: sandbags, cover: { height: 1.25 } }
- { from: props.glb, nodes: wall, cover: { height: 2.5 } }
- { from: props.glb, nodes: [crates, barrels], tags: stores, cover: solid }
- { from: props.glb, nodes: [pod, hut, hangar, dish, silo, mast, tower], cover: solid }
- { from: props.glb, nodes: [pad, lamp, beacon], cover: decoration }

# Every faction has a lair, a sentry, a fence and some litter, so that one layout serves all three.
- from: props.glb
  nodes: { by: faction, cases: { swarm: mound, foundry: factory, choir: gate } }
  tags: lair
  cover: solid
  spawners:
    spawner: { by: faction, cases: { swarm: hole, foundry: factory, choir: portal } }
    lanes: { left: [-7, 9], mid: [0, 11], right: [7, 9] }
- { from: props.glb, nodes: { by: faction, cases: { swarm: spire, foundry: turret, choir: obelisk } }, tags: sentry, cover: solid }
- { from: props.glb, nodes: { by: faction, cases: { swarm: ribs, foundry: barricade, choir: screen } }, tags: fence, cover: { height: 1.25 } }
- { from: props.glb, nodes: { by: faction, cases: { swarm: eggs, foundry: scrap, choir: shards } }, tags: litter, cover: decoration }

# Groups that several sites reuse.
- id: post
  greybox: false
  boxes: [[[-5, -6, 0], [5, 6, 12]]]
  parts:
    - { use: sentry, turn: any }
    - { use: fence, at: [5, 0], turn: 90 }
    - { use: fence, at: [2, -5], turn: 25 }
    - { use: fence, at: [2, 5], turn: -25 }
    - { use: litter, at: [-4, 3], turn: any, chance: 0.6 }
- id: dump
  greybox: false
  boxes: [[[-4, -4, 0], [4, 4, 3]]]
  parts:
    - { use: stores, at: [-1, -1], turn: any }
    - { use: stores, at: [2, 2], turn: any, chance: 0.7 }
    - { use: sandbags, at: [0, -4.5] }

# The sites themselves. A site's box is the room that it takes.
- id: landing
  turn: free
  boxes: [[[-9, -9, 0], [9, 9, 5]]]
  sockets: [{ at: [0, 0], tags: start }]
  parts:
    - { use: pod, at: [6, 1], turn: any }
    - { use: pod, at: [-5, 4], turn: any }
    - { use: pod, at: [-2, -6], turn: any }
    - { use: pod, at: [2, 7], turn: any }
    - { use: beacon, at: [5, -6] }
- id: airfield
  turn: free
  boxes: [[[-24, -24, 0], [24, 24, 12]]]
  sockets: [{ at: [0, 0], tags: goal }]
  parts:
    - { use: pad }
    - { use: tower, at: [21, -18] }
    - { use: hut, at: [-22, 6], turn: 90 }
    - { use: dump, at: [16, 19], turn: 135 }
    - { use: beacon, at: [-14, -16] }
    - { use: lamp, at: [18, 0] }
    - { use: lamp, at: [0, 18] }
    - { use: lamp, at: [0, -18] }
    - { use: wall, at: [-4, 24] }
    - { use: wall, at: [4, -24] }
    - { use: sandbags, at: [24, 4], turn: 90 }
- id: relay
  tags: objective
  hosts: [{ objective: intel, targets: { antenna: dish } }, evacuate]
  garrison: 6..9
  max: 1
  turn: free
  boxes: [[[-27, -27, 0], [27, 27, 20]]]
  parts:
    - { use: dish, at: [0, -4], turn: any }
    - { use: hut, at: [-14, 12] }
    - { use: hut, at: [17, 6], turn: 90, chance: 0.7 }
    - { use: mast, at: [-18, -15] }
    - { use: dump, at: [4, 19], turn: 180 }
    - { use: post, at: [21, -20], turn: -45 }
    - { use: post, at: [-22, 22], turn: 135 }
    - { use: wall, at: [-3, -25] }
    - { use: wall, at: [-26, -3], turn: 90 }
    - { use: wall, at: [18, 24], turn: -30 }
- id: refinery
  tags: objective
  hosts: [launch-missile, sabotage-fuel, evacuate]
  garrison: 6..9
  turn: free
  mirror: true
  boxes: [[[-27, -27, 0], [27, 27, 15]]]
  parts:
    - { use: hangar, at: [-10, -11] }
    - { use: silo, at: [12, -14] }
    - { use: silo, at: [20, -8] }
    - { use: silo, at: [12, -3], chance: 0.6 }
    - { use: tower, at: [-22, 12] }
    - { use: dump, at: [-8, 12], turn: any }
    - { use: post, at: [19, 19], turn: 45 }
    - { use: wall, at: [0, 25] }
    - { use: wall, at: [0, -25] }
    - { use: wall, at: [-26, -2], turn: 90 }
    - { use: lamp, at: [3, 4] }
- id: stronghold
  tags: objective
  hosts: assault
  garrison: 8..12
  turn: free
  boxes: [[[-27, -27, 0], [27, 27, 16]]]
  parts:
    - { use: lair, at: [-9, -8], turn: any }
    - { use: lair, at: [12, 9], turn: any }
    - { use: post, at: [20, -19], turn: -45 }
    - { use: post, at: [-20, 19], turn: 135 }
    - { use: fence, at: [0, -25] }
    - { use: fence, at: [-25, -2], turn: 90 }
    - { use: fence, at: [1, 25] }
    - { use: litter, at: [-6, 10], turn: any }
    - { use: litter, at: [7, -10], turn: any }
- id: lookout
  tags: outpost
  hosts: [align-radar, arm-battery]
  garrison: 0..2
  turn: free
  boxes: [[[-11, -11, 0], [11, 11, 22]]]
  parts:
    - { use: [mast, tower], at: [-3, -3] }
    - { use: dump, at: [5, 5], turn: 135 }
    - { use: sandbags, at: [-9, -2], turn: 90 }
    - { use: sandbags, at: [-2, -9] }
- id: homestead
  tags: outpost
  hosts: [haul-fuel, arm-battery]
  turn: free
  boxes: [[[-12, -12, 0], [12, 12, 15]]]
  parts:
    - { use: hut, at: [-3, -6] }
    - { use: silo, at: [8, 5], chance: 0.7 }
    - { use: stores, at: [-7, 5], turn: any }
    - { use: lamp, at: [1, 1] }
    - { use: wall, at: [-2, 11] }
- id: den
  tags: nest
  hosts: burn-nursery
  garrison: 3..5
  turn: free
  boxes: [[[-17, -17, 0], [17, 17, 16]]]
  parts:
    - { use: lair, at: [-3, 0], turn: any }
    - { use: post, at: [14, 0] }
    - { use: fence, at: [-6, 15], turn: 20 }
    - { use: fence, at: [-6, -15], turn: -20 }
    - { use: litter, at: [7, 12], turn: any }
    - { use: litter, at: [6, -12], turn: any, chance: 0.5 }
- id: picket
  tags: nest
  hosts: silence-sentries
  garrison: 3..5
  turn: free
  boxes: [[[-14, -14, 0], [14, 14, 14]]]
  parts:
    - { use: post, at: [10, 0] }
    - { use: post, at: [-5, 9], turn: 120 }
    - { use: post, at: [-5, -9], turn: 240 }
    - { use: litter, turn: any }
