// Pieces are judged one at a time, yet a jump through a ceiling starts in one and ends in another. So the whole kit
// agrees on a height: the piece below must lift the player's feet that far above the door, and the piece above may ask no more.
import { memoByStem, type Plan } from '../../model/plan.ts';
import type { Door } from '../../model/shape.ts';
import { type Variant, variantOf, variantsOf } from '../../space/variants.ts';
import { type Body, bodyOf } from './body.ts';
import { recall } from './findings.ts';
import { isPlace } from './treads.ts';
import { Trial } from './trial.ts';

/** A player moves alike to the left and the right, so a variant's mirror image answers for it, door for door. */
export function unmirrored(variant: Variant): Variant {
  const { shape, pose } = variant;
  return pose.mirror && variant === variantOf(shape, pose.turn, true)
    ? variantOf(shape, (360 - pose.turn) % 360, false)
    : variant;
}

/** For each height, whether this door would work with it. */
function heightsServed(body: Body, variant: Variant, door: Door): boolean[] {
  const trial = new Trial(body, variant, [door], 0);
  const heights = Array.from({ length: body.legs!.rise + 1 }, (_, height) => height);
  if (door.facing[1] > 0) {
    const least = heights.findIndex((height) => trial.landingsOf(door, height).some(isPlace));
    return heights.map((height) => least >= 0 && height >= least);
  }
  const sill = trial.exitOf(door, 0)!.line;
  const near = trial.survey.treads.filter(({ line }) => line <= sill + body.legs!.rise);
  const met = new Set(near.flatMap(trial.survey.next));
  return heights.map((height) => met.has(trial.exitOf(door, height)!));
}

/** The height, in bands, at which the most pairs of doors in ceilings and floors work. */
export const handoverOf = memoByStem((plan: Plan): number => {
  const body = bodyOf(plan);
  if (!body.legs?.rise) return 0;
  const [ceilings, floors] = [0, 1].map(() => new Array<number>(body.legs!.rise + 1).fill(0));
  for (const variant of plan.pieces
    .filter(({ shape }) => shape.cells)
    .flatMap(variantsOf)
    .map(unmirrored)) {
    for (const [index, door] of variant.doors.entries()) {
      if (!door.facing[1]) continue;
      const served = recall(plan, variant, `${index}^`, () => heightsServed(body, variant, door).map(Number).join(''));
      [...served].forEach((works, height) => ((door.facing[1] > 0 ? floors : ceilings)[height] += Number(works)));
    }
  }
  const pairs = ceilings.map((count, height) => count * floors[height]);
  const most = pairs.reduce((a, b) => Math.max(a, b));
  const best = [...pairs.keys()].filter((height) => pairs[height] === most);
  return best[best.length >> 1];
});
