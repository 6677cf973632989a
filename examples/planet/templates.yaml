# Each template binds a biome, the form and skin of the land, and what grows on it.
format: 1
extends: planets.yaml

biomes:
  desert:
    weight: { by: template, cases: { desert: 1 }, else: 0 }
    sky: { name: haze, color: '#f0d2a4' }
    weather: { pool: [clear, sandstorm, heat], count: 3 }
  snow:
    weight: { by: template, cases: { snow: 1 }, else: 0 }
    sky: { name: pale, color: '#cfe0f0' }
    weather: { pool: [clear, blizzard, fog], count: 3 }
  jungle:
    weight: { by: template, cases: { jungle: 1 }, else: 0 }
    sky: { name: humid, color: '#bfe0dc' }
    weather: { pool: [clear, rain, fog], count: 3 }

layout:
  kind: terrain
  size: [1024, 1024]
  relief: { by: template, cases: { desert: 70, snow: 150, jungle: 85 } }
  regions:
    by: template
    cases:
      desert: { count: 14..20, highland: 0.3, cliffs: 0.45, ramps: 0.25 }
      snow: { count: 7..10, highland: 0.5, cliffs: 0.14, ramps: 0.5 }
      jungle: { count: 12..18, highland: 0.4, cliffs: 0.24, ramps: 0.35 }
  mountains: { by: template, cases: { desert: 0.2, snow: 0.95, jungle: 0.35 } }
  roughness: { by: template, cases: { desert: 0.35, snow: 0.5, jungle: 0.5 } }
  erosion: { by: template, cases: { desert: 0.35, snow: 0.55, jungle: 0.7 } }
  water:
    by: template
    cases:
      desert: { level: 2, color: '#3f9aa0' }
      snow: { level: 16, color: '#86b4cf' }
      jungle: { level: 17, color: '#2f7f80' }

  stamps:
    - when: { template: desert }
      density: 260
      spacing: 36
      region: lowland
      features: [{ shape: dune, radius: 18..30, height: 3..6, stretch: 1.6..2.4, turn: 20..45 }]
    - when: { template: desert }
      density: 12
      spacing: 140
      probability: 0.7
      region: lowland
      features: [{ shape: mesa, radius: 30..62, height: 20..34, stretch: 1..1.5 }]
    - when: { template: [desert, snow] }
      density: 6
      spacing: 170
      probability: 0.6
      features: [{ shape: crater, radius: 40..80, height: 10..18 }]
    - when: { template: snow }
      density: 5
      spacing: 220
      region: highland
      features: [{ shape: peak, radius: 110..170, height: 40..70, stretch: 1..1.5 }]
    - when: { template: jungle }
      density: 26
      spacing: 90
      probability: 0.8
      features:
        - { shape: hill, radius: 32..55, height: 18..36, stretch: 1..1.4, weight: 2 }
        - { shape: basin, radius: 45..90, height: 6..12, stretch: 1..1.8 }

  skin:
    - { when: { template: desert }, id: sand, color: '#dcb579' }
    - { when: { template: desert }, id: gravel, color: '#c79a66', patches: { size: 130, share: 0.3 } }
    - { when: { template: desert }, id: hardpan, color: '#c4895a', region: highland }
    - { when: { template: desert }, id: oasis, color: '#97a05a', height: -50..4 }
    - { when: { template: desert }, id: sandstone, color: '#9c5a3a', slope: 34..90 }
    - { when: { template: snow }, id: snow, color: '#e6ecf2' }
    - { when: { template: snow }, id: tundra, color: '#a9b0a2', height: -50..48, patches: { size: 70, share: 0.45 } }
    - { when: { template: snow }, id: granite, color: '#666b76', slope: 40..90 }
    - { when: { template: jungle }, id: grass, color: '#5f9440' }
    - { when: { template: jungle }, id: moss, color: '#3f7436', patches: { size: 110, share: 0.5 } }
    - { when: { template: jungle }, id: meadow, color: '#86a04a', region: highland, patches: { size: 90, share: 0.7 } }
    - { when: { template: jungle }, id: mud, color: '#b0a070', height: -50..18.5 }
    - { when: { template: jungle }, id: limestone, color: '#7f8072', slope: 44..90 }
    - id: trodden
      color: { by: template, cases: { desert: '#b99668', snow: '#c3c6c8', jungle: '#8f7f52' } }
      site: [drop, primary, compound, secondary, extraction, camp]
    - id: track
      color: { by: template, cases: { desert: '#9c7f5e', snow: '#8f8f94', jungle: '#b3976a' } }
      road: base
    - id: highway
      color: { by: faction, cases: { swarm: '#7a5236', foundry: '#45464c', choir: '#9d92c9' } }
      road: [swarm, foundry, choir]

actors:
  { cactus: {}, date-palm: {}, sage: {}, red-rock: {}, fir: {}, larch: {}, boulder: {}, ice: {},
    kapok: {}, fig: {}, palm: {}, fern: {}, reeds: {} }

scatter:
  cactus: { biomes: desert, shape: cactus, spacing: 15, slope: 0..18, clumps: { size: 120, share: 0.35 } }
  date-palm: { biomes: desert, shape: palm, spacing: 8, height: 0..5.5, slope: 0..20, density: 0.6 }
  sage: { biomes: desert, shape: bush, color: '#8d8f55', spacing: 8, slope: 0..25, density: 0.6, clumps: 70 }
  red-rock: { biomes: desert, shape: rock, color: '#a3623f', spacing: 9, slope: 22..45, scale: 0.5..1.8, density: 0.5 }
  fir: { biomes: snow, shape: conifer, spacing: 6, height: 0..75, slope: 0..32, scale: 0.7..1.4, clumps: { size: 150, share: 0.55 }, clearings: { size: 45, share: 0.15 } }
  larch: { biomes: snow, color: '#6f8a78', tall: 7, spacing: 11, height: 50..105, slope: 0..32, density: 0.45 }
  ice: { biomes: snow, shape: crystal, spacing: 12, region: highland, slope: 0..30, scale: 0.6..1.8, clumps: { size: 50, share: 0.08 } }
  boulder: { biomes: [snow, jungle], shape: rock, spacing: 16, slope: 18..45, scale: 0.6..2, density: 0.5 }
  kapok: { biomes: jungle, shape: tree, color: '#2d6230', tall: 19, spacing: 24, slope: 0..34, clumps: { size: 170, share: 0.6 } }
  fig: { biomes: jungle, shape: tree, color: '#447f2f', spacing: 8, slope: 0..42, scale: 0.7..1.3, clearings: { size: 110, share: 0.38 } }
  palm: { biomes: jungle, shape: palm, color: '#6aa63a', spacing: 9, height: 0..25, slope: 0..25, density: 0.7 }
  fern: { biomes: jungle, shape: bush, color: '#3c8a45', spacing: 7, slope: 0..40, clumps: { size: 40, share: 0.35 } }
  reeds: { biomes: jungle, shape: grass, tall: 2, spacing: 3, height: 0..18, clumps: { size: 30, share: 0.5 } }
