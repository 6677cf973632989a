import { flood } from '../core/flood.ts';
import { entryOf } from '../core/memo.ts';
import type { Link } from '../model/level.ts';
import type { Placed, Scene } from './scene.ts';

/** Pieces between which the player walks back and forth as they like. */
interface Hall {
  number: number;
  first: Placed;
  keys: Key[];
  exits: { link: Link; bit: bigint; to: Hall }[];
}

/** What the player has done is one number, with a bit for each key taken and each door that has used one up. */
interface Key {
  bit: bigint;
  opens: string;
}

export interface Maze {
  hallOf: Map<Placed, Hall>;
  start: Hall;
  goal: Hall;
  /** By lock, the bits of its keys and of its doors. */
  locks: Map<string, { keys: bigint[]; doors: bigint[] }>;
  hasDrops: boolean;
}

export function mazeOf({ level, laidOut, all, path }: Scene, usedUp: string[]): Maze {
  const hasDrops = level.links.some((link) => link.oneWay);
  const keys = level.actors.filter(({ opens }) => opens !== undefined);
  // Where a move cannot be taken back, it matters whether the way led through the key's own piece.
  const apart = new Set(hasDrops ? keys.map((key) => all[key.in!].host) : []);
  const isPlain = (link: Link) => link.lock === undefined && !link.oneWay && !link.secret;
  const hallOf = new Map<Placed, Hall>();
  for (const first of laidOut) {
    if (hallOf.has(first)) continue;
    const hall: Hall = { number: first.index, first, keys: [], exits: [] };
    const next = (placed: Placed) =>
      placed.ends.filter(({ link, to }) => isPlain(link) && !apart.has(to) && !apart.has(placed));
    for (const placed of flood([first], (each) => next(each).map(({ to }) => to))) hallOf.set(placed, hall);
  }
  let bits = 0n;
  const locks: Maze['locks'] = new Map();
  const newBit = (lock: string, list: 'keys' | 'doors') => {
    entryOf(locks, lock, () => ({ keys: [], doors: [] }))[list].push(1n << bits);
    return 1n << bits++;
  };
  for (const key of keys)
    hallOf.get(all[key.in!].host)!.keys.push({ bit: newBit(key.opens!, 'keys'), opens: key.opens! });
  for (const link of level.links) {
    const [from, to] = [hallOf.get(all[link.from])!, hallOf.get(all[link.to])!];
    const bit = usedUp.includes(link.lock!) ? newBit(link.lock!, 'doors') : 0n;
    if (from === to && !bit) continue;
    from.exits.push({ link, bit, to });
    if (!link.oneWay) to.exits.push({ link, bit, to: from });
  }
  return { hallOf, start: hallOf.get(path[0])!, goal: hallOf.get(path.at(-1)!)!, locks, hasDrops };
}

interface State {
  hall: Hall;
  done: bigint;
  before: State[];
}

const MOST_STATES = 300_000;

/** Entering a piece takes its keys. Undefined if there are too many states to look at. */
export function playEveryOrder({ hallOf, start, goal, locks, hasDrops }: Maze, secrets: boolean) {
  const take = (done: bigint, { keys }: Hall) => keys.reduce((all, { bit }) => all | bit, done);
  const count = (done: bigint, bits: bigint[]) => bits.filter((bit) => done & bit).length;
  const canPass = (done: bigint, { link, bit }: Hall['exits'][number]) => {
    if (link.secret && !secrets) return false;
    const lock = locks.get(link.lock!);
    return !lock || (done & bit) > 0n || count(done, lock.keys) > count(done, lock.doors);
  };
  const seen = new Set<Hall>();
  const states = new Map<string, State>();
  const winning: State[] = [];
  const enter = (hall: Hall, done: bigint, before?: State) => {
    const state = entryOf(states, `${hall.number} ${done.toString(32)}`, () => ({ hall, done, before: [] }));
    if (before) state.before.push(before);
  };
  /** With no way to fall, the player loses nothing by first going everywhere that costs no key. */
  const roam = (state: State) => {
    const halls = new Set([start]);
    let { done } = state;
    for (let size = 0; size < halls.size;) {
      size = halls.size;
      for (const hall of halls) {
        done = take(done, hall);
        for (const exit of hall.exits) if ((!exit.bit || done & exit.bit) && canPass(done, exit)) halls.add(exit.to);
      }
    }
    return { halls, done };
  };

  enter(start, take(0n, start));
  for (const state of states.values()) {
    const { halls, done } = hasDrops ? { halls: new Set([state.hall]), done: state.done } : roam(state);
    if (states.size > MOST_STATES) return undefined;
    if (halls.has(goal)) winning.push(state);
    for (const hall of halls) {
      seen.add(hall);
      for (const exit of hall.exits) {
        if (!canPass(done, exit)) continue;
        if (hasDrops) enter(exit.to, take(done | exit.bit, exit.to), state);
        else if (exit.bit & ~done) enter(start, done | exit.bit, state);
      }
    }
  }
  const safe = flood(winning, ({ before }) => before);
  return {
    seen: (placed: Placed) => seen.has(hallOf.get(placed)!),
    stranded: [...states.values()].findLast((state) => !safe.has(state))?.hall.first,
  };
}
