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
        stair: { use: chamber }
        summit: { use: shrine, spawn: { golem: 1 } }
        chute: { use: chamber }
      links:
        - { from: in, to: court, grow: step }
        - { from: court, to: stair, grow: step }
        - { from: stair, to: summit, grow: any }
        - { from: summit, to: chute, grow: any }
        - { from: chute, to: court, oneWay: true, corridors: &causeway { use: causeway, pieces: 0..2 } }
        - { from: court, to: out, lock: sun, leads: north }
      locks: { sun: { key: { actor: sun-key, in: summit } } }

    # Three wings leave one court. Each holds the key to the next, and the last holds the sun key.
    three-wings:
      weight: 0
      rooms:
        court: { use: court }
        first: { use: chamber }
        second-gate: { use: chamber }
        second: { use: chamber }
        third-gate: { use: chamber }
        third: { use: shrine, spawn: { golem: 1..2 } }
      links:
        - { from: in, to: court, corridors: { use: causeway } }
        - { from: court, to: first, grow: any }
        - { from: court, to: second-gate, lock: second }
        - { from: second-gate, to: second, grow: any }
        - { from: court, to: third-gate, lock: third }
        - { from: third-gate, to: third, grow: any }
        - { from: court, to: out, lock: sun, leads: north }
      locks:
        second: { key: { in: first } }
        third: { key: { in: second } }
        sun: { key: { actor: sun-key, in: third } }

    # The sanctum is in plain sight from the second room, and its key at the far end of everything.
    seen-early:
      weight: 0
      rooms:
        gate: { use: hall }
        midway: { use: room }
        depths: { use: shrine, spawn: { golem: 2 } }
      links:
        - { from: in, to: gate, corridors: { use: causeway } }
        - { from: gate, to: out, lock: sun, leads: north }
        - { from: gate, to: midway, grow: any }
        - { from: midway, to: depths, grow: any }
      locks: { sun: { key: { actor: sun-key, in: depths } } }

    # Halfway the floor gives way. There is no way back, and the second half is a temple of its own.
    descent:
      weight: 0
      rooms:
        brink: { use: chamber, spawn: { heart: 1 } }
        pit: { use: trial, threat: 7 }
        gate: { use: hall }
        crypt: { use: shrine, spawn: { golem: 1 } }
      links:
        - { from: in, to: brink, grow: any }
        - { from: brink, to: pit, oneWay: true, leads: south }
        - { from: pit, to: gate, grow: any }
        - { from: gate, to: crypt, grow: any }
        - { from: gate, to: out, lock: sun, leads: north }
      locks: { sun: { key: { actor: sun-key, in: crypt } } }

    # Two doors guard the sanctum, and their keys lie at the ends of two journeys, to be made in either order.
    two-pilgrimages:
      weight: 0
      rooms:
        court: { use: court }
        dawn: { use: shrine }
        dusk: { use: shrine, spawn: { golem: 1 } }
        vestry: { use: chamber, threat: 0, spawn: { heart: 1 } }
      links:
        - { from: in, to: court, grow: step }
        - { from: court, to: dawn, grow: any }
        - { from: court, to: dusk, grow: any }
        - { from: court, to: vestry, lock: dawn }
        - { from: vestry, to: out, lock: sun, leads: north }
      locks: { dawn: { key: { in: dawn } }, sun: { key: { actor: sun-key, in: dusk } } }

    # The player passes a locked side door, finds its key beside the sanctum, and has to go back for the sun key.
    double-back:
      weight: 0
      rooms:
        fork: { use: hall }
        inner: { use: chamber }
        reliquary: { use: shrine, spawn: { golem: 1 } }
        gate: { use: hall }
      links:
        - { from: in, to: fork, grow: step }
        - { from: fork, to: inner, lock: side }
        - { from: inner, to: reliquary, grow: any }
        - { from: fork, to: gate, grow: any }
        - { from: gate, to: out, lock: sun, leads: north }
      locks: { side: { key: { in: gate } }, sun: { key: { actor: sun-key, in: reliquary } } }

    # The lesser ideas, which grow within those and within each other.

    step:
      rooms: { room: { use: room } }
      links: [{ from: in, to: room, grow: any }, { from: room, to: out, grow: any }]

    # A dead end with a reward.
    alcove:
      max: 2
      rooms: { fork: { use: room }, alcove: { use: chamber, spawn: { heart: 1 } } }
      links: [{ from: in, to: fork, grow: any }, { from: fork, to: alcove, grow: step }, [fork, out]]

    # A wall that can be broken, with treasure behind it.
    false-wall:
      max: 1
      rooms: { room: { use: room }, hoard: { use: shrine, secret: true, threat: 0, spawn: { chest: 1 } } }
      links: [[in, room], [room, hoard], { from: room, to: out, grow: any }]

    # A door, and its key down a side way.
    small-key:
      max: 2
      rooms: { door: { use: room }, den: { use: chamber } }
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
        left: { use: chamber }
        right: { use: chamber }
        join: { use: room }
      links:
        - [in, fork]
        - { from: fork, to: left, grow: [step, alcove] }
        - [fork, right]
        - [left, join]
        - { from: right, to: join, corridors: *causeway }
        - { from: join, to: out, grow: any }

    # A short way through spikes and golems, beside a safe long one.
    trial:
      max: 1
      rooms:
        fork: { use: room }
        trial: { use: trial, threat: 10 }
        near: { use: chamber, threat: 0 }
        far: { use: chamber, threat: 0 }
        join: { use: room }
      links:
        - [in, fork]
        - [fork, trial]
        - [trial, join]
        - [fork, near]
        - { from: near, to: far, grow: step }
        - { from: far, to: join, corridors: *causeway }
        - [join, out]

    # A hidden door cuts a long way short.
    hidden-way:
      max: 1
      rooms:
        before: { use: room }
        first: { use: chamber }
        second: { use: chamber }
        after: { use: room }
      links:
        - { from: in, to: before, grow: any }
        - [before, first]
        - { from: first, to: second, grow: [step, alcove] }
        - { from: second, to: after, corridors: *causeway }
        - { from: before, to: after, secret: true }
        - [after, out]

    # A locked treasury, whose key turns up further on.
    treasury:
      max: 1
      rooms:
        gate: { use: room }
        treasury: { use: shrine, threat: 0, spawn: { chest: 1 } }
        later: { use: chamber, spawn: { golem: 1 } }
      links:
        - [in, gate]
        - { from: gate, to: treasury, lock: treasury }
        - { from: gate, to: later, grow: step }
        - { from: later, to: out, grow: any }
      locks: { treasury: { key: { in: later } } }
