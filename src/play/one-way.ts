import { flood } from '../core/flood.ts';
import { entryOf, memo } from '../core/memo.ts';
import type { Level } from '../model/level.ts';

const waysOf = memo(({ links, pieces }: Level) => {
  if (!links.some(({ oneWay }) => oneWay)) return undefined;
  const exits = pieces.map((): number[] => []);
  for (const { from, to, oneWay } of links) {
    exits[from].push(to);
    if (!oneWay) exits[to].push(from);
  }
  return { exits, reached: new Map<number, Set<number>>() };
});

export const hasOneWays = (level: Level) => waysOf(level) !== undefined;

/** False when one-way links keep a player in one piece from ever getting to another. */
export function leadsTo(level: Level, from?: number, to?: number): boolean {
  const ways = waysOf(level);
  if (!ways || from === undefined || to === undefined) return true;
  return entryOf(ways.reached, from, () => flood([from], (piece) => ways.exits[piece])).has(to);
}
