import type { Note } from '../../../core/diagnostics.ts';
import { sum } from '../../../core/maths.ts';
import type { Plan } from '../../../model/plan.ts';
import type { Culprit } from '../../shared/demands.ts';
import { noteAt } from '../../shared/faults.ts';
import type { FailureCause } from '../board.ts';
import { across, type Edge, type GraphPlan, isGraph, networkOf, type Vertex } from '../graph/network.ts';
import { sitesOf } from '../graph/sites.ts';
import type { Search } from '../search.ts';
import { ringsOf } from './rings.ts';

const CAUSES: Record<FailureCause, [what: string, help: string]> = {
  overlap: ['overlapped', 'add smaller pieces, bends or corridors, or let pieces `turn`'],
  room: ['blocked a door that was needed', 'add smaller pieces or corridors, or pieces with more doors'],
  bounds: ['left the bounds', 'widen `bounds`, or ask for fewer pieces'],
  pin: ['broke a pin', 'remove some `pins`, or pin the pieces between them too'],
  apart: ['broke `apart`', 'lower its `pieces`, or add pieces that it does not name'],
  hook: ['were refused by the `accept` hook', 'loosen the hook'],
  doors: ['had no door to suit', 'add pieces with other doors, or let pieces `turn`'],
  limit: ['broke a `min`, `max` or `repeatGap`', 'loosen those limits, or add pieces'],
  loop: ['could not close a loop', 'give the loop more pieces, or corridors of more lengths'],
};

export interface Blame {
  culprit: Culprit;
  help?: string;
  notes?: Note[];
}

/** Fewer neighbours than this seldom crowd a room by themselves. */
const CROWD = 2;

/** A room beside the place where most tries failed, whose other links always left no room for its last ones. */
function overfullHub(plan: GraphPlan, stuckAt: Culprit, mostLinks: number[]): Blame | undefined {
  const [{ rooms }, sites] = [networkOf(plan), sitesOf(plan)];
  const onRings = new Set(ringsOf(plan).flat());
  const isSpoke = (hub: Vertex, edge: Edge) =>
    !onRings.has(edge) &&
    [sites.corridors[edge.index], sites.rooms[across(edge, hub).index]].some(({ culprit }) => culprit === stuckAt);
  const hub = rooms.find(
    (room) =>
      mostLinks[room.index] >= CROWD &&
      mostLinks[room.index] < room.edges.length &&
      room.edges.some((edge) => isSpoke(room, edge)),
  );
  if (!hub) return undefined;
  const { culprit } = sites.rooms[hub.index];
  const message = `\`${hub.id}\` has ${hub.edges.length} links, and no try found room round it for more than ${mostLinks[hub.index]}`;
  const help = `give \`${hub.id}\` a larger piece, smaller neighbours or \`corridors\`, or move one of its links to another room`;
  return { culprit, help, notes: [noteAt(hub.rules, '', message)] };
}

/** The rule at which most tries of a search failed, and why. */
export function blame(plan: Plan, { tally, mostLinks }: Pick<Search, 'tally' | 'mostLinks'>): Blame | undefined {
  if (!tally.size) return undefined;
  const total = (causes: object) => sum(Object.values(causes));
  const [[culprit, causes]] = [...tally].sort((a, b) => total(b[1]) - total(a[1]));
  const ranked = (Object.entries(causes) as [FailureCause, number][]).sort((a, b) => b[1] - a[1]);
  if (!ranked.length) return { culprit };
  const isCrowded = ['overlap', 'room'].includes(ranked[0][0]);
  const hub = isCrowded && isGraph(plan) && overfullHub(plan, culprit, mostLinks);
  if (hub) return hub;
  const shares = ranked
    .map(([cause, count]) => `${Math.round((100 * count) / total(causes))}% ${CAUSES[cause][0]}`)
    .filter((share) => !share.startsWith('0%'));
  const note = noteAt(culprit.rules, '', `most tries failed at ${culprit.name}: ${shares.join(', ')}`);
  return { culprit, help: CAUSES[ranked[0][0]][1], notes: [note] };
}
