import { type Diagnostic, isFailure, warning } from '../../core/diagnostics.ts';
import { at } from '../../layouts/shared/faults.ts';
import { type Plan, planOf } from '../../model/plan.ts';
import { followsPlayer } from '../../play/crossings.ts';
import { givenIn } from '../abilities/region.ts';
import { checkPortals } from './check.ts';
import { optionsBehind } from './rules/behind.ts';
import { bundleOfRule, nameOfPickup, portalRulesOf } from './rules.ts';

/** The player comes back with what was found behind a portal, whether or not it is fetched. */
export function adviseOnPortals(plan: Plan): Diagnostic[] {
  const rules = plan.portals && followsPlayer(plan) && !checkPortals(plan).some(isFailure) ? portalRulesOf(plan) : [];
  const known = [
    ...givenIn(plan),
    ...(plan.arrival?.carry ?? []).map(nameOfPickup),
    ...rules.flatMap(([, { fetch = [] }]) => fetch),
  ];
  return rules.flatMap(([id, rule]) => {
    const behind = planOf(bundleOfRule(plan, rule), '', optionsBehind(plan, rule));
    const found = [...givenIn(behind), ...portalRulesOf(behind).flatMap(([, { fetch = [] }]) => fetch)];
    return Object.keys(behind.abilities ?? {})
      .filter((name) => found.includes(name) && !known.includes(name))
      .map((name) => {
        const help = `list it under \`abilities\` and write \`fetch: ${name}\`, or let the game take it away here`;
        const message = `the player brings \`${name}\` back through \`${id}\`, and this level is checked without it`;
        return warning('bad-crossing', message, at(rule, 'to', help));
      });
  });
}
