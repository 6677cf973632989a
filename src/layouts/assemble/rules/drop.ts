import { flood } from '../../../core/flood.ts';
import { entryOf } from '../../../core/memo.ts';
import type { Plan } from '../../../model/plan.ts';
import { regionOf } from '../../../model/region.ts';
import { scopesOf } from '../../../model/scopes.ts';
import type { GraphLink } from '../schema.ts';
import { endAreasOf } from './edits.ts';

/**
 * A one-way link from whose end no links lead back, to its beginning or to the start. What a link grows into joins no
 * more than its two rooms, so this holds for every flow.
 */
export function dropWithNoWayBack(plan: Plan, mayLeadBack = (_: GraphLink) => true): GraphLink | undefined {
  const [rooms, [start]] = [new Set(scopesOf(plan).map(({ key }) => key)), endAreasOf(plan.layout)];
  const links = (regionOf(plan).links ?? []).filter(({ from, to }) => rooms.has(from) && rooms.has(to));
  const exits = new Map<string, string[]>();
  for (const { from, to, oneWay } of links.filter(mayLeadBack)) {
    entryOf(exits, from, () => []).push(to);
    if (!oneWay) entryOf(exits, to, () => []).push(from);
  }
  return links.find(({ from, to, oneWay }) => {
    const beyond = oneWay && flood([to], (room) => exits.get(room) ?? []);
    return beyond && !beyond.has(from) && !beyond.has(start!);
  });
}
