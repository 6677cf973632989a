import { doorEdgesOf } from '../../compose/barriers.ts';
import { composeCollision } from '../../compose/collision.ts';
import { placePoint, type Point, unplacePoint } from '../../core/geometry.ts';
import { regionFrom } from '../../core/grid/regions.ts';
import { turningWith } from '../../model/inner-level.ts';
import { LIMITS } from '../../model/limits.ts';
import { innerPlanOf } from '../../model/plan.ts';
import { boxPose, doorCells, GLYPHS, isBarring } from '../../model/shape.ts';
import { seatOf } from '../../space/blockers.ts';
import { fault, type Faults } from '../../verify/check.ts';
import { drawnPoint, placedGlyphAt, type Placed, type Scene, titleOf } from '../../verify/scene.ts';
import { placedBounds } from '../../verify/space.ts';
import type { Inside } from './rules.ts';

const broken = (holder: Placed, what: string) =>
  fault('broken-inside', `the level inside ${titleOf(holder)} ${what}`, holder.source, 'inside');

/** On land, a level of cells is moved by up to half a cell each way, onto the grid. */
const ROUNDING = 0.51;

function isOnFloor({ all }: Scene, holder: Placed, inside: Inside): boolean {
  const { boxes } = holder.source.shape;
  if (boxes) {
    const [width, depth] = inside.size;
    const corners = [0, width].flatMap((x) => [0, depth].map((y) => drawnPoint(holder, ...placePoint(inside, [x, y]))));
    const isIn = (box: (typeof boxes)[number], corner: number[]) =>
      [0, 1].every(
        (axis) => Math.abs(unplacePoint(boxPose(box), corner)[axis]) <= (box.max[axis] - box.min[axis]) / 2 + ROUNDING,
      );
    return boxes.some((box) => corners.every((corner) => isIn(box, corner)));
  }
  const below = [holder, ...holder.parts.filter(({ index }) => index < inside.first)];
  return all.slice(inside.first, inside.first + inside.count).every((placed) => {
    const { min, max } = placedBounds(placed);
    for (let y = min[1]; placed.source.shape.cells && y < max[1]; y++) {
      for (let x = min[0]; x < max[0]; x++) {
        if (placedGlyphAt(placed, x, y) === GLYPHS.outside) continue;
        const under = below.map((each) => placedGlyphAt(each, x, y)).findLast((glyph) => glyph !== GLYPHS.outside);
        if (under !== GLYPHS.open) return false;
      }
    }
    return true;
  });
}

/** Each inner level lies on its holder's floor, and turns with it as far as its pieces may. */
function* checkSeats(scene: Scene): Faults {
  for (const inside of scene.level.insides ?? []) {
    const holder = scene.all[inside.in];
    const { turn, mirror } = turningWith(innerPlanOf(scene.plan, inside.of), holder);
    const isTurnedAlike = inside.mirror === mirror && (holder.source.shape.boxes ?? inside.turn === turn);
    if (!isTurnedAlike || !isOnFloor(scene, holder, inside)) yield broken(holder, 'does not lie on its floor');
  }
}

/** With the inner locks shut, open cells lead from each door in use of a holder to the others, and to the inner start. */
function* checkJoins({ plan, level, whole, all }: Scene): Faults {
  const joined = level.insides?.filter((inside) => all[inside.in].source.shape.cells && all[inside.in].ends.length);
  if (!joined?.length || level.size[0] * level.size[1] > LIMITS.levelCells) return;
  const { width, cells } = composeCollision(plan.bundle, level, { thinWalls: false });
  for (const inside of joined) {
    const holder = all[inside.in];
    const { min, max } = placedBounds(holder);
    const columns = max[0] - min[0];
    const cellOf = ([x, y]: Point | number[]) => Math.floor(y - min[1]) * columns + Math.floor(x - min[0]);
    const open = new Uint8Array(columns * (max[1] - min[1])).map((_, cell) => {
      const [x, y] = [min[0] + (cell % columns), min[1] + Math.floor(cell / columns)];
      const glyph = String.fromCharCode(cells[y * width + x]);
      return Number(placedGlyphAt(holder, x, y) !== GLYPHS.outside && glyph !== GLYPHS.solid && !isBarring(glyph));
    });
    const own = whole.links.filter(({ to }) => to >= inside.first && to < inside.first + inside.count);
    for (const link of own.filter(({ lock, oneWay, secret }) => lock ?? oneWay ?? secret))
      for (const edge of doorEdgesOf(link)) open[cellOf(edge)] = 0;
    const [first, ...others] = holder.ends.map(({ door }) => doorCells(door).map(cellOf));
    const reached = regionFrom(open, columns, first);
    if (!others.every((door) => door.some((cell) => reached[cell]))) yield broken(holder, 'does not join its doors');
    if (inside.start && !reached[cellOf(seatOf(plan.view, inside.start))]) yield broken(holder, 'cannot be entered');
    if (!inside.barred !== !own.some(({ lock, oneWay, secret }) => lock ?? oneWay ?? secret))
      yield broken(holder, 'is wrong about whether it is `barred`');
  }
}

export const insideVerifier = { pieces: [checkSeats], play: [checkJoins] };
