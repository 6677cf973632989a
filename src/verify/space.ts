import { type Bounds, boundsAround, placePoint, type Vec } from '../core/geometry.ts';
import { sum } from '../core/maths.ts';
import { entryOf, memo } from '../core/memo.ts';
import { counted } from '../core/words.ts';
import { regionOf } from '../model/region.ts';
import { boxCorners, doorCells, GLYPHS, type Shape } from '../model/shape.ts';
import { fault, type Faults } from './check.ts';
import { drawnPoint, placedGlyphAt, near, type Placed, type Scene, SLACK, titleOf } from './scene.ts';

const cornersOf = memo((shape: Shape) => shape.boxes?.map(boxCorners) ?? [[[0, 0, 0], shape.size] as Vec[]]);

const placedBoxes = (placed: Placed) =>
  cornersOf(placed.source.shape).map((corners) => corners.map((corner) => placePoint(placed, corner)));

const allCornersOf = memo((shape: Shape) => cornersOf(shape).flat());

export const placedBounds = (placed: Placed) =>
  (placed.bounds ??= boundsAround(allCornersOf(placed.source.shape).map((corner) => placePoint(placed, corner))));

/** Each piece is turned, mirrored and used no more than it allows. */
export function* checkPieceLimits({ plan, level, all, laidOut }: Scene): Faults {
  for (const placed of laidOut) {
    const { source, turn, mirror, at } = placed;
    if (turn < 0 || turn >= 360 || (source.turn !== 'free' && turn % (source.turn ? 90 : 360)))
      yield fault('wrong-turn', `${titleOf(placed)} may not turn by ${turn}`, source, 'turn');
    if (mirror && !source.mirror) yield fault('wrong-turn', `${titleOf(placed)} may not be mirrored`, source);
    if (source.shape.cells && !regionOf(plan).land && !(Number.isInteger(at[0]) && Number.isInteger(at[1])))
      yield fault('off-grid', `${titleOf(placed)} is off the cell grid`);
  }
  const counts = new Map<string, number>();
  for (const { piece, index } of all) if (!level.pieces[index].inner) counts.set(piece, (counts.get(piece) ?? 0) + 1);
  for (const piece of plan.pieces) {
    const { id, min, max = Infinity } = piece;
    const count = counts.get(id) ?? 0;
    const [key, limit] = count < min ? ['min', min] : ['max', max];
    if (count < min || count > max) {
      const message = `\`${id}\` is used ${counted(count, 'time')}, and its \`${key}\` is ${limit}`;
      yield fault('wrong-count', message, piece, key);
    }
  }
}

const doorwaysOf = memo((_: Shape) => new Map<number, Set<string>>());

/** A doorway runs through the whole of a shared wall. */
const doorCellsOf = (shape: Shape, depth: number) =>
  entryOf(doorwaysOf(shape), depth, () => {
    const cells = shape.doors.flatMap((door) => doorCells({ ...door, depth: Math.max(depth, door.depth ?? 1) }));
    return new Set(cells.map(String));
  });

/** Only wall can be shared: what lies along the outline, and is no floor. */
function isSharedWall(placed: Placed, x: number, y: number, depth: number): boolean {
  const { shape } = placed.source;
  const drawn = drawnPoint(placed, x + 0.5, y + 0.5)
    .slice(0, 2)
    .map(Math.floor);
  if (!shape.thin && placedGlyphAt(placed, x, y) !== GLYPHS.solid && !doorCellsOf(shape, depth).has(String(drawn)))
    return false;
  for (let dy = -depth; dy <= depth; dy++)
    for (let dx = -depth; dx <= depth; dx++) if (placedGlyphAt(placed, x + dx, y + dy) === GLYPHS.outside) return true;
  return false;
}

function cellsClash(a: Placed, b: Placed, { min, max }: Bounds, depth: number): boolean {
  for (let y = min[1]; y < max[1]; y++) {
    for (let x = min[0]; x < max[0]; x++) {
      if (placedGlyphAt(a, x, y) === GLYPHS.outside || placedGlyphAt(b, x, y) === GLYPHS.outside) continue;
      if (a.map && b.map && [a, b].every((each) => placedGlyphAt(each, x, y) === GLYPHS.solid)) continue;
      if (!depth || !isSharedWall(a, x, y, depth) || !isSharedWall(b, x, y, depth)) return true;
    }
  }
  return false;
}

/** Two boxes are apart if their shadows are, on the vertical or along a side of either. */
function boxesClash(a: Vec[], b: Vec[], depth: number): boolean {
  const sides = [a, b].flatMap((box) => [1, 3].map((corner) => box[corner].map((value, axis) => value - box[0][axis])));
  return [[0, 0, 1], ...sides].every(([x, y, z]) => {
    const length = Math.sqrt(x * x + y * y + z * z);
    const [p, q] = [a, b].map((box) => box.map((corner) => (corner[0] * x + corner[1] * y + corner[2] * z) / length));
    return Math.min(Math.max(...p) - Math.min(...q), Math.max(...q) - Math.min(...p)) > depth + 2 * SLACK;
  });
}

/** Among modules, a piece of cells is a row of thin slabs. */
function solidsOf(placed: Placed): Vec[][] {
  const slabs = placed.source.shape.cells?.flatMap((row, y) =>
    [...row.matchAll(/[^ ]+/g)].map(({ 0: run, index }) =>
      boxCorners({ min: [index, y, 0], max: [index + run.length, y + 1, 0.1] }),
    ),
  );
  return slabs?.map((corners) => corners.map((corner) => placePoint(placed, corner))) ?? placedBoxes(placed);
}

function clash(a: Placed, b: Placed, first: Bounds, second: Bounds, depth: number): boolean {
  for (let axis = 0; axis < 2; axis++)
    if (first.max[axis] <= second.min[axis] || second.max[axis] <= first.min[axis]) return false;
  if (!a.source.shape.cells || !b.source.shape.cells) {
    const others = solidsOf(b);
    return solidsOf(a).some((box) => others.some((other) => boxesClash(box, other, depth)));
  }
  const min = first.min.map((value, axis) => Math.max(value, second.min[axis])) as Vec;
  const max = first.max.map((value, axis) => Math.min(value, second.max[axis])) as Vec;
  return cellsClash(a, b, { min, max }, depth);
}

function* checkOverlap({ laidOut, overlap }: Scene, bounds: Bounds[]): Faults {
  const sides = bounds.map(({ min, max }) => Math.max(max[0] - min[0], max[1] - min[1], max[2] - min[2]));
  const side = sum(sides) / sides.length;
  const buckets = new Map<number, number[]>();
  const lastMet = new Int32Array(bounds.length).fill(-1);
  for (let index = 0; index < bounds.length; index++) {
    const { min, max } = bounds[index];
    const [left, top, low] = [Math.floor(min[0] / side), Math.floor(min[1] / side), Math.floor(min[2] / side)];
    for (let z = low; z === low || z * side < max[2]; z++) {
      for (let y = top; y * side < max[1]; y++) {
        for (let x = left; x * side < max[0]; x++) {
          // Two buckets that share a key only make for a few more comparisons.
          const bucket = entryOf(buckets, (x + y * 32_749 + z * 1_000_003) & 0x3fffffff, () => []);
          for (const other of bucket) {
            if (lastMet[other] === index || other === index) continue;
            lastMet[other] = index;
            if (clash(laidOut[other], laidOut[index], bounds[other], bounds[index], overlap))
              yield fault('overlap', `${titleOf(laidOut[other])} and ${titleOf(laidOut[index])} overlap`);
          }
          bucket.push(index);
        }
      }
    }
  }
}

/** Past this, whole numbers are too far apart to count along. No level is near it. */
const FARTHEST = 1e12;

/** The pieces fill the level's size tightly, and do not overlap. */
export function* checkSpace(scene: Scene): Faults {
  const { plan, level, laidOut } = scene;
  if (regionOf(plan).land) return;
  if (!laidOut.length) return yield fault('wrong-size', 'the level has no pieces');
  const bounds = laidOut.map(placedBounds);
  const span = boundsAround(bounds.map(({ min }) => min).concat(bounds.map(({ max }) => max)));
  if (!near(span.min, [0, 0, 0]) || !near(span.max, level.size)) {
    const message = `the level's size is [${level.size}], and its pieces span [${span.min}] to [${span.max}]`;
    yield fault('wrong-size', message);
  }
  if ([...span.min, ...span.max].some((value) => Math.abs(value) > FARTHEST))
    return yield fault('wrong-size', 'the level is too large to be one');
  yield* checkOverlap(scene, bounds);
}
