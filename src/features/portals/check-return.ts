// A portal that the player must come back through cannot lead to a graph whose links cut them off from it.
import { type Diagnostic, impossible } from '../../core/diagnostics.ts';
import { dropWithNoWayBack } from '../../layouts/assemble/rules/drop.ts';
import { endAreasOf } from '../../layouts/assemble/rules/edits.ts';
import { at, noteAt } from '../../layouts/shared/faults.ts';
import { type Plan, planOf, rollsChoices } from '../../model/plan.ts';
import { joinsByDoors } from '../../model/region.ts';
import { scopesOf } from '../../model/scopes.ts';
import { optionsBehind } from './rules/behind.ts';
import { bundleOfRule } from './rules.ts';
import type { PortalRule } from './schema.ts';

/** Whether the player comes back through it in every layout: something crosses it, or it cannot end the path. */
function alwaysReturns(plan: Plan, rule: PortalRule): boolean {
  const [, last] = endAreasOf(plan.layout);
  if (rule.carry?.length || rule.fetch?.length || plan.arrival?.carry || !joinsByDoors(plan)) return true;
  return (
    (rule.in ?? last) !== last && scopesOf(plan).some(({ key, certain, least }) => key === last && certain && least)
  );
}

export function checkReturn(plan: Plan, id: string, rule: PortalRule): Diagnostic | undefined {
  const bundle = bundleOfRule(plan, rule);
  // Where a seed decides the links, one plan proves nothing of the others.
  if (rollsChoices(bundle) || !alwaysReturns(plan, rule)) return undefined;
  const drop = dropWithNoWayBack(planOf(bundle, '', optionsBehind(plan, rule)));
  if (!drop) return undefined;
  return impossible(
    'no-way-back',
    `the player must come back through the portal \`${id}\`, and behind it no links lead back from \`${drop.to}\``,
    at(drop, 'oneWay', `add a link from \`${drop.to}\` to \`${drop.from}\`, or remove \`oneWay\``, [
      noteAt(rule, '', 'the portal is a side trip, or something is needed across it'),
    ]),
  );
}
