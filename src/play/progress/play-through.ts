import { entryOf } from '../../core/memo.ts';
import { Inventory } from './inventory.ts';
import type { Maze } from './maze.ts';
import type { Passage } from './passages.ts';

/** In place of a zone: the key lies in the very piece where the player starts, so they cannot miss it. */
export const IN_HAND = -1;

export interface Key {
  lock: string;
  zone: number;
}

export interface PlayOutcome {
  seen: Set<number>;
  /** The locked links that are ever passed. */
  opened: Set<number | undefined>;
  /** Zones in which the player can be with the goal out of reach. */
  stranded: Set<number>;
  /** There were too many orders to play them all. */
  gaveUp: boolean;
}

interface State {
  zone: number;
  /** Indexes of keys taken, and of links that have used a key up. */
  taken: number[];
  spent: number[];
  before: State[];
}

/** Enough for 14 doors that use up keys and can be opened in any order. Each further door doubles the states. */
const MOST_STATES = 20_000;

const adding = (list: number[], value: number) => [...list, value].sort((a, b) => a - b);

function byZone(keys: Key[]): Map<number, number[]> {
  const lists = new Map<number, number[]>();
  keys.forEach(({ zone }, index) => entryOf(lists, zone, () => []).push(index));
  return lists;
}

/** The zones that the player gets to at no cost, taking every key, as if no move were for good. */
export function roam(maze: Maze, keys: Key[], inventory: Inventory, secrets: boolean): Set<number> {
  const keysIn = byZone(keys);
  const waiting = new Map<string | undefined, Passage[]>();
  const zones = new Set([IN_HAND, maze.start]);
  const tryExit = (exit: Passage) => {
    if (exit.secret && !secrets) return;
    if (inventory.isOpen(exit)) zones.add(exit.to);
    else entryOf(waiting, inventory.lacks(exit) ?? exit.lock, () => []).push(exit);
  };
  for (const zone of zones) {
    for (const { lock } of keysIn.get(zone)?.map((index) => keys[index]) ?? []) {
      inventory.take(lock);
      waiting.get(lock)?.splice(0).forEach(tryExit);
    }
    maze.exits[zone]?.forEach(tryExit);
  }
  zones.delete(IN_HAND);
  return zones;
}

/**
 * Plays every order of moves. The player may walk past a key, and may spend one on any door that it fits. Where there is
 * nowhere to fall, only the spending can be regretted, so the rest is done at once.
 */
export function play(maze: Maze, keys: Key[], secrets: boolean): PlayOutcome {
  const { exits, start, goals, rules, hasDrops } = maze;
  const outcome: PlayOutcome = { seen: new Set(), opened: new Set(), stranded: new Set(), gaveUp: false };
  const keysIn = byZone(keys);
  const gates = new Map<number, Passage>();
  const states = new Map<string, State>();
  const enter = (zone: number, taken: number[], spent: number[], before?: State) => {
    const state = entryOf(states, `${zone} ${taken} ${spent}`, () => ({ zone, taken, spent, before: [] }));
    if (before) state.before.push(before);
  };
  const winning = new Set<State>();

  enter(start, [], []);
  for (const state of states.values()) {
    if (states.size > MOST_STATES) return { ...outcome, gaveUp: true };
    const { zone, taken, spent } = state;
    const inventory = new Inventory(rules);
    for (const link of spent) inventory.open(gates.get(link)!);
    if (hasDrops) {
      for (const key of [...(keysIn.get(IN_HAND) ?? []), ...taken]) inventory.take(keys[key].lock);
      for (const key of keysIn.get(zone) ?? []) if (!taken.includes(key)) enter(zone, adding(taken, key), spent, state);
    }
    for (const here of hasDrops ? [zone] : roam(maze, keys, inventory, secrets)) {
      outcome.seen.add(here);
      if (goals.has(here)) winning.add(state);
      for (const exit of exits[here]) {
        if ((exit.secret && !secrets) || !inventory.canOpen(exit)) continue;
        if (exit.lock) outcome.opened.add(exit.link);
        if (!inventory.isOpen(exit)) {
          gates.set(exit.link!, exit);
          enter(hasDrops ? exit.to : start, taken, adding(spent, exit.link!), state);
        } else if (hasDrops) enter(exit.to, taken, spent, state);
      }
    }
  }
  for (const state of winning) for (const before of state.before) winning.add(before);
  for (const state of states.values()) if (!winning.has(state)) outcome.stranded.add(state.zone);
  return outcome;
}
