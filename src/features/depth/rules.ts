import { lerp, sum } from '../../core/maths.ts';
import { memo } from '../../core/memo.ts';
import type { Level } from '../../model/level.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';

export const depthModuleKeys = { depth: ['**.byDepth'] };

/** A number that may change from the start to the goal. */
export type Graded = number | { byDepth: number[] };

export function lineAt(line: number[], depth: number): number {
  const along = depth * (line.length - 1);
  const before = Math.min(Math.floor(along), line.length - 2);
  return lerp(line[before], line[before + 1], along - before);
}

/** What stands for a value where there is no path: its mean from start to goal. */
export function meanOf(value: Graded): number {
  if (typeof value === 'number') return value;
  const line = value.byDepth;
  return (sum(line) - (line[0] + line.at(-1)!) / 2) / (line.length - 1);
}

/** A piece as a plan has it: `weight` is a number, which all that counts can use. */
export function withMeanWeight(piece: Piece): Piece {
  const written = piece.weight as Graded;
  if (typeof written === 'number') return piece;
  const weight = meanOf(written);
  return { ...piece, weight, weightByDepth: weight ? written.byDepth : undefined };
}

/** The depth of each place. Off the path it is that of the nearest on it; a corridor adds no distance. */
export function depthsAlong<Place>(
  path: Place[],
  nextTo: (place: Place) => Place[],
  isCorridor = (_: Place) => false,
): Map<Place, number> {
  const depths = new Map(path.map((place, step) => [place, step / (path.length - 1 || 1)]));
  const spread = (from: Place, depth: number) => {
    for (const next of nextTo(from)) {
      if (depths.has(next)) continue;
      depths.set(next, depth);
      if (isCorridor(next)) spread(next, depth);
    }
  };
  for (const [place, depth] of depths) spread(place, depth);
  return depths;
}

const depthsOf = /* @__PURE__ */ memo(({ pieces, links, path }: Level) => {
  const exits = pieces.map((): number[] => []);
  for (const { from, to, oneWay } of links) {
    exits[from].push(to);
    // All of a loop has the depth at which it leaves.
    if (!oneWay && pieces[from].role !== 'loop') exits[to].push(from);
  }
  const isCorridor = (piece: number) => pieces[piece].role === 'corridor';
  const rooms = path.filter((piece) => !isCorridor(piece));
  return depthsAlong(links.length || rooms.length === 1 ? rooms : [], (piece) => exits[piece], isCorridor);
});

/** From 0 at the start to 1 at the goal. Undefined for a piece that no link leads to. */
function depthOf(level: Level, piece: number): number | undefined {
  const { parent } = level.pieces[piece];
  return parent === undefined ? depthsOf(level).get(piece) : depthOf(level, parent);
}

/** A value as it is in one piece of a level. */
export function gradedIn(level: Level, piece: number, value: Graded): number {
  const depth = typeof value === 'number' ? undefined : depthOf(level, piece);
  return depth === undefined ? meanOf(value) : lineAt((value as { byDepth: number[] }).byDepth, depth);
}

/** The same for stages, which reach it through the plan so that only games with `byDepth` ship it. */
export const valueIn = ({ modules }: Plan, level: Level, piece: number, value: Graded): number =>
  typeof value === 'number' ? value : (modules!.depth as { gradedIn: typeof gradedIn }).gradedIn(level, piece, value);

/** Pieces that share a value, with that value: all together, or each alone if it changes with depth. */
export const groupsAt = (plan: Plan, level: Level, pieces: number[], value: Graded): [number[], number][] =>
  typeof value === 'number' ? [[pieces, value]] : pieces.map((piece) => [[piece], valueIn(plan, level, piece, value)]);
