import { distance } from '../core/geometry.ts';
import { sum } from '../core/maths.ts';
import type { Level, Link } from '../model/level.ts';

export interface Exit {
  link: Link;
  to: number;
}

/** The links of each piece. A cap closes a door and is no place to go, so it has none. */
export function exitsOf({ pieces, links }: Level): Exit[][] {
  const exits = pieces.map((): Exit[] => []);
  for (const link of links) {
    if (pieces[link.from].role === 'cap' || pieces[link.to].role === 'cap') continue;
    exits[link.from].push({ link, to: link.to });
    exits[link.to].push({ link, to: link.from });
  }
  return exits;
}

interface Arrival {
  steps: number;
  /** The piece that the search began at. */
  root: number;
  from?: number;
  link?: Link;
}

/** Every piece that can be reached, nearest first. */
export function reach(exits: Exit[][], roots: number[], passes: (link: Link, from: number) => boolean = () => true) {
  const arrivals = new Map<number, Arrival>(roots.map((root) => [root, { steps: 0, root }]));
  for (const [from, { steps, root }] of arrivals) {
    for (const { link, to } of exits[from])
      if (!arrivals.has(to) && passes(link, from)) arrivals.set(to, { steps: steps + 1, root, from, link });
  }
  return arrivals;
}

function backtracking({ actors, path, usedUp = [] }: Level, exits: Exit[][]): number {
  const [held, walked] = [new Map<string, number>(), new Set<Link>()];
  let keys = actors.filter(({ opens }) => opens);
  if (!keys.length) return 0;
  const goal = path.at(-1)!;
  let [here, again] = [path[0], 0];
  const passes = (link: Link, from: number) =>
    (!link.oneWay || link.from === from) && (!link.lock || walked.has(link) || held.get(link.lock)! > 0);
  for (;;) {
    const arrivals = reach(exits, [here], passes);
    const target = arrivals.has(goal)
      ? goal
      : [...arrivals.keys()].find((piece) => keys.some((key) => key.in === piece));
    if (target === undefined) return again;
    for (let { link, from } = arrivals.get(target)!; link; { link, from } = arrivals.get(from!)!) {
      if (walked.has(link)) again++;
      else if (link.lock && usedUp.includes(link.lock)) held.set(link.lock, held.get(link.lock)! - 1);
      walked.add(link);
    }
    if (target === goal) return again;
    for (const { opens } of keys.filter((key) => key.in === target)) held.set(opens!, (held.get(opens!) ?? 0) + 1);
    [here, keys] = [target, keys.filter((key) => key.in !== target)];
  }
}

function keyDistance({ actors, links }: Level, exits: Exit[][]): number | undefined {
  const distances = actors.flatMap(({ opens, in: home }) => {
    if (!opens || home === undefined) return [];
    const arrivals = reach(exits, [home]);
    const ends = links.filter(({ lock }) => lock === opens).flatMap(({ from, to }) => [from, to]);
    return Math.min(...ends.map((piece) => arrivals.get(piece)?.steps ?? Infinity));
  });
  return distances.length ? sum(distances) / distances.length : undefined;
}

/** What a level is like to walk. */
export function walkMetrics(level: Level, exits: Exit[][]) {
  const { path, start, goal } = level;
  const doorways = path.flatMap((piece, step) =>
    exits[piece]
      .filter(({ to }) => to === path[step + 1])
      .slice(0, 1)
      .map(({ link }) => link.at),
  );
  const points = [start, ...doorways, goal].filter((point) => point !== undefined);
  const joined = [...reach(exits, path.slice(0, 1)).keys()];
  return {
    pathLength: path.length,
    pathDistance: sum(points.slice(1).map((point, i) => distance(points[i], point))),
    loops: sum(joined.map((piece) => exits[piece].length)) / 2 - joined.length + 1,
    deadEnds: joined.filter((piece) => exits[piece].length === 1 && piece !== path[0] && piece !== path.at(-1)).length,
    backtracking: backtracking(level, exits),
    keyDistance: keyDistance(level, exits),
  };
}
