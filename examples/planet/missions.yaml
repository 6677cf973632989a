# What there is to do on a planet, who stands in the way, and the weather meanwhile. sites.yaml says what hosts what.
format: 1
extends: templates.yaml

mission:
  core: { by: difficulty, cases: { easy: 1, normal: 2, hard: 3 } }
  support: { by: difficulty, cases: { easy: 1, normal: 1..2, hard: 2 } }
  delivery: 1
  equipment: [bomb, flag, drill]
  timeLimit: 2400

objectives:
  upload-records:
    title: Upload the records
    tags: intel
    targets: { console: { actor: console }, antenna: { protected: true } }
    stages:
      - { type: interact, target: console, terminal: upload, signal: alarm }
      - { type: defend, target: antenna, seconds: 40..60, radius: 25 }
  launch-missile:
    title: Launch the missile
    targets: { console: { actor: console }, valve: { actor: console, count: 2 }, codes: { actor: sample }, silo: { protected: true } }
    stages:
      - { type: collect, target: codes, title: Find the launch codes, gives: launch-codes }
      - { type: interact, target: valve, terminal: pump, title: Fuel it, signal: alarm }
      - { type: interact, target: console, terminal: launch, requires: launch-codes }
      - { type: wait, seconds: 10 }
  sabotage-fuel:
    title: Sabotage the fuel reserves
    targets: { silo: 2 }
    stages:
      - { type: reach, radius: 30 }
      - { type: call-in, requires: bomb, seconds: 10, radius: 30, signal: alarm }
      - { type: destroy, target: silo, requires: bomb }
  raze-lairs:
    title: Raze the stronghold
    tags: assault
    targets: { lair: 2 }
    stages: [{ type: destroy, target: lair }]
  behead:
    title: Kill the champion
    tags: assault
    targets: { champion: { actor: { by: faction, cases: { swarm: brute, foundry: strider, choir: watcher } } } }
    stages:
      - { type: kill, target: champion, signal: alarm }
      - { type: kill, count: 15..25, title: Break its guard }
  raise-flag:
    title: Raise the flag
    tags: assault
    stages:
      - { type: call-in, requires: flag, seconds: 5, signal: alarm }
      - { type: defend, seconds: 75..105, radius: 20 }
  core-sample:
    title: Drill for a core sample
    biomes: [desert, snow]
    site: primary
    targets: { rig: { actor: console, protected: true } }
    stages:
      - { type: call-in, target: rig, requires: drill, seconds: 8, signal: alarm }
      - { type: interact, target: rig, terminal: drill }
  evacuate:
    title: Bring out the survivors
    targets: { survivor: { actor: survivor, count: 4..5 }, shelter: { actor: console } }
    stages:
      - { type: interact, target: shelter, terminal: unlock, signal: alarm }
      - { type: escort, target: survivor, to: goal, count: 3 }

  align-radar:
    title: Align the radar
    slot: support
    targets: { console: { actor: console } }
    stages: [{ type: interact, target: console, terminal: radar }]
  silence-sentries:
    title: Silence the sentries
    slot: support
    factions: [foundry, choir]
    targets: { sentry: 3 }
    stages: [{ type: destroy, target: sentry }]
  burn-nursery:
    title: Burn the nursery
    slot: support
    factions: swarm
    targets: { lair: 1 }
    stages: [{ type: destroy, target: lair, signal: alarm }]
  gather-specimens:
    title: Gather specimens
    slot: support
    biomes: jungle
    site: secondary
    targets: { specimen: { actor: sample, count: 4..6 } }
    stages: [{ type: collect, target: specimen, count: 4 }]
  arm-battery:
    title: Arm the battery
    slot: support
    targets: { shell: { actor: canister, count: 3 }, breech: { actor: console } }
    stages:
      - { type: deliver, target: shell, to: breech, radius: 4 }
      - { type: interact, target: breech, terminal: targeting }

  haul-fuel:
    title: Haul fuel to the airfield
    slot: delivery
    targets: { canister: { actor: canister, protected: true } }
    stages: [{ type: deliver, target: canister, to: goal }]
  recover-recorder:
    title: Recover the flight recorder
    slot: delivery
    site: secondary
    targets: { recorder: { actor: sample } }
    stages: [{ type: deliver, target: recorder, to: goal }]
  extract:
    title: Extract
    slot: delivery
    always: true
    at: goal
    stages:
      - { type: call-in, signal: alarm }
      - { type: extract, seconds: 90, radius: 25 }

terminals:
  targeting: { code: 3, dial: 5, seconds: 10 }

actors:
  console: { mesh: { file: props.glb, node: console } }
  canister: { mesh: { file: props.glb, node: canister } }
  sample: { mesh: { file: props.glb, node: sample } }
  survivor: { mesh: { file: props.glb, node: survivor } }
  mite: { mesh: { file: props.glb, node: mite } }
  brute: { mesh: { file: props.glb, node: brute } }
  trooper: { mesh: { file: props.glb, node: trooper } }
  strider: { mesh: { file: props.glb, node: strider } }
  acolyte: { mesh: { file: props.glb, node: acolyte } }
  watcher: { mesh: { file: props.glb, node: watcher } }

squads:
  skitter: { units: { mite: 4..6 } }
  brood: { units: { mite: 7..10, brute: 0..1 } }
  stampede: { units: { brute: 2, mite: 2..4 } }
  fireteam: { units: { trooper: 3..4 } }
  column: { units: { trooper: 4..5, strider: 1 } }
  armour: { units: { strider: 2, trooper: 0..2 } }
  pilgrims: { units: { acolyte: 3..5 } }
  procession: { units: { acolyte: 5..7, watcher: 1 } }
  vigil: { units: { watcher: 1..2 } }

encounters:
  swarm-light: [skitter]
  swarm-heavy: [{ squad: brood, weight: 3 }, stampede]
  foundry-light: [fireteam]
  foundry-heavy: [fireteam, { squad: column, weight: 2 }, armour]
  choir-light: [{ squad: pilgrims, weight: 3 }, vigil]
  choir-heavy: [{ squad: procession, weight: 2 }, pilgrims, vigil]

# The swarm pours out of its holes, or digs a new one. The foundry builds slowly, and flies the rest in. The choir opens portals, and strikes early.
factions:
  swarm:
    budget: 1.1
    garrison: 2
    squads: { waves: swarm-heavy, patrols: swarm-light }
    arrival: { name: breach, warning: 3, fromSpawners: true }
  foundry:
    garrison: 1.5
    squads: { waves: foundry-heavy, patrols: foundry-light }
    arrival: { name: dropship, warning: 10 }
  choir:
    garrison: 1
    reserve: 30
    squads: { waves: choir-heavy, patrols: choir-light }
    arrival: { name: portal, warning: 5 }

spawners:
  hole: { encounters: swarm-light, count: 3..5, timing: { first: 4, wave: 25, unit: 0.8, cooldown: 10 } }
  factory: { encounters: foundry-light, count: 2..3, timing: { first: 15, wave: 40, unit: 4, cooldown: 20 } }
  portal: { encounters: choir-light, start: alarm, stop: [far, rest], range: 140, waves: 4, timing: { first: 2, wave: 30, unit: 0.3 } }

director:
  budget: 18
  difficulty: { by: difficulty, cases: { easy: 0.65, normal: 1, hard: 1.5 } }
  threat: { trooper: 1.5, brute: 5, strider: 6, watcher: 4 }
  pressure: { high: 15, build: 150, peak: 30..45, rest: 50..75 }
  reinforcements: { threat: 8, cooldown: 150 }
  cap: { by: difficulty, cases: { easy: 40, normal: 60, hard: 90 } }

weather:
  clear: { weight: 2, lasts: 240..480 }
  heat: { biomes: desert, sky: { cloud: 0, mie: 2, values: { shimmer: 1 } } }
  sandstorm: { biomes: desert, regions: lowland, lasts: 120..240, sky: { fog: 0.85, fogColor: '#c9975a', color: '#c9975a', mie: 9, stars: 0, values: { wind: 24 } } }
  blizzard: { biomes: snow, regions: highland, lasts: 120..240, sky: { fog: 0.9, fogColor: '#e8eef5', cloud: 1, stars: 0, values: { wind: 28 } } }
  fog: { regions: lowland, sky: { fog: 0.7, wetness: 0.4, stars: 0 } }
  rain: { biomes: jungle, sky: { color: '#7d8f96', cloud: 0.95, cloudColor: '#6d777d', fog: 0.3, wetness: 1, stars: 0, values: { wind: 8 } } }

skies:
  haze:
    day: { mie: 3, fog: 0.15, fogColor: '#ecd3a8', cloud: 0.05 }
    dusk: { color: '#e8743c', mie: 5, fog: 0.2, cloud: 0.05 }
    night: { color: '#161230', cloud: 0 }
  pale:
    day: { rayleigh: 0.7, fog: 0.12, cloud: 0.45 }
    dusk: { color: '#d9a0b4', fogColor: '#c9a8bd', cloud: 0.45 }
    night: { color: '#0a1a2e', values: { aurora: 1 } }
  humid:
    day: { mie: 2, fog: 0.2, fogColor: '#c5ddd2', cloud: 0.5, wetness: 0.3 }
    dusk: { color: '#e0a060', fog: 0.35, cloud: 0.5, wetness: 0.4 }
    night: { color: '#08181c', fog: 0.4, cloud: 0.4, wetness: 0.6, stars: 0.6 }

climate: { hour: 5..19, day: 10800 }
