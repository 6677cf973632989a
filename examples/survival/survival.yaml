# A world for base building and defence, of edge-matched tiles drawn in Tiled.
#   levelwright generate survival.yaml --seed 7 --set biome=magma --set size=12 --to png,splat,json
format: 1
unit: 2

options:
  biome: [jungle, desert, acid, magma, any]
  size: [5, 4, 6, 7, 8, 9, 10, 11, 12]
  players: [1, 2, 4]
  difficulty: [normal, easy, hard]
  progress: [early, late]

pieces:
  # Each map's properties give its edges, tags and weight, and each layer called `mask NAME` paints that mask.
  - from: tiles/*.tmx
    turn: true
    mirror: true
    solid: mask cliff
    hazard: [mask liquid, mask chasm]
    fields: { tags: tags, weight: weight, min: min, max: max }
  - { from: scenes/*.tmx, fields: { tags: tags } }

layout:
  kind: tiles
  grid: 64
  size: { by: size, cases: { 4: 4, 5: 5, 6: 6, 7: 7, 8: 8, 9: 9, 10: 10, 11: 11, 12: 12 } }
  connect: road
  players: { by: players, cases: { 1: 1, 2: 2, 4: 4 } }

# A biome allows only its own scenes, so the same masks grow jungle in one level and toadstools in another.
prefabs:
  forest: forest
  scrub: scrub

materials:
  paving: { color: '#94968f', texture: art/paving.png, repeat: 4 }
  grass: '#76a043'
  meadow: '#8fae4c'
  moss: '#4a7a34'
  undergrowth: '#3c6e38'
  scree: '#858468'
  mud: '#b59a62'
  granite: '#8a8a7c'
  mossy-rock: '#78866a'
  water: { color: '#2f93b0', liquid: true }
  shale: '#74695c'
  sand: '#e2bf80'
  pale-sand: '#e8d09c'
  dry-grass: '#c4ab62'
  red-sand: '#d2a064'
  gravel: '#b48a5e'
  dust: '#a87a50'
  sandstone: '#c27c4a'
  oasis: { color: '#38b4b8', liquid: true }
  gorge: '#a8603a'
  sludge: '#6c7048'
  crust: '#7c7850'
  mould: '#54486a'
  blight: '#40585a'
  sulphur: '#a09a48'
  slag: '#6a6274'
  chalk: '#908c9c'
  acid: { color: '#7fd020', liquid: true, glows: true }
  ash: '#5e5654'
  dust-ash: '#6a5c54'
  cinders: '#443a3c'
  scoria: '#6c3c30'
  pumice: '#8c7c70'
  basalt: '#645e6a'
  lava: { color: '#f2500c', liquid: true, glows: true }

biomes:
  jungle:
    use: [common, jungle]
    extras: { pool: [ruins, crater] }
    ground: { A: [grass, meadow], B: [moss, undergrowth], C: scree, trail: mud, cliff: [granite, mossy-rock], liquid: water, chasm: shale }
    sky: [clear, overcast, two-moons]
    lighting:
      - { name: noon, weight: 3, color: '#fffbea', ambient: '#6f82a0', direction: 235, elevation: 48 }
      - { name: dusk, color: '#ffe0b8', ambient: '#626c9c', direction: 200, elevation: 30 }
    weather: { pool: [rain, fog, storm, firefly-swarm], count: 2 }
    creatures: [raptor, mantis]
  desert:
    use: [common, desert]
    extras: { pool: [ruins, crater] }
    ground: { A: [sand, pale-sand], B: [dry-grass, red-sand], C: gravel, trail: dust, cliff: sandstone, liquid: oasis, chasm: gorge }
    sky: [clear, haze]
    lighting:
      - { name: noon, weight: 3, color: '#fff8e8', ambient: '#968aa0', direction: 235, elevation: 50 }
      - { name: dusk, color: '#ffdcb8', ambient: '#806c98', direction: 200, elevation: 28 }
    weather: { pool: [sandstorm, heatwave, solar-flare], count: 2 }
    creatures: { pool: [scorpion, dunebug, mantis], count: 2 }
  acid:
    use: [common, acid, crater]
    ground: { A: [sludge, crust], B: [mould, blight], C: slag, trail: sulphur, cliff: chalk, liquid: acid, chasm: shale }
    sky: [smog, aurora]
    lighting:
      - { name: noon, weight: 3, color: '#f6ffe0', ambient: '#78709c', direction: 235, elevation: 45 }
      - { name: dusk, color: '#e4e0f4', ambient: '#665a90', direction: 200, elevation: 30 }
    weather: { pool: [acid-rain, spore-cloud, fog], count: 2 }
    creatures: [spitter, mantis]
  magma:
    use: [common, magma, crater]
    ground: { A: [ash, dust-ash], B: cinders, C: scoria, trail: pumice, cliff: basalt, liquid: lava, chasm: lava }
    sky: [smoke, ember]
    lighting:
      - { name: noon, weight: 3, color: '#fff0e4', ambient: '#887078', direction: 235, elevation: 45 }
      - { name: dusk, color: '#f4ccb8', ambient: '#785868', direction: 200, elevation: 30 }
    weather: { pool: [ashfall, eruption, quake], count: 2 }
    creatures: [salamander, scorpion]

resources:
  carbon: { deposits: &plenty { by: size, cases: { 4: 4..5, 5: 4..7, 6: 5..8, 7: 6..9, 8: 8..11 }, else: 12..16 }, amount: 4000..9000, radius: 4, basic: true, color: '#2f86dc' }
  iron: { deposits: *plenty, amount: 3000..7000, radius: 4, basic: true, color: '#d4602a' }
  cobalt: { total: 6000..9000, amount: 1500..4000, radius: 3, color: '#9150f0' }
  uranium: { deposits: 1..2, amount: 2000..3000, radius: 3, biomes: [desert, magma], color: '#34e070' }

creatures:
  - { actor: raptor, density: &packs { by: difficulty, cases: { easy: 0.1, normal: 0.2, hard: 0.3 } }, clear: 48 }
  - { actor: scorpion, density: *packs, clear: 48 }
  - { actor: dunebug, density: *packs, clear: 48 }
  - { actor: spitter, density: *packs, clear: 48 }
  - { actor: salamander, density: *packs, clear: 48 }
  - { actor: mantis, density: 0.1, clear: 64 }
  - { actor: stalker, density: 0.1, clear: 64, lighting: dusk }
  - { actor: behemoth, count: 1..2, clear: 80, when: { progress: late } }

# `levelwright sweep` holds every edit to these.
expect:
  failed: 0
  distinct: 0.99
  metrics:
    network: { mean: 0.25..0.5 }
    resourceDistance: { mean: 20..100 }
  shares: { road-fork: 0.02..0.1 }
