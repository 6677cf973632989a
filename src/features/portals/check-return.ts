// A portal that the player must come back through cannot lead to a graph whose links cut them off from it.
import { type Diagnostic, impossible } from '../../core/diagnostics.ts';
import { flood } from '../../core/flood.ts';
import { endAreasOf } from '../../layouts/assemble/rules/edits.ts';
import { at, noteAt } from '../../layouts/shared/faults.ts';
import { choicesIn } from '../../model/choices.ts';
import { type Plan, planOf } from '../../model/plan.ts';
import { joinsByDoors, regionOf } from '../../model/region.ts';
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
  const isRolled = choicesIn(bundle.recipe).some(
    (choice) => '$pick' in choice || ('$if' in choice && choice.$if.chance),
  );
  // Where a seed decides the links, one plan proves nothing of the others.
  if (isRolled || !alwaysReturns(plan, rule)) return undefined;
  const behind = planOf(bundle, '', optionsBehind(plan, rule));
  const rooms = new Set(scopesOf(behind).map(({ key }) => key));
  // What a link grows into joins no more than its two rooms, so this holds for every flow.
  const links = (regionOf(behind).links ?? []).filter(({ from, to }) => rooms.has(from) && rooms.has(to));
  const leadBack = flood([endAreasOf(behind.layout)[0]], (room) =>
    links.flatMap(({ from, to, oneWay }) => (to === room ? from : from === room && !oneWay ? to : [])),
  );
  const drop = links.find(({ from, to }) => leadBack.has(from) && !leadBack.has(to));
  if (!drop) return undefined;
  return impossible(
    'no-way-back',
    `the player must come back through the portal \`${id}\`, and behind it no links lead back from \`${drop.to}\``,
    at(drop, 'oneWay', `add a link from \`${drop.to}\` to \`${drop.from}\`, or remove \`oneWay\``, [
      noteAt(rule, '', 'the portal is a side trip, or something is needed across it'),
    ]),
  );
}
