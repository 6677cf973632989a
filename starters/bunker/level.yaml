# yaml-language-server: $schema=recipe.schema.json
# 3D modules on no grid. Import modules.glb into Blender to change them. Write the scene with --to glb.
format: 1

pieces:
  - { from: ../../examples/bunker/modules.glb, turn: free, mirror: true }

actors:
  robot: { needs: { tags: post }, mesh: { file: ../../examples/bunker/actors.glb, node: robot } }
  crate: { mesh: { file: ../../examples/bunker/actors.glb, node: crate } }

props:
  - { actor: crate, tags: stock, chance: 0.6, turn: -15..15 }

layout:
  kind: route
  unused: { cap: alcove }
  sections:
    - { id: entry, use: start, pieces: 1 }
    - id: halls
      use: [link, hall]
      pieces: 10..14
      branches: [{ count: 2, pieces: 2..3, use: link, end: vault }]
      spawn: { robot: { count: 6, spread: even } }
    - { id: exit, use: goal, pieces: 1 }
