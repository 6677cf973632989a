// What the level behind a portal is made from. It follows from the level in front alone, so it can be made at any time.
import { copyOf } from '../../../core/copy.ts';
import { hashOf } from '../../../core/hash.ts';
import { memo, own } from '../../../core/memo.ts';
import { type Bundle, withNested } from '../../../model/bundle.ts';
import type { Level } from '../../../model/level.ts';
import { type Options, withPresets } from '../../../model/options.ts';
import type { Pin } from '../../../model/pins.ts';
import { type Plan, planFor, planOf } from '../../../model/plan.ts';
import { givenIn } from '../../abilities/region.ts';
import { footprintBehind } from './footprint.ts';
import {
  bundleOfRule,
  type Entrance,
  type FoundAbility,
  includesPickup,
  nextFloorOf,
  portalRulesOf,
} from '../rules.ts';
import type { PortalRule } from '../schema.ts';
import { bundleBehind, portalNamed } from './whole.ts';

export interface RequestBehind {
  bundle: Bundle;
  request: { seed: string; options: Options; seeds?: Record<string, string>; pins?: Pin[]; entrance: Entrance };
}

/** Those of the same name are inherited, where that recipe has the value too. */
export function optionsBehind(plan: Pick<Plan, 'bundle' | 'options'>, rule: PortalRule): Options {
  const bundle = bundleOfRule(plan, rule);
  const asked = {
    ...rule.options,
    ...(rule.floors !== undefined && { [rule.floors]: nextFloorOf(plan, rule.floors)! }),
  };
  const inherited = Object.entries(bundle.options).map(([name, values]) => [
    name,
    values.includes(own(plan.options, name)!) ? plan.options[name] : values[0],
  ]);
  return withPresets(bundle, { ...Object.fromEntries(inherited), ...asked });
}

type Crossing = Pick<Entrance, 'carry' | 'fetch'>;

/** What the player has been able to find goes with them through every portal after. */
export function crossingBehind(arrival: Crossing | undefined, { carry = [], fetch }: Crossing): Crossing {
  const held = [...(arrival?.carry ?? []), ...carry.filter((each) => !includesPickup(arrival?.carry, each))];
  return copyOf({ carry: held.length ? held : undefined, fetch: fetch?.length ? fetch : undefined });
}

type Seeded = Pick<Level, 'seed' | 'spare' | 'seeds'>;

function seedsBehind({ seed, spare, seeds = {} }: Seeded, id: string): Seeded {
  const seedFrom = (each: string) => hashOf([each, 'portal', id]);
  const ofStages = Object.entries(seeds).map(([stage, each]) => [stage, seedFrom(each)]);
  return { seed: seedFrom(spare ?? seed), ...(ofStages.length > 0 && { seeds: Object.fromEntries(ofStages) }) };
}

const hasAbilities = /* @__PURE__ */ memo((bundle: Bundle) =>
  withNested(bundle).some(({ recipe }) => 'abilities' in recipe),
);

/** Without its place in a file, on which no level may depend. */
export const textOfAbility = (adds: FoundAbility['adds']) =>
  JSON.stringify(adds, (key, value: unknown) => (key === '$at' ? undefined : value));

const foundIn = (plan: Plan): FoundAbility[] =>
  givenIn(plan).map((name) => ({
    name,
    adds: JSON.parse(textOfAbility(plan.abilities![name])) as FoundAbility['adds'],
  }));

const distinct = (found: FoundAbility[]) => [...new Map(found.map((each) => [JSON.stringify(each), each])).values()];

/** Those that are found in the level behind a portal, and in all behind that. The seeds tell, before any is made. */
export function abilitiesBehind(plan: Plan, level: Seeded, id: string): FoundAbility[] {
  const rule = plan.portals![id];
  if (!hasAbilities(bundleOfRule(plan, rule))) return [];
  const seeded = seedsBehind(level, id);
  const behind = planOf(bundleOfRule(plan, rule), seeded.seed, optionsBehind(plan, rule), seeded.seeds?.choices);
  const beyond = portalRulesOf(behind).flatMap(([next]) => abilitiesBehind(behind, seeded, next));
  return distinct([...foundIn(behind), ...beyond]);
}

/** The bundle and the request that give the level behind a portal: the one that `generate` puts there. */
export function requestBehind(bundle: Bundle, level: Level, id: string): RequestBehind {
  const [behind, portal, plan] = [bundleBehind(bundle, level, id), portalNamed(level, id), planFor(bundle, level)];
  const rule = plan.portals![id];
  const pins = (level.pins ?? []).flatMap(({ behind: [first, ...rest] = [], ...pin }) =>
    first === id ? copyOf({ ...(rest.length > 0 && { behind: rest }), ...pin }) : [],
  );
  const { carry, fetch } = crossingBehind(level.entrance, portal);
  const abilities = distinct([
    ...(level.entrance?.abilities ?? []),
    ...foundIn(plan),
    ...level.portals!.flatMap((other) => (other === portal ? [] : abilitiesBehind(plan, level, other.id))),
  ]);
  // The player may have left something undone on this side, or behind another of its portals.
  const hasWork = level.objectives?.length || level.portals!.some((other) => other !== portal && other.mission);
  const returns = !portal.onward || carry || fetch || level.entrance?.returns || hasWork;
  return {
    bundle: behind,
    request: {
      ...seedsBehind(level, id),
      options: optionsBehind(plan, rule),
      ...(pins.length > 0 && { pins }),
      entrance: {
        way: [...(level.entrance?.way ?? []), id],
        ...(carry && { carry }),
        ...(fetch && { fetch }),
        ...(abilities.length > 0 && { abilities: copyOf(abilities) }),
        ...(returns && { returns: true as const }),
        ...(rule.align && { footprint: footprintBehind(plan, level, portal, rule) }),
      },
    },
  };
}
