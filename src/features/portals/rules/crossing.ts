// Keys and abilities that are found in one level and used in another. To the level that uses one, it lies at the portal
// that leads to it, so that the level's own rules for keys and gates hold unchanged.
import { own } from '../../../core/memo.ts';
import { endAreasOf, withGift, withKeyIn } from '../../../layouts/assemble/rules/edits.ts';
import { derivePlan, type Plan, stemOf, withOwnLayout } from '../../../model/plan.ts';
import { regionOf } from '../../../model/region.ts';
import type { LayoutRules } from '../../../model/recipe.ts';
import { type Entrance, includesPickup, nameOfPickup, type Pickup, portalRulesOf } from '../rules.ts';

/** What the names of a portal's `carry` or `fetch` stand for: an ability if there is one of that name, and else a key. */
export function pickupsNamed({ abilities, arrival }: Plan, names: string[] = []): Pickup[] {
  const passing = [...(arrival?.carry ?? []), ...(arrival?.fetch ?? [])];
  return [...new Set(names)].map((name) =>
    own(abilities, name) || includesPickup(passing, { gives: name }) ? { gives: name } : { opens: name },
  );
}

/** The layout as if what comes from other levels were found where the player gets it. */
function crossedLayout(plan: Plan, layout: LayoutRules): LayoutRules {
  const [first, last] = endAreasOf(layout);
  if (first === undefined) return layout;
  const sources = [
    { area: first, keysIn: undefined, pickups: plan.arrival?.carry ?? [] },
    ...portalRulesOf(plan).map(([, rule]) => ({
      area: rule.in ?? last!,
      keysIn: [rule.in ?? last!],
      pickups: pickupsNamed(plan, rule.fetch),
    })),
  ];
  for (const { area, keysIn, pickups } of sources)
    for (const pickup of pickups) {
      const name = nameOfPickup(pickup);
      if (pickup.opens !== undefined) layout = withKeyIn(layout, keysIn, name);
      else if (own(plan.abilities, name)) layout = withGift(layout, area, name);
    }
  return layout;
}

/** The plan of a level that is come to by this entrance, or by none. */
export function withArrival(plan: Plan, { carry, fetch, footprint }: Partial<Entrance> = {}): Plan {
  const isAligned = footprint ?? portalRulesOf(plan).some(([, rule]) => rule.align);
  const aligned = isAligned && regionOf(plan).aligned?.(plan.layout, footprint?.bounds);
  if (aligned) plan = derivePlan(plan, `aligned ${footprint?.bounds}`, () => ({ layout: aligned }));
  if (!carry && !fetch && !portalRulesOf(plan).some(([, rule]) => rule.fetch)) return plan;
  const arrival = { carry, fetch };
  const stem = derivePlan(stemOf(plan), JSON.stringify(['arrival', arrival]), () => ({
    arrival,
    layout: crossedLayout({ ...plan, arrival }, stemOf(plan).layout),
  }));
  return stemOf(plan) === plan ? stem : withOwnLayout(stem, crossedLayout(stem, plan.layout));
}
