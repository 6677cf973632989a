format: 1
pieces:
  - from: tiles/*.tmx
    turn: true
    solid: mask cliff
    hazard: [mask liquid, mask chasm]
    fields: { weight: weight, max: max }
  - { from: scenes/jungle-forest.tmx, tags: trees }
  - { from: scenes/jungle-scrub.tmx, tags: bushes }
layout: { kind: tiles, grid: 64, size: 4, connect: road }
materials:
  grass: '#76a043'
  moss: '#4a7a34'
  stone: '#8a8a7c'
  trail: '#b59a62'
  paving: '#94968f'
  water: { color: '#2f93b0', liquid: true }
biomes:
  jungle:
    ground: { A: grass, B: moss, C: stone, cliff: stone, chasm: stone, liquid: water }
prefabs: { forest: trees, scrub: bushes }
resources:
  iron: { deposits: 4..6, amount: 3000..7000, radius: 4, basic: true }
creatures:
  - { actor: raptor, density: 0.2, clear: 48 }
