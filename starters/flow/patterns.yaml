# Patterns to use and edit. Each replaces one link, whose two rooms it calls `in` and `out`.
# A link with `grow` may be replaced in turn, so patterns nest. `max: 0` switches one off.
format: 1
layout:
  kind: graph
  patterns:
    # One more room on the way. It makes up the size, and lengthens the ways of other patterns.
    step:
      weight: 2
      rooms: { room: { use: room } }
      links: [{ from: in, to: room, grow: any }, { from: room, to: out, grow: any }]

    # A dead end with a reward: the player chooses between hurrying on and looking round.
    side-room:
      max: 2
      rooms: { fork: { use: room }, nook: { use: small, spawn: { chest: 1 } } }
      links: [[in, fork], { from: fork, to: nook, grow: step }, { from: fork, to: out, grow: any }]

    # Two ways round that meet again. Either will do, and the other is a new way back.
    two-ways:
      rooms: { fork: { use: room }, left: { use: room }, right: { use: room }, join: { use: room } }
      links:
        - [in, fork]
        - { from: fork, to: left, grow: [step, side-room] }
        - { from: fork, to: right, grow: step }
        - [left, join]
        - [right, join]
        - { from: join, to: out, grow: any }

    # A dangerous short way beside a safe long one: the player pays in blood or in time.
    gauntlet:
      max: 1
      rooms:
        fork: { use: room }
        danger: { use: large, mood: danger, spawn: { guard: 4..5 } }
        near: { use: small }
        far: { use: small }
        join: { use: room }
      links:
        - [in, fork]
        - [fork, danger]
        - [danger, join]
        - [fork, near]
        - { from: near, to: far, grow: step }
        - [far, join]
        - { from: join, to: out, grow: any }

    # The player meets a door, fetches its key from a side way, and comes back.
    locked-door:
      max: 2
      rooms: { door: { use: room }, den: { use: small, spawn: { guard: 2 } } }
      links:
        - { from: in, to: door, grow: any }
        - { from: door, to: den, grow: [step, two-ways, gauntlet] }
        - { from: door, to: out, lock: iron }
      locks: { iron: { key: { in: den } } }

    # The key lies on a loop that lets the player out in front of its door, so they retrace no step.
    key-loop:
      max: 1
      rooms: { door: { use: room }, climb: { use: small }, top: { use: room, spawn: { guard: 2 } }, chute: { use: small } }
      links:
        - { from: in, to: door, grow: any }
        - [door, climb]
        - { from: climb, to: top, grow: [step, side-room] }
        - [top, chute]
        - { from: chute, to: door, oneWay: true }
        - { from: door, to: out, lock: brass }
      locks: { brass: { key: { in: top } } }

    # A long way round, and a hidden door that cuts it short for the player who tries the walls.
    hidden-shortcut:
      max: 1
      rooms: { before: { use: room }, first: { use: room }, second: { use: room }, after: { use: room } }
      links:
        - [in, before]
        - [before, first]
        - { from: first, to: second, grow: [step, side-room] }
        - [second, after]
        - { from: before, to: after, secret: true }
        - { from: after, to: out, grow: any }

    # A door that opens only from behind: after the long way, the player has a quick way home.
    back-door:
      max: 1
      rooms: { camp: { use: room }, first: { use: room }, second: { use: room }, bolt: { use: small } }
      links:
        - { from: in, to: camp, grow: any }
        - [camp, first]
        - { from: first, to: second, grow: [step, locked-door] }
        - [second, bolt]
        - { from: bolt, to: camp, oneWay: true }
        - [bolt, out]

    # A hall with two wings, to be cleared in any order. Each holds one of the two keys to the way on.
    hub:
      max: 1
      rooms:
        hall: { use: large }
        east: { use: small, spawn: { guard: 1..2 } }
        west: { use: small, spawn: { guard: 1..2 } }
        porch: { use: small }
      links:
        - { from: in, to: hall, grow: step }
        - { from: hall, to: east, grow: [step, side-room, two-ways] }
        - { from: hall, to: west, grow: [step, locked-door] }
        - { from: hall, to: porch, lock: sun }
        - { from: porch, to: out, lock: moon }
      locks: { sun: { key: { in: east } }, moon: { key: { in: west } } }

    # A drop that cannot be climbed again: what lies behind is lost, so the player looks before they leap.
    drop:
      max: 1
      rooms: { ledge: { use: small }, pit: { use: room, spawn: { guard: 1..3 } } }
      links:
        - { from: in, to: ledge, grow: any }
        - { from: ledge, to: pit, oneWay: true }
        - { from: pit, to: out, grow: any }

    # A locked treasury whose key turns up later: it pays the player who remembers, and goes back.
    vault:
      max: 1
      rooms: { gate: { use: room }, hoard: { use: small, spawn: { chest: 2 } }, later: { use: room } }
      links:
        - [in, gate]
        - { from: gate, to: hoard, lock: silver }
        - { from: gate, to: later, grow: [step, two-ways] }
        - { from: later, to: out, grow: any }
      locks: { silver: { key: { in: later } } }

    # A hidden room that nothing needs, for the curious.
    cache:
      max: 1
      rooms: { room: { use: room }, cache: { use: small, secret: true, spawn: { chest: 1 } } }
      links: [{ from: in, to: room, grow: any }, [room, cache], { from: room, to: out, grow: any }]

    # The goal is seen early and reached late: its door is in the next room, and its key a whole dungeon away.
    early-goal:
      max: 1
      rooms: { gate: { use: large }, depths: { use: room, spawn: { guard: 3 } } }
      links: [[in, gate], { from: gate, to: out, lock: gold }, { from: gate, to: depths, grow: any }]
      locks: { gold: { key: { in: depths } } }
