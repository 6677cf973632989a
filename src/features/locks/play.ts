import { entryOf } from '../../core/memo.ts';
import type { Maze, Passage } from './maze.ts';

/** In place of a zone: the key lies in the very piece where the player starts, so they cannot miss it. */
export const IN_HAND = -1;

export interface Key {
  lock: string;
  zone: number;
}

export interface Outcome {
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

const MOST_STATES = 20_000;

const adding = (list: number[], value: number) => [...list, value].sort((a, b) => a - b);

function byZone(keys: Key[]): Map<number, number[]> {
  const lists = new Map<number, number[]>();
  keys.forEach(({ zone }, index) => entryOf(lists, zone, () => []).push(index));
  return lists;
}

/** Goes everywhere that `isOpen` lets it, taking every key, as if no move were for good. `held` counts them by lock. */
export function roam(maze: Maze, keys: Key[], isOpen: (exit: Passage, held: number) => boolean) {
  const keysIn = byZone(keys);
  const held = new Map<string | undefined, number>();
  const waiting = new Map<string | undefined, Passage[]>();
  const zones = new Set([IN_HAND, maze.start]);
  const tryExit = (exit: Passage) => {
    if (isOpen(exit, held.get(exit.lock) ?? 0)) zones.add(exit.to);
    else entryOf(waiting, exit.lock, () => []).push(exit);
  };
  for (const zone of zones) {
    for (const { lock } of keysIn.get(zone)?.map((index) => keys[index]) ?? []) {
      held.set(lock, (held.get(lock) ?? 0) + 1);
      waiting.get(lock)?.splice(0).forEach(tryExit);
    }
    maze.exits[zone]?.forEach(tryExit);
  }
  zones.delete(IN_HAND);
  return { zones, held };
}

/**
 * Plays every order of moves. The player may walk past a key, and may spend one on any door that it fits. Where there is
 * nowhere to fall, only the spending can be regretted, so the rest is done at once.
 */
export function play(maze: Maze, keys: Key[], secrets: boolean): Outcome {
  const { exits, start, goals, usedUp, hasDrops } = maze;
  const outcome: Outcome = { seen: new Set(), opened: new Set(), stranded: new Set(), gaveUp: false };
  const keysIn = byZone(keys);
  const lockOf = new Map<number, string>();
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
    const costs = ({ lock, link }: Passage) => usedUp.has(lock!) && !spent.includes(link!);
    const canPass = (exit: Passage, held: number) =>
      (secrets || !exit.secret) &&
      (!exit.lock || held > (costs(exit) ? spent.filter((link) => lockOf.get(link) === exit.lock).length : 0));
    const free = hasDrops ? undefined : roam(maze, keys, (exit, held) => !costs(exit) && canPass(exit, held));
    const inHand = free ? [] : [...(keysIn.get(IN_HAND) ?? []), ...taken];
    const held = (lock?: string) => free?.held.get(lock) ?? inHand.filter((key) => keys[key].lock === lock).length;

    for (const key of (hasDrops && keysIn.get(zone)) || [])
      if (!taken.includes(key)) enter(zone, adding(taken, key), spent, state);
    for (const here of free?.zones ?? [zone]) {
      outcome.seen.add(here);
      if (goals.has(here)) winning.add(state);
      for (const exit of exits[here]) {
        if (!canPass(exit, held(exit.lock))) continue;
        if (exit.lock) outcome.opened.add(exit.link);
        if (costs(exit)) lockOf.set(exit.link!, exit.lock!);
        if (hasDrops || costs(exit))
          enter(hasDrops ? exit.to : start, taken, costs(exit) ? adding(spent, exit.link!) : spent, state);
      }
    }
  }
  for (const state of winning) for (const before of state.before) winning.add(before);
  for (const state of states.values()) if (!winning.has(state)) outcome.stranded.add(state.zone);
  return outcome;
}
