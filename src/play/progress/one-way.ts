import { entryOf, memo } from '../../core/memo.ts';
import type { Level } from '../../model/level.ts';
import { type Arrivals, exitsOf, soonest } from './passages.ts';

const waysOf = memo((level: Level) =>
  level.links.some(({ oneWay }) => oneWay)
    ? { exits: exitsOf(level), reached: new Map<number, Arrivals>() }
    : undefined,
);

export const hasOneWays = (level: Level) => waysOf(level) !== undefined;

/** False when one-way links keep a player in one piece from ever getting to another. */
export function leadsTo(level: Level, from?: number, to?: number): boolean {
  const ways = waysOf(level);
  if (!ways || from === undefined || to === undefined) return true;
  return entryOf(ways.reached, from, () => soonest(ways.exits, [from])).has(to);
}
