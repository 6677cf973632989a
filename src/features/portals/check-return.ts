// The links of a graph cannot cut the player off from a portal that they must come back through, or from what they carry.
import { type Diagnostic, impossible } from '../../core/diagnostics.ts';
import { flood } from '../../core/flood.ts';
import { dropsWithNoWayBack } from '../../layouts/assemble/rules/drop.ts';
import { endAreasOf } from '../../layouts/assemble/rules/edits.ts';
import { at, noteAt } from '../../layouts/shared/faults.ts';
import { type Plan, planOf, rollsChoices } from '../../model/plan.ts';
import { joinsByDoors, regionOf } from '../../model/region.ts';
import { scopesOf } from '../../model/scopes.ts';
import { areasThat } from '../abilities/region.ts';
import { optionsBehind } from './rules/behind.ts';
import { bundleOfRule, fetcherOf } from './rules.ts';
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
  const drop = dropsWithNoWayBack(planOf(bundle, '', optionsBehind(plan, rule)))[0]?.[0];
  if (!drop) return undefined;
  return impossible(
    'no-way-back',
    `the player must come back through the portal \`${id}\`, and behind it no links lead back from \`${drop.to}\``,
    at(drop, 'oneWay', `add a link from \`${drop.to}\` to \`${drop.from}\`, or remove \`oneWay\``, [
      noteAt(rule, '', 'the portal is a side trip, or something is needed across it'),
    ]),
  );
}

/** Why something that is carried cannot lie in these rooms, if it cannot. */
function whyNotIn(plan: Plan, name: string, rooms: Set<string>): string | undefined {
  const { links = [], areas = [] } = regionOf(plan);
  const [giver] = areasThat(plan, 'gives', name);
  if (giver) return rooms.has(giver.key) ? undefined : `it lies in \`${giver.key}\``;
  const isThere = (room: string) => areas.some(({ key }) => key === room);
  if (links.some(({ lock, from, to }) => lock === name && [from, to].every(isThere) && !rooms.has(from)))
    return 'its key must lie before its lock';
  const waysOn = (room: string) =>
    links.flatMap(({ from, to, secret, lock, oneWay }) =>
      secret || (lock && fetcherOf(plan, lock)?.carry?.length)
        ? []
        : from === room
          ? to
          : to === room && !oneWay
            ? from
            : [],
    );
  if (![...flood([endAreasOf(plan.layout)[0]!], waysOn)].some((room) => rooms.has(room)))
    return 'it may not lie behind a secret door, or a lock whose key is fetched by a portal that carries';
  const isBarred = rooms.size === 1 && areas.some(({ key, keyless }) => keyless && rooms.has(key));
  return isBarred && !fetcherOf(plan, name) ? 'that room has `keys: false`' : undefined;
}

/** What is carried must be in reach from everywhere, and so lies past every drop. */
export function* checkCarried(plan: Plan, id: string, rule: PortalRule): Generator<Diagnostic> {
  for (const name of rule.carry ?? []) {
    for (const [drop, beyond] of dropsWithNoWayBack(plan)) {
      const why = whyNotIn(plan, name, beyond);
      if (!why) continue;
      return yield impossible(
        'no-way-back',
        `no links lead back from \`${drop.to}\`, and \`${name}\` cannot be found from there: ${why}`,
        at(drop, 'oneWay', `add a link from \`${drop.to}\` to \`${drop.from}\`, or remove \`oneWay\``, [
          noteAt(rule, 'carry', `the portal \`${id}\` carries it, so it must be in reach from everywhere`),
        ]),
      );
    }
  }
}
