import type { Level } from '../../model/level.ts';
import type { Gate } from './inventory.ts';

/** A way from one place to another, in that direction only. Within a piece it has no `link`. */
export interface Passage extends Gate {
  from: number;
  to: number;
  secret?: boolean;
}

/** A link's passages: one, or one each way. */
export const passagesOf = (link: Passage, oneWay?: boolean): Passage[] =>
  oneWay ? [link] : [link, { ...link, from: link.to, to: link.from }];

/** The passages from piece to piece. One that leads past a gate needs its ability. */
export function linkPassages({ links, gated = {} }: Level): Passage[] {
  const all: Passage[] = [];
  links.forEach(({ from, to, lock, oneWay, secret }, link) =>
    all.push(...passagesOf({ from, to, link, lock, secret }, oneWay)),
  );
  for (const [name, pieces] of Object.entries(gated)) {
    const behind = new Set(pieces);
    for (const passage of all)
      if (behind.has(passage.to) && !behind.has(passage.from)) (passage.needs ??= []).push(name);
  }
  return all;
}

/** For each place, the passages that lead `from` it, or `to` it. */
export function listsBy(count: number, passages: Passage[], end: 'from' | 'to'): Passage[][] {
  const lists = Array(count)
    .fill(0)
    .map((): Passage[] => []);
  for (const passage of passages) lists[passage[end]].push(passage);
  return lists;
}

export const exitsOf = (level: Level) => listsBy(level.pieces.length, linkPassages(level), 'from');

/** For each place that can be reached, nearest first, the passage by which it is reached soonest. */
export type Arrivals = Map<number, Passage | undefined>;

export function soonest(exits: Passage[][], starts: number[], passes = (_: Passage) => true): Arrivals {
  const found: Arrivals = new Map(starts.map((start) => [start, undefined]));
  for (const place of found.keys())
    for (const passage of exits[place]) if (!found.has(passage.to) && passes(passage)) found.set(passage.to, passage);
  return found;
}

/** The passages from a start to a place, in order. */
export function wayTo(arrivals: Arrivals, place: number): Passage[] {
  const way: Passage[] = [];
  for (let passage = arrivals.get(place); passage; passage = arrivals.get(passage.from)) way.push(passage);
  return way.reverse();
}
