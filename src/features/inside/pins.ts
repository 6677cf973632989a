import type { AssemblyPin } from '../../layouts/assemble/schema.ts';
import type { Level } from '../../model/level.ts';
import { pinAllows, pinPoses } from '../../model/pinned.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';

/** By holder, the seed that a pin keeps. Pins that are alike go to their holders in order. */
export function pinnedSeeds(plan: Plan, level: Level, holders: number[]): Map<number, string> {
  const seeds = new Map<number, string>();
  for (const pin of (regionOf(plan).pins ?? []) as AssemblyPin[]) {
    const { inside, area, rule, step } = pin;
    if (inside === undefined) continue;
    const suited = holders.filter((index) => {
      const holder = level.pieces[index];
      const isThere = (area ?? holder.area) === holder.area && rule === holder.rule;
      return isThere && !seeds.has(index) && pinAllows(plan, pin, pieceOf(plan, holder)) && pinPoses(pin, holder);
    });
    const stepOf = (index: number) =>
      level.pieces
        .slice(0, index)
        .filter((each) => each.role === level.pieces[index].role && each.area === area && each.rule === rule).length;
    const holder = suited.find((index) => stepOf(index) === step) ?? suited[0];
    if (holder !== undefined) seeds.set(holder, inside);
  }
  return seeds;
}
