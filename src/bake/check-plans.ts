// The plans that a bundle's levels can have, as its portals lead to them.
import { entryOf } from '../core/memo.ts';
import { crossingBehind, optionsBehind } from '../features/portals/rules/behind.ts';
import { pickupsNamed, withArrival } from '../features/portals/rules/crossing.ts';
import { bundleOfRule, portalRulesOf } from '../features/portals/rules.ts';
import { isFailure } from '../core/diagnostics.ts';
import { checkPortals } from '../features/portals/check.ts';
import { equipped } from '../generate/index.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Options } from '../model/options.ts';
import type { Plan } from '../model/plan.ts';

/** A level that `floors` counts begins on the first. The others may need what is carried down to them. */
const isFirstFloor = ({ portals = {}, options, bundle }: Plan) =>
  Object.values(portals).every(
    ({ floors }) => floors === undefined || (bundle.options[floors]?.indexOf(options[floors]) ?? 0) === 0,
  );

/** By bundle. `plansOf` gives those of one recipe alone, with these options if there are any. */
export function plansOfWhole(
  first: Bundle,
  plansOf: (bundle: Bundle, options?: Options) => Plan[],
): Map<Bundle, Set<Plan>> {
  const found = new Map<Bundle, Set<Plan>>();
  const seen = new Set<string>();
  const ids = new Map<Bundle, number>();
  const add = (bundle: Bundle, options?: Options, arrival?: Plan['arrival']) => {
    const key = JSON.stringify([entryOf(ids, bundle, () => ids.size), options, arrival]);
    if (seen.size === seen.add(key).size) return;
    for (const alone of plansOf(bundle, options).filter((plan) => options ?? isFirstFloor(plan))) {
      const plan = equipped(withArrival(alone, arrival));
      entryOf(found, bundle, () => new Set()).add(plan);
      for (const inside of plan.pieces.flatMap((piece) => (piece as { inside?: number }).inside ?? []))
        add(bundle.nested![inside]);
      if (checkPortals(plan).some(isFailure)) continue;
      for (const [, rule] of portalRulesOf(plan)) {
        const crossing = { carry: pickupsNamed(plan, rule.carry), fetch: pickupsNamed(plan, rule.fetch) };
        add(bundleOfRule(plan, rule), optionsBehind(plan, rule), crossingBehind(arrival, crossing));
      }
    }
  };
  add(first);
  return found;
}
