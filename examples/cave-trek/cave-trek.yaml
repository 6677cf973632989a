# A side-view cave for a platformer, of chunks drawn as curves. One cell is a metre.
#
#   levelwright generate cave-trek.yaml --seed 7 --set goal=rescue --set difficulty=hard --to png,glb
format: 1
view: side

options:
  difficulty: [normal, easy, hard]
  goal: [trek, descent, ascent, rescue, hunt, vault]
  biome: [any, moss, ice, ember]

player: { height: 1.8, radius: 0.4, step: 0.4, slope: 45, jump: { up: 3.5, across: 6 } }

# Doors are the gaps in each chunk's shell. `check` holds them to these widths.
doors:
  normal: { width: 6 }
  wide: { width: 8 }

pieces:
  - { from: chunks/mini/*.svg, tags: mini, mirror: true }
  - { from: chunks/connector/*.svg, tags: connector, mirror: true }
  - { from: chunks/hall/*.svg, tags: hall, mirror: true }
  - { from: chunks/deadend/*.svg, tags: deadend, mirror: true }
  - { from: chunks/entry/*.svg, tags: entry, mirror: true }
  - { from: chunks/lair/*.svg, tags: lair, mirror: true }

sets:
  passages: [mini, connector]
  small-halls: [dome, vault, terrace, basin, mouth, funnel, grotto]
  caverns: [hall, connector, mini]
  shafts: [shaft, well, flue, gallery, lip, chute, landing, elbow, sinkhole, vent]

actors:
  gumba:
    needs: { surface: floor, clearance: 2, fromDoors: 2 }
    mesh: { file: actors.glb, node: gumba }
  brute:
    needs: { surface: floor, clearance: 5, width: 3, apart: 4, fromDoors: 3 }
    mesh: { file: actors.glb, node: brute }
  acid-plant:
    needs: { surface: ceiling, clearance: 7, apart: 2 }
    mesh: { file: actors.glb, node: acid-plant }
  ore:
    needs: { surface: wall }
    mesh: { file: actors.glb, node: ore }
  totem:
    needs: { surface: floor, ribbon: back, clearance: 4, width: 2 }
    mesh: { file: actors.glb, node: totem }
  captive:
    needs: { surface: floor, clearance: 2 }
    mesh: { file: actors.glb, node: captive }
  chest:
    needs: { surface: floor }
    mesh: { file: actors.glb, node: chest }

layout:
  kind: route
  grid: 10
  unused: { cap: deadend }
  locks: { by: goal, cases: { vault: 2 }, else: 0 }
  sections:
    - { id: entry, use: entry, pieces: 1, mood: daylight }

    - id: approach
      use: passages
      length: { by: difficulty, cases: { easy: 4, normal: 6, hard: 8 } }
      avoid: up
      mood: daylight
      spawn: { gumba: 1..2 }

    # What lies between the approach and the last halls depends on the goal.
    - id: exploration
      when: { goal: [trek, vault] }
      use: caverns
      length: { by: difficulty, cases: { easy: 10, normal: 18, hard: 30 } }
      avoid: { by: difficulty, cases: { easy: [up] }, else: [] }
      mood: gloom
      spawn: { gumba: { by: difficulty, cases: { easy: 2..3, normal: 4..6, hard: 8..12 } }, ore: 2..4 }
      branches: [{ count: 1..2, pieces: 2..3, use: passages, end: deadend, mood: treasure, spawn: { chest: 1 } }]
      loops: [{ count: 1, pieces: 2..5, use: passages, mood: gloom }]

    - id: descent
      when: { goal: descent }
      use: [shafts, gulf, chimney, hairpin]
      length: { by: difficulty, cases: { easy: 8, normal: 14, hard: 22 } }
      avoid: up
      mood: abyss
      spawn: { ore: 4..6 }

    - id: ascent
      when: { goal: ascent }
      use: [shafts, atrium, chimney, cathedral]
      length: { by: difficulty, cases: { easy: 8, normal: 14, hard: 22 } }
      avoid: down
      mood: daylight
      spawn: { ore: 4..6 }

    - id: warren
      when: { goal: rescue }
      use: caverns
      length: { by: difficulty, cases: { easy: 12, normal: 16, hard: 24 } }
      mood: gloom
      spawn: { gumba: 3..5 }
      branches:
        - count: { by: difficulty, cases: { easy: 2, normal: 3, hard: 5 } }
          pieces: 2..4
          use: passages
          end: [den, loft, cellar]
          mood: treasure
          spawn: { captive: 1 }

    - id: hunting-ground
      when: { goal: hunt }
      use: caverns
      length: { by: difficulty, cases: { easy: 14, normal: 18, hard: 26 } }
      mood: danger
      spawn: { gumba: 4..6, brute: { by: difficulty, cases: { easy: 1, normal: 2, hard: 3 } } }
      loops: [{ count: 2, pieces: 2..6, use: passages, mood: danger }]

    - { id: turn, use: passages, length: 2..3, mood: gloom }

    - id: halls
      use: small-halls
      length: { by: difficulty, cases: { easy: 5, normal: 7, hard: 10 } }
      mood: abyss
      spawn: { gumba: 2..3, acid-plant: { by: difficulty, cases: { easy: 1, normal: 3, hard: 5 } } }

    - { id: threshold, use: passages, length: 1..2, mood: danger }

    - id: lair
      use: lair
      pieces: 1
      mood: danger
      spawn: { brute: 1, totem: 2, acid-plant: 2 }

# `levelwright sweep` charts these along the path, and fails when a level is not as expected.
pacing:
  threat: { gumba: 1, acid-plant: 2, brute: 6 }
  reward: { ore: 1, chest: 5, captive: 8 }

expect:
  failed: 0
  distinct: 0.95
  metrics:
    pathLength: 8..60
    threat: 15..50
    twins: { mean: 0..0.15 }

moods:
  daylight: { color: '#ffffff', light: '#fff1d0', brightness: 1.3 }
  gloom: { color: '#d9e2ec', light: '#b7d4ff' }
  abyss: { color: '#e6e2fa', light: '#cfc6ff', brightness: 1.3 }
  treasure: { color: '#fff6e0', light: '#ffe2a8', brightness: 1.2 }
  danger: { color: '#ffe4dd', light: '#ffab94', brightness: 1.2 }

lights:
  - { tags: light, use: [mini, deadend], intensity: 45..60, range: 16 }
  - { tags: light, except: [mini, deadend], intensity: 110..150, range: 28 }

biomes:
  moss:
    rock: { profile: round, depth: 7, roughness: 0.6, color: '#85826f', cover: '#6aa83f' }
    foliage:
      fern: { form: tuft, color: '#7cc24a', density: 0.45, scale: 0.8..1.7 }
      glowcap: { form: mushroom, color: '#59e0c0', ribbon: back, density: 0.14, scale: 0.7..1.8, glows: true }
      liana: { form: vine, color: '#4e9440', surface: ceiling, clearance: 4, density: 0.25, scale: 0.5..1.3 }
  ice:
    rock: { profile: jagged, depth: 10, roughness: 0.55, color: '#7fb2d9', cover: '#f4faff', gloss: 0.45 }
    foliage:
      icicle: { form: spike, color: '#d5f0ff', surface: ceiling, clearance: 3, density: 0.4, scale: 0.4..1.3 }
      quartz: { form: crystal, color: '#6fc8ff', ribbon: back, density: 0.16, scale: 0.7..1.9, glows: true }
  ember:
    rock: { profile: terraced, depth: 5.5, roughness: 0.2, color: '#96604e', cover: '#756b68', gloss: 0.25 }
    foliage:
      slag: { form: boulder, color: '#4a3c3c', density: 0.16, scale: 0.4..1.1 }
      cinder: { form: crystal, color: '#ff7a1f', surface: wall, density: 0.12, scale: 0.4..0.9, glows: true }
      flame-cap: { form: mushroom, color: '#ffa53a', ribbon: back, density: 0.1, scale: 0.5..1.2, glows: true }
      dripstone: { form: spike, color: '#6e4033', surface: ceiling, clearance: 4, density: 0.2, scale: 0.5..1.2 }
