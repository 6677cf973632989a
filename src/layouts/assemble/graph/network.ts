import type { Vec } from '../../../core/geometry.ts';
import { clamp } from '../../../core/maths.ts';
import { memo } from '../../../core/memo.ts';
import type { Range } from '../../../core/random.ts';
import { isSecret } from '../../../features/locks/rules.ts';
import { vectorOf } from '../../../model/directions.ts';
import type { Plan } from '../../../model/plan.ts';
import { opposite } from '../leads.ts';
import { type SlotPin, type PinRow, pinRowOf } from '../pins/table.ts';
import type { Corridors, GraphLink, GraphRules, GraphRoom } from '../schema.ts';
import { type Style, carveStyleOf } from '../../carve/rules.ts';

export type GraphPlan = Plan<GraphRules>;

export interface Vertex {
  index: number;
  id: string;
  rules: GraphRoom;
  edges: Edge[];
  pin: SlotPin | undefined;
}

export interface Edge {
  index: number;
  rules: GraphLink;
  from: Vertex;
  to: Vertex;
  secret: boolean;
  leads: Vec | undefined;
  /** Its own, or else the layout's. */
  corridors: Corridors | undefined;
  carve: Style | undefined;
  /** How many pieces of corridor it may have. One that is laid by a search may have more. */
  pieces: Range;
  pins: PinRow | undefined;
}

/** The rooms of a plan, and the links between those that are in it. */
export interface Network {
  rooms: Vertex[];
  edges: Edge[];
  start: Vertex | undefined;
  goal: Vertex | undefined;
}

export const isGraph = (plan: Plan): plan is GraphPlan => plan.layout.kind === 'graph';

/** How many pieces of corridor a link may have, within its pins. */
function piecesOf(plan: GraphPlan, rules: GraphLink, [least, most]: Range, row: PinRow | undefined): Range {
  if (row) return [clamp(row.of ?? row.steps.length, least, most), clamp(row.of ?? most, least, most)];
  const isFlush = pinRowOf(plan, { area: rules.from })?.steps[0]?.rules.joins?.includes(rules.to);
  const isOnly = () =>
    plan.layout.links.filter(({ from, to }) => [from, to].includes(rules.from) && [from, to].includes(rules.to))
      .length === 1;
  return isFlush && !least && isOnly() ? [0, 0] : [least, most];
}

/** Between a placed room and a new one, a corridor that is laid from pieces has at most this many more than it must. */
const SPARE_PIECES = 2;

function rangeOf(corridors: Corridors | undefined, carve: Style | undefined): Range {
  if (!carve) return corridors?.pieces ?? [0, 0];
  const [least, most] = carve.length;
  return carve.laidFrom ? [least, Math.min(most, least + Math.min(SPARE_PIECES, carve.bends))] : [0, 0];
}

export const networkOf = memo((plan: GraphPlan): Network => {
  const { layout } = plan;
  const rooms = Object.entries(layout.rooms).map(([id, rules], index): Vertex => ({
    index,
    id,
    rules,
    edges: [],
    pin: pinRowOf(plan, { area: id })?.steps[0],
  }));
  const byId = new Map(rooms.map((room) => [room.id, room]));
  const edges: Edge[] = [];
  for (const [link, rules] of layout.links.entries()) {
    const [from, to] = [byId.get(rules.from), byId.get(rules.to)];
    if (!from || !to) continue;
    const pins = pinRowOf(plan, { link });
    const corridors = rules.corridors ?? layout.corridors;
    const style = carveStyleOf(corridors);
    const pieces = piecesOf(plan, rules, pins && style?.laidFrom ? style.length : rangeOf(corridors, style), pins);
    // Pinned pieces need no search.
    const carve = pins && style?.laidFrom ? undefined : style;
    const edge = {
      index: edges.length,
      rules,
      from,
      to,
      secret: isSecret(layout, rules),
      leads: rules.leads === undefined ? undefined : vectorOf(rules.leads, plan.view),
      corridors,
      carve,
      pieces,
      pins,
    };
    for (const list of [edges, from.edges, to.edges]) list.push(edge);
  }
  const named = (id: string | undefined, otherwise: number) => (id === undefined ? rooms.at(otherwise) : byId.get(id));
  return { rooms, edges, start: named(layout.start, 0), goal: named(layout.goal, -1) };
});

export const across = ({ from, to }: Edge, room: Vertex) => (room === from ? to : from);
/** The way in which a room's door for this link must face, if it matters. */
export const facingAt = ({ leads, from }: Edge, room: Vertex) => leads && (room === from ? leads : opposite(leads));
export const roomsOf = (edges: Edge[]) => [...new Set(edges.flatMap(({ from, to }) => [from, to]))];

/** Some links and their rooms, as a network of their own. Each keeps its `index` in the whole. */
export function subgraphOf(some: Edge[]): Network {
  const rooms = new Map(roomsOf(some).map((room): [Vertex, Vertex] => [room, { ...room, edges: [] }]));
  const edges = some.map((edge) => ({ ...edge, from: rooms.get(edge.from)!, to: rooms.get(edge.to)! }));
  for (const edge of edges) for (const end of [edge.from, edge.to]) end.edges.push(edge);
  return { rooms: [...rooms.values()], edges, start: undefined, goal: undefined };
}

/** The rooms that can be got to from `first`, nearest first, each with the link by which it is reached. */
export function explore(first: Vertex, mayTake: (edge: Edge, from: Vertex) => boolean, until?: Vertex) {
  const reached = new Map<Vertex, Edge | undefined>([[first, undefined]]);
  for (const room of reached.keys()) {
    for (const edge of room.edges) {
      const other = across(edge, room);
      if (reached.has(other) || !mayTake(edge, room)) continue;
      reached.set(other, edge);
      if (other === until) return reached;
    }
  }
  return reached;
}

/** The links from `room` back to where `explore` began. */
export function trace(reached: Map<Vertex, Edge | undefined>, room: Vertex): Edge[] {
  const edges: Edge[] = [];
  for (let edge = reached.get(room); edge; edge = reached.get((room = across(edge, room)))) edges.push(edge);
  return edges;
}

/** For each room, the link by which the player first comes to it, and that by which they go on to the goal. */
export const trafficOf = memo(({ start, goal }: Network) => {
  const openFirst = (first: Vertex, end: 'from' | 'to') => {
    const allows = (edge: Edge, room: Vertex) => !edge.rules.oneWay || edge[end] === room;
    return new Map([...explore(first, allows), ...explore(first, (edge, room) => allows(edge, room) && !edge.secret)]);
  };
  return { entries: openFirst(start!, 'from'), onwards: openFirst(goal!, 'to') };
});
