// A module with doors at several heights. Where its stairs run is not known, so it is judged as seen from above.
import { boundsAround, type Pose, TOLERANCE, unplacePoint } from '../../core/geometry.ts';
import { angleOf } from '../../core/maths.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import { boxCorners, type Door, type Shape } from '../../model/shape.ts';
import { deckOver } from '../../space/deck.ts';
import { furnitureOf } from '../../space/furniture.ts';
import { solidOfBox } from '../../space/site-solids.ts';
import type { Furnishing } from './floor.ts';
import { moduleFloor } from './module-floor.ts';

/** In metres: what a body steps over. */
const TREAD = 0.5;

/** The heights at which a body may stand between the lowest and highest of these. */
export function heightsBetween({ unit }: Plan, sills: number[]): number[] {
  const [low, high] = [Math.min(...sills), Math.max(...sills)];
  // Bodies a metre apart overlap. A shaft of any depth is tried at no more than 64 heights.
  const count = Math.min(64, Math.ceil((high - low) * unit));
  return [...sills, ...Array.from({ length: count }, (_, i) => low + ((high - low) * i) / count)];
}

/** A straight flight is taken to lead from each raised door. Where that would be too steep, all the floor is stairs. */
export function stairFloor(plan: Plan, shape: Shape, doors: Door[]): Furnishing {
  const sills = shape.doors.flatMap(({ at, facing }) => (facing[2] ? [] : at[2]));
  const [low, tread, heights] = [Math.min(...sills), TREAD / plan.unit, heightsBetween(plan, sills)];
  const deck = deckOver(plan, shape, shape.boxes!, low);
  const flights = doors
    .filter(({ at, facing }) => !facing[2] && at[2] > low + tread)
    .map(({ at, facing, width }) => {
      const pose = { at, turn: angleOf(-facing[0], -facing[1]), mirror: false };
      const [run] = boundsAround(shape.boxes!.flatMap(boxCorners).map((corner) => unplacePoint(pose, corner))).max;
      // It is got onto only at its foot.
      const rails = [-width / 2 - deck.margin, width / 2 + deck.margin].map((y) =>
        solidOfBox({ min: [0, y, 0], max: [0.7 * run, y, 0] }, pose, deck.margin),
      );
      return 2 * (at[2] - low) > run ? undefined : rails;
    });
  const winds = flights.includes(undefined);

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
      return heights.reduce((after, z) => after.withBlockers(part.shape, pose, z), before.without(solids));
    },
    keeps: (after, before) =>
      !winds && [[], ...flights].every((rails) => after.without(rails!).keeps(before.without(rails!), doors)),
  });
}
