format: 1
layout:
  kind: graph
  patterns:
    # The great ideas. With a weight of 0 they grow only on the link that names them, so a temple has just one.

    # The way runs in one great ring, past the sun key, and drops the player back before the sanctum's door.
    great-ring:
      weight: 0
      rooms:
        court: { use: court }
        stair: { use: chamber, spawn: { scarab: 2..3 } }
        summit: { use: shrine, spawn: { golem: 1 } }
        chute: { use: chamber, spawn: { moth: 2 } }
      links:
        - { from: in, to: court, grow: step }
        - { from: court, to: stair, grow: step }
        - { from: stair, to: summit, grow: any }
        - { from: summit, to: chute, grow: any }
        - { from: chute, to: court, oneWay: true }
        - { from: court, to: out, lock: sun }
      locks: { sun: { key: { actor: sun-key, in: summit } } }

    # Three wings leave one court. Each holds the key to the next, and the last holds the sun key.
    three-wings:
      weight: 0
      rooms:
        court: { use: court }
        first: { use: chamber, spawn: { scarab: 3 } }
        second-gate: { use: chamber }
        second: { use: chamber, spawn: { serpent: 2 } }
        third-gate: { use: chamber }
        third: { use: shrine, spawn: { golem: 1..2 } }
      links:
        - [in, court]
        - { from: court, to: first, grow: any }
        - { from: court, to: second-gate, lock: second }
        - { from: second-gate, to: second, grow: any }
        - { from: court, to: third-gate, lock: third }
        - { from: third-gate, to: third, grow: any }
        - { from: court, to: out, lock: sun }
      locks:
        second: { key: { in: first } }
        third: { key: { in: second } }
        sun: { key: { actor: sun-key, in: third } }

    # The sanctum is in plain sight from the second room, and its key at the far end of everything.
    seen-early:
      weight: 0
      rooms:
        gate: { use: hall }
        midway: { use: room, spawn: { serpent: 2..3 } }
        depths: { use: shrine, spawn: { golem: 2 } }
      links:
        - [in, gate]
        - { from: gate, to: out, lock: sun }
        - { from: gate, to: midway, grow: any }
        - { from: midway, to: depths, grow: any }
      locks: { sun: { key: { actor: sun-key, in: depths } } }

    # Halfway the floor gives way. There is no way back, and the second half is a temple of its own.
    descent:
      weight: 0
      rooms:
        brink: { use: chamber, spawn: { heart: 1 } }
        pit: { use: trial, spawn: { serpent: 2..3 } }
        gate: { use: hall }
        crypt: { use: shrine, spawn: { golem: 1 } }
      links:
        - { from: in, to: brink, grow: any }
        - { from: brink, to: pit, oneWay: true }
        - { from: pit, to: gate, grow: any }
        - { from: gate, to: crypt, grow: any }
        - { from: gate, to: out, lock: sun }
      locks: { sun: { key: { actor: sun-key, in: crypt } } }

    # Two doors guard the sanctum, and their keys lie at the ends of two journeys, to be made in either order.
    two-pilgrimages:
      weight: 0
      rooms:
        court: { use: court }
        dawn: { use: shrine, spawn: { serpent: 2 } }
        dusk: { use: shrine, spawn: { golem: 1 } }
        vestry: { use: chamber, spawn: { heart: 1 } }
      links:
        - { from: in, to: court, grow: step }
        - { from: court, to: dawn, grow: any }
        - { from: court, to: dusk, grow: any }
        - { from: court, to: vestry, lock: dawn }
        - { from: vestry, to: out, lock: sun }
      locks: { dawn: { key: { in: dawn } }, sun: { key: { actor: sun-key, in: dusk } } }

    # The player passes a locked side door, finds its key beside the sanctum, and has to go back for the sun key.
    double-back:
      weight: 0
      rooms:
        fork: { use: hall }
        inner: { use: chamber, spawn: { moth: 2..3 } }
        reliquary: { use: shrine, spawn: { golem: 1 } }
        gate: { use: hall, spawn: { serpent: 2 } }
      links:
        - { from: in, to: fork, grow: step }
        - { from: fork, to: inner, lock: side }
        - { from: inner, to: reliquary, grow: any }
        - { from: fork, to: gate, grow: any }
        - { from: gate, to: out, lock: sun }
      locks: { side: { key: { in: gate } }, sun: { key: { actor: sun-key, in: reliquary } } }

    # The lesser ideas, which grow within those and within each other.

    step:
      rooms: { room: { use: room, spawn: { scarab: 0..2, moth: 0..2 } } }
      links: [{ from: in, to: room, grow: any }, { from: room, to: out, grow: any }]

    # A dead end with a reward.
    alcove:
      max: 2
      rooms: { fork: { use: room, spawn: { scarab: 1..2 } }, alcove: { use: chamber, spawn: { heart: 1, serpent: 1 } } }
      links: [{ from: in, to: fork, grow: any }, { from: fork, to: alcove, grow: step }, [fork, out]]

    # A wall that can be broken, with treasure behind it.
    false-wall:
      max: 1
      rooms: { room: { use: room, spawn: { moth: 1..2 } }, hoard: { use: shrine, secret: true, spawn: { chest: 1 } } }
      links: [[in, room], [room, hoard], { from: room, to: out, grow: any }]

    # A door, and its key down a side way.
    small-key:
      max: 2
      rooms: { door: { use: room }, den: { use: chamber, spawn: { serpent: 1..2 } } }
      links:
        - { from: in, to: door, grow: any }
        - { from: door, to: den, grow: [step, false-wall, two-ways] }
        - { from: door, to: out, lock: door }
      locks: { door: { key: { in: den } } }

    # Two ways round that meet again.
    two-ways:
      max: 1
      rooms:
        fork: { use: room }
        left: { use: chamber, spawn: { scarab: 2..3 } }
        right: { use: chamber, spawn: { moth: 2..3 } }
        join: { use: room }
      links:
        - [in, fork]
        - { from: fork, to: left, grow: [step, alcove] }
        - [fork, right]
        - [left, join]
        - [right, join]
        - { from: join, to: out, grow: any }

    # A short way through spikes and golems, beside a safe long one.
    trial:
      max: 1
      rooms:
        fork: { use: room }
        trial: { use: trial, spawn: { golem: 2, serpent: 1 } }
        near: { use: chamber }
        far: { use: chamber }
        join: { use: room }
      links: [[in, fork], [fork, trial], [trial, join], [fork, near], { from: near, to: far, grow: step }, [far, join], [join, out]]

    # A hidden door cuts a long way short.
    hidden-way:
      max: 1
      rooms:
        before: { use: room }
        first: { use: chamber, spawn: { serpent: 1..2 } }
        second: { use: chamber, spawn: { scarab: 2 } }
        after: { use: room }
      links:
        - { from: in, to: before, grow: any }
        - [before, first]
        - { from: first, to: second, grow: [step, alcove] }
        - [second, after]
        - { from: before, to: after, secret: true }
        - [after, out]

    # A locked treasury, whose key turns up further on.
    treasury:
      max: 1
      rooms:
        gate: { use: room }
        treasury: { use: shrine, spawn: { chest: 1 } }
        later: { use: chamber, spawn: { golem: 1 } }
      links:
        - [in, gate]
        - { from: gate, to: treasury, lock: treasury }
        - { from: gate, to: later, grow: step }
        - { from: later, to: out, grow: any }
      locks: { treasury: { key: { in: later } } }
