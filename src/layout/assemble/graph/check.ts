import { type Diagnostic, impossible, invalid, isFailure } from '../../../core/diagnostics.ts';
import { sum } from '../../../core/maths.ts';
import { listed } from '../../../core/words.ts';
import { placeOf } from '../../../model/origin.ts';
import type { AssemblyPin } from '../../../model/rules/assemble.ts';
import { checkDemands, checkPieces, checkSize } from '../check.ts';
import { checkPins, type Room } from '../pins/check.ts';
import { flood, type GraphPlan, networkOf } from './network.ts';
import { choicesOf, linkName, sitesOf } from './sites.ts';

function* checkForm(plan: GraphPlan): Generator<Diagnostic> {
  const { layout } = plan;
  const network = networkOf(plan);
  const { rooms, edges, start } = network;
  if (!rooms.length)
    return yield invalid('empty-layout', 'the graph has no rooms', {
      ...placeOf(layout, 'rooms'),
      help: 'keep at least one room',
    });
  for (const key of ['start', 'goal'] as const) {
    const help = `name a room that is always there as the \`${key}\``;
    if (!network[key])
      yield invalid('no-such-room', `the ${key}, \`${layout[key]}\`, is left out`, { ...placeOf(layout, key), help });
  }
  for (const { from, to, rules } of edges) {
    const details = {
      ...placeOf(layout, 'links'),
      ...placeOf(rules),
      help: 'link it to another room, or remove the link',
    };
    if (from === to) yield invalid('self-link', `\`${from.id}\` is linked to itself`, details);
  }
  const joined = flood(start ?? rooms[0], () => true);
  const apart = rooms.filter((room) => !joined.has(room));
  if (apart.length) {
    const message = `no links lead from \`${(start ?? rooms[0]).id}\` to ${listed(
      apart.map(({ id }) => id),
      'or',
    )}`;
    const help = 'add a link; if one goes through a room with `when` or `chance`, add another that does not';
    yield invalid('disconnected', message, { ...placeOf(layout, 'rooms'), ...placeOf(apart[0].rules), help });
  }
  const { forRooms, forEdges } = choicesOf(plan);
  const help = 'widen `use`, or narrow `except`';
  for (const { index, id, rules } of rooms)
    if (!forRooms[index].length)
      yield impossible('no-pieces', `no piece can go in the room \`${id}\``, { ...placeOf(rules, 'use'), help });
  const bare = edges.find(({ index, pieces }) => pieces[0] && !forEdges[index].length);
  if (bare)
    yield impossible('no-pieces', `no piece can go on ${linkName(bare)}`, {
      ...placeOf(bare.rules.corridors ?? layout.corridors, 'use'),
      help,
    });
}

function roomOf(plan: GraphPlan, { area, link, rule, chain, within }: AssemblyPin): Room | string {
  const [{ rooms, edges }, sites] = [networkOf(plan), sitesOf(plan)];
  if (rule ?? chain?.toString() ?? within) return 'a graph has no branches or loops';
  const room = link === undefined && rooms.find(({ id }) => id === area);
  if (room) return { pools: [sites.rooms[room.index].pool], pieces: [1, 1] };
  const edge = area === undefined && edges.find(({ rules }) => rules === plan.layout.links[link ?? -1]);
  return edge
    ? { pools: [sites.corridors[edge.index].pool], pieces: edge.pieces }
    : 'the graph has no such room or link';
}

export function checkGraph(plan: GraphPlan): Diagnostic[] {
  const { rooms, edges } = networkOf(plan);
  const most = rooms.length + sum(edges.map(({ pieces }) => pieces[1]));
  const faults = [...checkForm(plan), ...checkSize(plan, most), ...checkPieces(plan, choicesOf(plan).used)];
  if (faults.some(isFailure)) return faults;
  const { kit, caps, demands } = sitesOf(plan);
  // A room that no piece has the doors for is a fault of doors, not of numbers.
  const fault = demands.every(({ pool, least }) => pool.pieces.length || !least) && checkDemands(plan, kit, demands);
  return fault ? [fault] : checkPins(plan, caps, (pin) => roomOf(plan, pin));
}
