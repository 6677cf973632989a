// A level and those behind its portals.
import { refuseInput } from '../../../core/diagnostics.ts';
import { own } from '../../../core/memo.ts';
import { suggest } from '../../../core/words.ts';
import type { Bundle } from '../../../model/bundle.ts';
import type { Level } from '../../../model/level.ts';
import { planFor } from '../../../model/plan.ts';
import { bundleOfRule, type Portal } from '../rules.ts';

export interface NestedLevel {
  /** The ids of the portals that lead to it. */
  way: string[];
  bundle: Bundle;
  level: Level;
  /** The level from which it is come to, and the portal there. The first has neither. */
  from?: NestedLevel;
  portal?: Portal;
}

export function portalNamed({ portals = [] }: Level, id: string): Portal {
  const portal = portals.find((each) => each.id === id);
  if (portal) return portal;
  const ids = portals.map((each) => each.id);
  refuseInput('unknown-portal', `the level has no portal \`${id}\``, suggest(id, ids, 'name one of its `portals`'));
}

/** The bundle of the level behind a portal. */
export function bundleBehind(bundle: Bundle, level: Level, id: string): Bundle {
  const plan = planFor(bundle, level);
  const rule = own(plan.portals, portalNamed(level, id).id);
  if (rule) return bundleOfRule(plan, rule);
  refuseInput('unknown-portal', `the recipe has no portal \`${id}\``, 'use the recipe that the level was made from');
}

/** Those that have been made right behind a level's portals. */
export const levelsBehind = (from: NestedLevel): NestedLevel[] =>
  (from.level.portals ?? []).flatMap((portal) => {
    const { id, level } = portal;
    return level === undefined
      ? []
      : { way: [...from.way, id], bundle: bundleBehind(from.bundle, from.level, id), level, from, portal };
  });

const withAllBehind = (first: NestedLevel): NestedLevel[] => [first, ...levelsBehind(first).flatMap(withAllBehind)];

/** A level, and then each that has been made behind its portals, followed by those behind that one. */
export const levelsOf = (bundle: Bundle, level: Level) => withAllBehind({ way: [], bundle, level });
