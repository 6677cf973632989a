// What the level behind a portal is made from. It follows from the level in front alone, so it can be made at any time.
import { copyOf } from '../../../core/copy.ts';
import { hashOf } from '../../../core/hash.ts';
import { own } from '../../../core/memo.ts';
import type { Bundle } from '../../../model/bundle.ts';
import type { Level } from '../../../model/level.ts';
import { type Options, withPresets } from '../../../model/options.ts';
import type { Pin } from '../../../model/pins.ts';
import { type Plan, planFor } from '../../../model/plan.ts';
import { footprintBehind } from './footprint.ts';
import { bundleOfRule, type Entrance, includesPickup, nextFloorOf } from '../rules.ts';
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

/** The bundle and the request that give the level behind a portal: the one that `generate` puts there. */
export function requestBehind(bundle: Bundle, level: Level, id: string): RequestBehind {
  const [behind, portal, plan] = [bundleBehind(bundle, level, id), portalNamed(level, id), planFor(bundle, level)];
  const rule = plan.portals![id];
  const seedFrom = (seed: string) => hashOf([seed, 'portal', id]);
  const seeds = Object.entries(level.seeds ?? {}).map(([stage, seed]) => [stage, seedFrom(seed)]);
  const pins = (level.pins ?? []).flatMap(({ behind: [first, ...rest] = [], ...pin }) =>
    first === id ? copyOf({ ...(rest.length > 0 && { behind: rest }), ...pin }) : [],
  );
  const { carry, fetch } = crossingBehind(level.entrance, portal);
  // The player may have left something undone on this side, or behind another of its portals.
  const hasWork = level.objectives?.length || level.portals!.some((other) => other !== portal && other.mission);
  const returns = !portal.onward || carry || fetch || level.entrance?.returns || hasWork;
  return {
    bundle: behind,
    request: {
      seed: seedFrom(level.spare ?? level.seed),
      options: optionsBehind(plan, rule),
      ...(seeds.length > 0 && { seeds: Object.fromEntries(seeds) }),
      ...(pins.length > 0 && { pins }),
      entrance: {
        way: [...(level.entrance?.way ?? []), id],
        ...(carry && { carry }),
        ...(fetch && { fetch }),
        ...(returns && { returns: true as const }),
        ...(rule.align && { footprint: footprintBehind(plan, level, portal, rule) }),
      },
    },
  };
}
