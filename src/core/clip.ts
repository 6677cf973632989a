// Boolean operations on polygons, in whole numbers so that every engine agrees.
import { booleanOp, ClipType, FillRule, trimCollinear } from 'clipper2-ts';
import { boundsAround, inPolygon, type Polygon, rectangle, signedArea } from './geometry.ts';

/** Rings that do not cross. Those around solid run clockwise on the page, and those around holes the other way. */
export type Rings = Polygon[];

const STEPS_A_CELL = 10_000;

function operate(type: ClipType, subject: Polygon[], clip: Polygon[], rule = FillRule.NonZero): Rings {
  const whole = (rings: Polygon[]) =>
    rings.map((ring) => ring.map(([x, y]) => ({ x: Math.round(x * STEPS_A_CELL), y: Math.round(y * STEPS_A_CELL) })));
  return booleanOp(type, whole(subject), whole(clip), rule)
    .map((ring): Polygon => trimCollinear(ring).map(({ x, y }) => [x / STEPS_A_CELL + 0, y / STEPS_A_CELL + 0]))
    .filter((ring) => ring.length > 2);
}

/** What these rings fill, by either of SVG's rules. */
export const filled = (rings: Polygon[], rule: 'nonzero' | 'evenodd' = 'nonzero') =>
  operate(ClipType.Union, rings, [], rule === 'evenodd' ? FillRule.EvenOdd : FillRule.NonZero);

export const within = (region: Rings, bounds: Rings) => operate(ClipType.Intersection, region, bounds);
export const without = (region: Rings, cut: Rings) => operate(ClipType.Difference, region, cut);

/** A rectangle for each run of the characters that `pattern`, a global one, matches. Like rows share theirs, since each cut costs. */
export const cellRectangles = (rows: string[], pattern: RegExp) =>
  rows.flatMap((row, top) => {
    if (row === rows[top - 1]) return [];
    let bottom = top + 1;
    while (rows[bottom] === row) bottom++;
    return [...row.matchAll(pattern)].map(({ index, 0: run }) => rectangle(index, top, index + run.length, bottom));
  });

/** Each outer ring, followed by its holes. */
export function islandsOf(region: Rings): Rings[] {
  const outers = region.filter((ring) => signedArea(ring) > 0).sort((a, b) => signedArea(a) - signedArea(b));
  const islands = outers.map((outer) => [outer]);
  for (const hole of region.filter((ring) => signedArea(ring) < 0)) {
    // A hole may touch its outer ring at a corner, but not along an edge.
    const [x, y] = [0, 1].map((axis) => (hole[0][axis] + hole[1][axis]) / 2);
    islands.find(([outer]) => inPolygon(x, y, outer))?.push(hole);
  }
  return islands;
}

/** The same area as polygons without holes: what has a hole is cut in two through it. */
export function withoutHoles(region: Rings): Polygon[] {
  return islandsOf(region).flatMap((island) => {
    if (island.length === 1) return island;
    const [{ min, max }, hole] = [boundsAround(island[0]), boundsAround(island[island.length >> 1])];
    if (hole.max[0] - hole.min[0] < 4 / STEPS_A_CELL) return withoutHoles(island.toSpliced(island.length >> 1, 1));
    const left = [rectangle(min[0] - 1, min[1] - 1, (hole.min[0] + hole.max[0]) / 2, max[1] + 1)];
    return [within(island, left), without(island, left)].flatMap(withoutHoles);
  });
}
