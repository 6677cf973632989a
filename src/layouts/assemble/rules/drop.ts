import { flood } from '../../../core/flood.ts';
import { entryOf } from '../../../core/memo.ts';
import type { Plan } from '../../../model/plan.ts';
import { regionOf } from '../../../model/region.ts';
import { scopesOf } from '../../../model/scopes.ts';
import type { GraphLink } from '../schema.ts';
import { endAreasOf } from './edits.ts';

/**
 * The one-way links from whose ends no links lead back, to their beginnings or to the start, each with the rooms that
 * are left. What a link grows into joins no more than its two rooms, so this holds for every flow.
 */
export function dropsWithNoWayBack(plan: Plan, mayLeadBack = (_: GraphLink) => true): [GraphLink, Set<string>][] {
  const [rooms, [start]] = [new Set(scopesOf(plan).map(({ key }) => key)), endAreasOf(plan.layout)];
  const links = (regionOf(plan).links ?? []).filter(({ from, to }) => rooms.has(from) && rooms.has(to));
  const exits = new Map<string, string[]>();
  for (const { from, to, oneWay } of links.filter(mayLeadBack)) {
    entryOf(exits, from, () => []).push(to);
    if (!oneWay) entryOf(exits, to, () => []).push(from);
  }
  return links.flatMap((link): [GraphLink, Set<string>][] => {
    const beyond = link.oneWay && flood([link.to], (room) => exits.get(room) ?? []);
    return beyond && !beyond.has(link.from) && !beyond.has(start!) ? [[link, beyond]] : [];
  });
}
