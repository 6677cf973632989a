// A module with doors at several heights, whose floor and stairs baking has measured.
import { flood } from '../../core/flood.ts';
import type { Vec } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import type { Plan } from '../../model/plan.ts';
import type { ClearFloor, Door, Shape } from '../../model/shape.ts';
import { CLIMB, fixtureKey } from '../../space/clear-floor.ts';
import { blockersOf, radiusOf } from '../../space/deck.ts';
import { distanceToDoor } from '../../space/door-distance.ts';
import { furnitureOf } from '../../space/furniture.ts';
import { isSolidAt } from '../../space/site-solids.ts';
import type { Furnishing } from './floor.ts';
import { moduleFloor } from './module-floor.ts';

/** Each sample of a floor, with those that are a step from it. */
const stepsOn = memo(({ step, patches }: ClearFloor) => {
  const [columns, steps] = [new Map<string, Vec[]>(), new Map<Vec, Vec[]>()];
  const columnAt = (x: number, y: number) => entryOf(columns, `${x} ${y}`, () => []);
  for (const [left, top, right, bottom, z] of patches) {
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const at: Vec = [x * step, y * step, z];
        const beside = [columnAt(x - 1, y), columnAt(x + 1, y), columnAt(x, y - 1), columnAt(x, y + 1)].flat();
        // Heights are rounded, by up to half a sample at one end of a step.
        steps.set(
          at,
          beside.filter((other) => Math.abs(other[2] - z) <= (CLIMB + 0.6) * step),
        );
        for (const other of steps.get(at)!) steps.get(other)!.push(at);
        columnAt(x, y).push(at);
      }
    }
  }
  return steps;
});

/** No part may stand where the way between two of `doors` really runs, unless there is a way round it. */
export function measuredStairs(plan: Plan, shape: Shape, doors: Door[]): Furnishing {
  const [steps, { step, fixtures }] = [stepsOn(shape.floor!), shape.floor!];
  const margin = Math.max(radiusOf(plan), step / 2);
  const samples = [...steps.keys()];
  const thresholds = doors.flatMap((door) => {
    const isNear = (at: Vec) =>
      distanceToDoor(at, door) <= margin + step && Math.abs(at[2] - door.at[2]) <= 2 * CLIMB * step;
    return door.facing[2] ? [] : [samples.filter(isNear)];
  });
  const joins = (free: Set<Vec>) => {
    const next = (at: Vec) => steps.get(at)!.filter((other) => free.has(other));
    const reached = flood(
      (thresholds[0] ?? [...free]).filter((at) => free.has(at)),
      next,
    );
    return reached.size > 0 && thresholds.every((threshold) => threshold.some((at) => reached.has(at)));
  };
  return moduleFloor(new Set(samples), doors, {
    add(before, part, pose) {
      if (fixtures?.includes(fixtureKey(part.id, pose))) return before;
      const byHeight = new Map<number, ReturnType<typeof furnitureOf>>();
      const solidsAt = (z: number) =>
        entryOf(byHeight, z, () => [
          ...furnitureOf(plan, shape, part, pose, z, margin),
          ...blockersOf(plan, part.shape, pose, z, margin),
        ]);
      const after = [...before].filter(([x, y, z]) => !isSolidAt(solidsAt(z), x, y));
      return after.length < before.size ? new Set(after) : before;
    },
    keeps: joins,
  });
}
