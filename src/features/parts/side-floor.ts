// A module in side view, where parts are judged in the player's plane.
import { TOLERANCE, type Vec } from '../../core/geometry.ts';
import type { Plan } from '../../model/plan.ts';
import type { Door, Shape } from '../../model/shape.ts';
import { Deck, deckOver } from '../../space/deck.ts';
import type { Grid } from '../../space/spots/grid.ts';
import type { Furnishing } from './floor.ts';
import { moduleFloor } from './module-floor.ts';

/** Where the feet can be: with room for `tall` over them, and no more than `high` over what they stand on. */
function footing({ grid }: Deck, tall: number, high: number): Grid {
  const { cells, width, step } = grid;
  const runs = (sample: number, way: number, length: number) => {
    for (let n = 1; n <= Math.round(length / step); n++) if (!cells[sample + n * way]) return false;
    return true;
  };
  const holds = (sample: number) =>
    runs(sample, -width, tall) && !(high < Infinity && runs(sample, width, high + step));
  return { ...grid, cells: cells.map((fits, sample) => fits && Number(holds(sample))) };
}

/** No part may close a gap that the body got through, or be too high for a `player` who could go on foot. */
export function sideFloor(plan: Plan, shape: Shape, doors: Door[]): Furnishing | undefined {
  const { player, unit } = plan;
  const boxes = shape.boxes!.filter(({ min, max }) => min[2] <= 0 && max[2] >= 0);
  if (!boxes.length) return undefined;
  const deck = deckOver(plan, shape, boxes, 0);
  const height = player?.height ?? 2 / unit;
  const tall = Math.max(0, height - 2 * deck.margin);
  // As a deck takes them: by their middles. The feet of one who comes through a ceiling are below it.
  const openings = doors.map((door): Door => {
    const [x, y] = door.at;
    if (door.facing[0]) return { ...door, at: [x, y - height / 2, 0], width: height + 2 * deck.margin };
    return { ...door, at: [x, door.facing[1] < 0 ? y + tall : y, 0] };
  });
  const sills = shape.doors.filter(({ facing }) => facing[0]).map(({ at }) => at[1]);
  const rise = Math.max(...sills) - Math.min(...sills);
  // A door's frame stands on its sill, so it is looked for above that.
  const holder = {
    size: shape.size,
    doors: shape.doors.map((door) => ({
      ...door,
      at: door.at.with(1, door.at[1] - (door.facing[0] ? height / 2 : 0)) as Vec,
    })),
  };
  const jumps = [Infinity, ...(player ? [Math.max(player.step, player.jump.up)] : [])];
  const onFoot = (each: Deck, high: number) => new Deck(plan, shape, footing(each, tall, high), deck.margin);
  return moduleFloor(deck, doors, {
    add(before, part, pose) {
      const isStairs = part.shape.mesh && rise > TOLERANCE && part.shape.size[1] > rise - TOLERANCE;
      return isStairs ? before : before.withPart(part, pose, holder);
    },
    keeps: (after, before) =>
      after.keeps(before, openings) && jumps.every((high) => onFoot(after, high).keeps(onFoot(before, high), openings)),
  });
}
