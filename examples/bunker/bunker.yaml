# A bunker of free modules, on several storeys and at any angle.
#   levelwright generate examples/bunker/bunker.yaml --seed 1 --to glb
format: 1

# One file holds all the modules, with their tags, doors, sockets, bounds and lamps.
pieces:
  - { from: modules.glb, turn: free, mirror: true }

actors:
  robot: { needs: { tags: post }, mesh: { file: actors.glb, node: robot } }
  key: { mesh: { file: actors.glb, node: key } }
  crate: { mesh: { file: actors.glb, node: crate } }
  stack: { mesh: { file: actors.glb, node: stack } }
  barrel: { mesh: { file: actors.glb, node: barrel } }

props:
  - { actor: [crate, stack, barrel], tags: stock, chance: 0.7, turn: -12..12 }

moods:
  alarm: { light: '#ffb090', brightness: 1.4 }

layout:
  kind: route
  unused: { cap: alcove }
  locks:
    gate: { into: shaft, key: { use: vault, needs: { tags: prize } } }
  sections:
    - { id: entry, use: start, pieces: 1 }
    - id: quarters
      use: [link, hall]
      except: stairs
      pieces: 7..9
      branches: [{ count: 1..2, pieces: 2..3, use: link, except: stairs, end: vault }]
      loops: [{ count: 1, pieces: 3..4, use: [link, hall], except: stairs }]
      spawn: { robot: { count: 4, spread: even } }
    - { id: shaft, use: stairs, pieces: 1 }
    - id: works
      use: [link, hall]
      except: [stairs, barracks]
      pieces: 5..7
      mood: alarm
      branches: [{ count: 1, pieces: 1..3, use: link, end: vault }]
      spawn: { robot: { count: 4, spread: even } }
    - { id: core, use: reactor, pieces: 1, spawn: { robot: 3 } }
    - { id: exit, use: goal, pieces: 1 }

# For `levelwright sweep`: what the actors are worth, and what must hold of any few hundred seeds.
pacing:
  threat: { robot: 1 }
  reward: { key: 1 }
expect:
  failed: 0
  distinct: 0.99
  metrics:
    loops: 1
    keyDistance: { mean: 4..9 }
  shares: { bend: 0.02..0.1 }
