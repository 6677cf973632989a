format: 1
pieces:
  - from: rooms/*.tmx
    solid: [Walls, { property: solid }]
    hazard: [{ class: water }, { class: pit }, { class: spikes }]
    fields: { tags: tags }
    mirror: true
actors:
  scarab: { cost: 1 }
  golem: { cost: 4 }
  guardian: { needs: { tags: boss } }
layout:
  kind: graph
  size: 10..14
  threat: { budget: { byDepth: [2, 5] } }
  rooms:
    porch: { use: entrance }
    lair: { use: sanctum, threat: 0, spawn: { guardian: 1 } }
  links: [{ from: porch, to: lair, grow: any }]
  patterns:
    step:
      rooms: { room: { use: [chamber, hall] } }
      links: [{ from: in, to: room, grow: any }, { from: room, to: out, grow: any }]
    locked-door:
      min: 2
      max: 3
      rooms: { hall: { use: [chamber, hall] }, den: { use: chamber } }
      links: [[in, hall], { from: hall, to: den, grow: step }, { from: hall, to: out, lock: iron }]
      locks: { iron: { key: { in: den } } }
