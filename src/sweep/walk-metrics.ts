import { distance } from '../core/geometry.ts';
import { sum } from '../core/maths.ts';
import { type Level, pickupsIn } from '../model/level.ts';
import { Inventory } from '../play/progress/inventory.ts';
import { exitsOf, listsBy, type Passage, passagesOf, soonest, wayTo } from '../play/progress/passages.ts';

/** The links of each piece, whichever way they lead. A cap closes a door and is no place to go, so it has none. */
export function linksByPiece({ pieces, links }: Level): Passage[][] {
  const passages = links.flatMap(({ from, to }, link) =>
    pieces[from].role === 'cap' || pieces[to].role === 'cap' ? [] : passagesOf({ from, to, link }),
  );
  return listsBy(pieces.length, passages, 'from');
}

/** How many links a player walks again, who makes for the goal when they can, and else for the nearest key or ability. */
function backtracking(level: Level): number {
  let keys = pickupsIn(level);
  if (!keys.length) return 0;
  const [exits, inventory, walked] = [exitsOf(level), new Inventory(level), new Set<number>()];
  const goal = level.path.at(-1)!;
  let again = 0;
  for (let here = level.path[0]; here !== goal;) {
    const arrivals = soonest(exits, [here], inventory.canOpen);
    const target = arrivals.has(goal)
      ? goal
      : [...arrivals.keys()].find((piece) => keys.some((key) => key.in === piece));
    if (target === undefined) break;
    for (const passage of wayTo(arrivals, target)) {
      // An earlier door of this way may have used the key up.
      if (!inventory.canOpen(passage)) break;
      inventory.open(passage);
      if (walked.has(passage.link!)) again++;
      walked.add(passage.link!);
      here = passage.to;
    }
    for (const key of keys) if (key.in === here) inventory.pickUp(key);
    keys = keys.filter((key) => key.in !== here);
  }
  return again;
}

function keyDistance({ actors, links }: Level, exits: Passage[][]): number | undefined {
  const distances = actors.flatMap(({ opens, in: home }) => {
    if (!opens || home === undefined) return [];
    const arrivals = soonest(exits, [home]);
    const ends = links.filter(({ lock }) => lock === opens).flatMap(({ from, to }) => [from, to]);
    if (!ends.length) return [];
    return Math.min(...ends.map((piece) => (arrivals.has(piece) ? wayTo(arrivals, piece).length : Infinity)));
  });
  return distances.length ? sum(distances) / distances.length : undefined;
}

/** What a level is like to walk. */
export function walkMetrics(level: Level, exits: Passage[][]) {
  const { links, path, start, goal } = level;
  const doorways = path.flatMap((piece, step) =>
    exits[piece]
      .filter(({ to }) => to === path[step + 1])
      .slice(0, 1)
      .map(({ link }) => links[link!].at),
  );
  const points = [start, ...doorways, goal].filter((point) => point !== undefined);
  const joined = [...soonest(exits, path.slice(0, 1)).keys()];
  return {
    pathLength: path.length,
    pathDistance: sum(points.slice(1).map((point, i) => distance(points[i], point))),
    loops: sum(joined.map((piece) => exits[piece].length)) / 2 - joined.length + 1,
    deadEnds: joined.filter((piece) => exits[piece].length === 1 && piece !== path[0] && piece !== path.at(-1)).length,
    backtracking: backtracking(level),
    keyDistance: keyDistance(level, exits),
  };
}
