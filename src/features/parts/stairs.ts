// A module with doors at several heights, and no mesh that shows its stairs. It is judged as seen from above.
import { boundsAround, type Pose, TOLERANCE, unplacePoint, type Vec } from '../../core/geometry.ts';
import { angleOf } from '../../core/maths.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import { boxCorners, type Door, type Shape } from '../../model/shape.ts';
import { deckOver } from '../../space/deck.ts';
import { furnitureOf } from '../../space/furniture.ts';
import { type Solid, solidOfBox } from '../../space/site-solids.ts';
import type { Furnishing } from './floor.ts';
import { moduleFloor } from './module-floor.ts';
import { heightsBetween } from './rules.ts';

/** In metres: what a body steps over. */
const TREAD = 0.5;

/** A straight way down from a raised door to the far side of the room. Undefined if that would be too steep. */
function flightFrom({ at, facing, width }: Door, { boxes, doors }: Shape, low: number, margin: number) {
  const pose = { at, turn: angleOf(-facing[0], -facing[1]), mirror: false };
  const [run] = boundsAround(boxes!.flatMap(boxCorners).map((corner) => unplacePoint(pose, corner))).max;
  const rise = at[2] - low;
  if (2 * rise > run) return undefined;
  // It is got onto only near its foot.
  const railed = 0.7 * run;
  const rails = [-1, 1].map((side) => {
    const y = side * (width / 2 + margin);
    return solidOfBox({ min: [0, y, 0], max: [railed, y, 0] }, pose, margin);
  });
  const isOverDoor = doors.some((door) => {
    const [x, y, z] = unplacePoint(pose, door.at);
    return z < 0 && x < railed && Math.abs(y) < (width + door.width) / 2;
  });
  /** Whether it leads over a point where nobody need walk. Its foot is where the greybox has it. */
  const clears = (point: Vec) => {
    const [x, y, z] = unplacePoint(pose, point);
    return !isOverDoor && x < railed && Math.abs(y) <= width / 2 && z <= (-rise * x) / (0.9 * run);
  };
  return { rails, clears };
}

/** A flight is taken to lead from each raised door. Where one must wind, all the floor is stairs. */
export function stairFloor(plan: Plan, shape: Shape, doors: Door[]): Furnishing {
  const sills = shape.doors.flatMap(({ at, facing }) => (facing[2] ? [] : at[2]));
  const [low, tread, heights] = [Math.min(...sills), TREAD / plan.unit, heightsBetween(plan, sills)];
  const deck = deckOver(plan, shape, shape.boxes!, low);
  const raised = doors.filter(({ at, facing }) => !facing[2] && at[2] > low + tread);
  const flights = raised.flatMap((door) => flightFrom(door, shape, low, deck.margin) ?? []);
  const winds = flights.length < raised.length;
  const exceptUnderFlights = (solid: Solid): Solid => ({
    ...solid,
    holds: (x, y) => solid.holds(x, y) && !flights.some(({ clears }) => clears([x, y, solid.max[2]])),
  });

  /** A slab at a sill's height, or steps that climb to one. */
  function isWalkedOn({ shape: { boxes = [], size } }: Piece, { at }: Pose): boolean {
    const tops = boxes.map(({ max }) => max[2] + at[2]).sort((a, b) => a - b);
    const climb = tops.reduce((z, top) => (top - z < tread + TOLERANCE ? top : z), size[2] > tread ? low : tops[0]);
    return sills.some((z) => z > low && Math.abs(z - climb) <= tread / 2);
  }
  return moduleFloor(deck, doors, {
    add(before, part, pose) {
      const floors = isWalkedOn(part, pose) ? [] : heights;
      const solids = floors.flatMap((z) => furnitureOf(plan, shape, part, pose, z, winds ? 0 : deck.margin));
      return heights.reduce(
        (after, z) => after.withBlockers(part.shape, pose, z),
        before.without(solids.map(exceptUnderFlights)),
      );
    },
    keeps: (after, before) =>
      !winds &&
      [[], ...flights.map(({ rails }) => rails)].every((rails) =>
        after.without(rails).keeps(before.without(rails), doors),
      ),
  });
}
