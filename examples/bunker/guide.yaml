format: 1
pieces:
  - { from: modules.glb, turn: free }
actors:
  robot: { needs: { tags: post }, mesh: { file: actors.glb, node: robot } }
  key: { mesh: { file: actors.glb, node: key } }
  crate: { mesh: { file: actors.glb, node: crate } }
props:
  - { actor: crate, tags: stock, chance: 0.6, turn: -15..15 }
layout:
  kind: route
  unused: { cap: alcove }
  locks: 1
  sections:
    - { id: entry, use: start, pieces: 1 }
    - id: quarters
      use: [link, hall]
      except: stairs
      pieces: 8
      branches: { count: 2, pieces: 2..3, use: link, end: vault }
    - { id: shaft, use: stairs, pieces: 1 }
    - id: depths
      use: [link, hall]
      pieces: 6
      mood: { light: '#ff6040', brightness: 0.4 }
      spawn: { robot: { count: 3, spread: even } }
    - { id: exit, use: goal, pieces: 1 }
