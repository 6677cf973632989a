import { distance, TOLERANCE } from '../../../core/geometry.ts';
import { modulo } from '../../../core/maths.ts';
import { entryOf } from '../../../core/memo.ts';
import { pinAllows } from '../../../model/pinned.ts';
import { pieceOf, type Plan } from '../../../model/plan.ts';
import { fault, type Faults } from '../../../verify/check.ts';
import { brokenPin } from '../../../verify/pins.ts';
import { type Scene, SLACK, titleOf } from '../../../verify/scene.ts';
import { placedBounds } from '../../../verify/space.ts';
import { slotKey, Slots, slotText } from '../rules.ts';
import type { AssemblyPin, GraphRules, RouteRules } from '../schema.ts';

type AssemblyPlan = Plan<RouteRules | GraphRules>;

/** The level keeps to its bounds and its base grid. */
function* checkFrame({ level, laidOut }: Scene, { layout }: AssemblyPlan): Faults {
  if (layout.bounds?.some((limit, axis) => level.size[axis] > limit + SLACK))
    yield fault('out-of-bounds', `the level is larger than [${layout.bounds}]`, layout, 'bounds');
  for (const placed of laidOut.filter(({ source }) => source.shape.cells)) {
    const { min } = placedBounds(placed);
    if (layout.grid.some((side, axis) => min[axis] % side))
      yield fault('off-grid', `${titleOf(placed)} is off the base grid`, layout, 'grid');
  }
}

function checkPins({ level }: Scene, plan: AssemblyPlan): Faults {
  const { layout } = plan;
  if (!layout.pins?.length) return [];
  const { slots, rowOf, joins } = new Slots(plan, level);
  const bySlot = new Map(slots.flatMap((slot, index) => [[slotKey(slot), index] as const]));
  const shifts = new Map<string, number[]>();
  const holds = (pin: AssemblyPin) => {
    const index = bySlot.get(slotKey(pin));
    if (index === undefined) return false;
    const { at, turn, mirror } = level.pieces[index];
    const shift = at.map((value, axis) => value - (pin.at?.[axis] ?? 0));
    return (
      pinAllows(plan, pin, pieceOf(plan, level.pieces[index])) &&
      Math.abs(modulo((pin.turn ?? turn) - turn + 180, 360) - 180) <= 0.05 &&
      (pin.mirror ?? mirror) === mirror &&
      (pin.of === undefined || pin.of === rowOf[index]?.pieces.length) &&
      (pin.doors ?? []).every((door) => joins[index].some((join) => join.door === door)) &&
      (pin.corridors ?? []).every((text) => joins[index].some(({ door, way }) => `${door}${way}` === text)) &&
      (pin.group === undefined ||
        distance(
          shift,
          entryOf(shifts, pin.group, () => shift),
        ) <=
          10 * TOLERANCE)
    );
  };
  return layout.pins.filter((pin) => !holds(pin)).map((pin) => brokenPin(pin, slotText(pin)));
}

const ifAssembled = (check: typeof checkPins) => (scene: Scene) =>
  ['route', 'graph'].includes(scene.plan.layout.kind) ? check(scene, scene.plan as AssemblyPlan) : [];

export const assembleVerifier = { pieces: [ifAssembled(checkFrame)], contents: [ifAssembled(checkPins)] };
