import { invalid } from '../../../core/diagnostics.ts';
import { sum } from '../../../core/maths.ts';
import type { Tables } from '../../../model/job.ts';
import { memoByStem } from '../../../model/plan.ts';
import { at, firstFaults, type Refusals, namesOf, noPieces } from '../../shared/faults.ts';
import { checkBarred, checkDemands, checkPieces, checkSize } from '../check.ts';
import { tablesOfKit } from '../kit.ts';
import { mayOpenTo, noDoorThatLeads } from '../leads.ts';
import { checkGating } from '../gating.ts';
import { checkRowPins, type RowLimits } from '../pins/check.ts';
import { doorlessFaults } from '../reasons/doorless.ts';
import { doorsAgainstLinks, doorsThatMeetNothing } from '../reasons/doors.ts';
import { linksThatCross, ringsOfWrongParity } from '../reasons/rings.ts';
import type { AssemblyPin } from '../schema.ts';
import { checkHosts, checkRoomDoors } from './candidates.ts';
import { explore, facingAt, type GraphPlan, networkOf } from './network.ts';
import { choicesOf, linkName, sitesOf, strandsDoor } from './sites.ts';
import { carvingOf } from '../carving.ts';

const faultsOfPieces = memoByStem((plan: GraphPlan) => checkPieces(plan, choicesOf(plan).used));

function* checkForm(plan: GraphPlan): Refusals {
  const { layout } = plan;
  const network = networkOf(plan);
  const { rooms, edges, start = rooms[0] } = network;
  if (!rooms.length)
    return yield invalid('empty-layout', 'the graph has no rooms', at(layout, 'rooms', 'keep at least one room'));
  for (const key of ['start', 'goal'] as const) {
    const help = `name a room that is always there as the \`${key}\``;
    if (!network[key])
      yield invalid('unknown-name', `the ${key}, \`${layout[key]}\`, is left out`, at(layout, key, help));
  }
  for (const { from, rules } of edges.filter(({ from, to }) => from === to))
    yield invalid(
      'self-link',
      `\`${from.id}\` is linked to itself`,
      at(rules, '', 'link it to another room, or remove the link'),
    );
  const joined = explore(start, () => true);
  const apart = rooms.filter((room) => !joined.has(room));
  if (apart.length) {
    const help = 'add a link; if one goes through a room with `when` or `chance`, add another that does not';
    yield invalid(
      'disconnected',
      `no links lead from \`${start.id}\` to ${namesOf(apart, 'or')}`,
      at(apart[0].rules, '', help),
    );
  }
  const { forRooms, forEdges, used } = choicesOf(plan);
  for (const { index, id, rules } of rooms) if (!forRooms[index].length) yield noPieces(`in the room \`${id}\``, rules);
  const bare = edges.find(({ index, pieces }) => pieces[0] && !forEdges[index].length);
  if (bare) yield noPieces(`on ${linkName(bare)}`, bare.corridors);
  yield checkSize(plan, rooms.length + sum(edges.map(({ pieces }) => pieces[1])));
  yield* faultsOfPieces(plan);
  yield* (
    carvingOf(plan)?.checkStyles(
      plan,
      edges.map(({ corridors }) => corridors),
      used,
    ) ?? []
  );
}

function checkDoorless(plan: GraphPlan): Refusals {
  const [{ rooms, edges }, { forRooms, forEdges }] = [networkOf(plan), choicesOf(plan)];
  if (!edges.length) return [];
  const places = [
    ...rooms.map(({ index, id, rules }) => ({
      name: `the room \`${id}\``,
      rules,
      key: 'use',
      pieces: forRooms[index],
    })),
    ...edges
      .filter(({ pieces }) => pieces[0])
      .map((edge) => ({ name: 'a corridor', rules: edge.corridors, key: 'use', pieces: forEdges[edge.index] })),
  ];
  return doorlessFaults(plan, places, plan.layout.pins);
}

function* checkLeads(plan: GraphPlan): Refusals {
  for (const room of networkOf(plan).rooms) {
    let { templates } = sitesOf(plan).rooms[room.index].pool;
    for (const edge of room.edges.filter(({ leads }) => leads)) {
      templates = templates.filter((template) => mayOpenTo(template, facingAt(edge, room)!));
      if (!templates.length) return yield noDoorThatLeads(`the room \`${room.id}\``, edge.rules, plan.view);
    }
  }
}

function limitsOf(plan: GraphPlan, { area, link, rule, chain, within }: AssemblyPin): RowLimits | string {
  const [{ rooms, edges }, sites] = [networkOf(plan), sitesOf(plan)];
  if (rule ?? chain?.toString() ?? within) return 'a graph has no branches or loops';
  const room = link === undefined && rooms.find(({ id }) => id === area);
  if (room) return { pools: [sites.rooms[room.index].pool], pieces: [1, 1] };
  const edge = area === undefined && edges.find(({ rules }) => rules === plan.layout.links[link ?? -1]);
  return edge
    ? { pools: [sites.corridors[edge.index].pool], pieces: edge.pieces }
    : 'the graph has no such room or link';
}

const checkGraphPins = (plan: GraphPlan) => checkRowPins(plan, sitesOf(plan).caps, (pin) => limitsOf(plan, pin));

const checkNumbers = (plan: GraphPlan) => [checkDemands(plan, sitesOf(plan).kit, sitesOf(plan).demands)];

const checkGraphBarred = (plan: GraphPlan) =>
  networkOf(plan).edges.length ? checkBarred(plan, sitesOf(plan).kit, (template) => strandsDoor(plan, template)) : [];

const BEFORE_KIT = [checkForm, checkDoorless];

export function* tablesOfGraph(plan: GraphPlan): Tables {
  if (!(yield* tablesOfKit(plan, choicesOf(plan).used, () => !firstFaults(plan, BEFORE_KIT).length))) return;
  yield sitesOf(plan);
  yield* carvingOf(plan)?.tablesOfPlanar(plan) ?? [];
}

/** The plainest reason comes first, and hides those that follow from it. */
export const checkGraph = (plan: GraphPlan) =>
  firstFaults(plan, [
    ...BEFORE_KIT,
    checkGating,
    doorsAgainstLinks,
    doorsThatMeetNothing,
    checkLeads,
    checkGraphPins,
    (each) => carvingOf(each)?.checkDoorways(each) ?? [],
    checkGraphBarred,
    checkNumbers,
    checkRoomDoors,
    checkHosts,
    linksThatCross,
    ringsOfWrongParity,
  ]);
