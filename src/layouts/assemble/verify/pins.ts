import { distance, TOLERANCE } from '../../../core/geometry.ts';
import { modulo } from '../../../core/maths.ts';
import { entryOf } from '../../../core/memo.ts';
import type { Level } from '../../../model/level.ts';
import { placeOf } from '../../../model/origin.ts';
import { pinAllows, pinnedText } from '../../../model/pinned.ts';
import { pieceOf, type Plan } from '../../../model/plan.ts';
import { fault, type Faults } from '../../../verify/check.ts';
import { slotKey, Slots, slotText } from '../rules.ts';
import type { AssemblyPin, GraphRules, RouteRules } from '../schema.ts';

/** The pins of a route or graph hold. */
export function checkAssemblyPins(plan: Plan, level: Level): Faults {
  const { layout } = plan;
  if ((layout.kind !== 'route' && layout.kind !== 'graph') || !layout.pins?.length) return [];
  const { slots, rowOf, joins } = new Slots(plan as Plan<RouteRules | GraphRules>, level);
  const bySlot = new Map(slots.flatMap((slot, index) => [[slotKey(slot), index] as const]));
  const shifts = new Map<string, number[]>();
  const holds = (pin: AssemblyPin) => {
    const index = bySlot.get(slotKey(pin));
    if (index === undefined) return false;
    const { piece, at, turn, mirror } = level.pieces[index];
    const shift = at.map((value, axis) => value - (pin.at?.[axis] ?? 0));
    return (
      pinAllows(plan, pin, pieceOf(plan, piece)) &&
      Math.abs(modulo((pin.turn ?? turn) - turn + 180, 360) - 180) <= 0.05 &&
      (pin.mirror ?? mirror) === mirror &&
      (pin.of === undefined || pin.of === rowOf[index]?.pieces.length) &&
      (pin.doors ?? []).every((door) => joins[index].some((join) => join.door === door)) &&
      (pin.group === undefined ||
        distance(
          shift,
          entryOf(shifts, pin.group, () => shift),
        ) <=
          10 * TOLERANCE)
    );
  };
  return layout.pins
    .filter((pin) => !holds(pin))
    .map((pin) => fault('pin-broken', `${slotText(pin)} does not hold ${pinnedText(pin)} as pinned`, placeOf(pin)));
}
