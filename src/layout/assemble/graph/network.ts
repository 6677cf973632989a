import { clamp } from '../../../core/maths.ts';
import { memo } from '../../../core/memo.ts';
import type { Range } from '../../../core/random.ts';
import type { Plan } from '../../../model/plan.ts';
import type { GraphLink, GraphRules, Room } from '../../../model/rules/assemble.ts';
import { type Pin, type PinRow, pinRowOf } from '../pins/table.ts';

export type GraphPlan = Plan<GraphRules>;

export interface Vertex {
  index: number;
  id: string;
  rules: Room;
  edges: Edge[];
  pin: Pin | undefined;
}

export interface Edge {
  index: number;
  rules: GraphLink;
  from: Vertex;
  to: Vertex;
  /** How many pieces of corridor it may have. */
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

/** How many pieces of corridor a link may have, within its pins. */
function piecesOf(plan: GraphPlan, rules: GraphLink, row: PinRow | undefined): Range {
  const [least, most] = (rules.corridors ?? plan.layout.corridors)?.pieces ?? [0, 0];
  const pinned = row && clamp(row.of ?? row.steps.length, least, most);
  if (pinned !== undefined) return [pinned, pinned];
  const isFlush = pinRowOf(plan, { area: rules.from })?.steps[0]?.rules.joins?.includes(rules.to);
  const isOnly = () =>
    plan.layout.links.filter(({ from, to }) => [from, to].includes(rules.from) && [from, to].includes(rules.to))
      .length === 1;
  return isFlush && !least && isOnly() ? [0, 0] : [least, most];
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
    const edge = { index: edges.length, rules, from, to, pieces: piecesOf(plan, rules, pins), pins };
    for (const list of [edges, from.edges, to.edges]) list.push(edge);
  }
  const named = (id: string | undefined, otherwise: number) => (id === undefined ? rooms.at(otherwise) : byId.get(id));
  return { rooms, edges, start: named(layout.start, 0), goal: named(layout.goal, -1) };
});

export const across = ({ from, to }: Edge, room: Vertex) => (room === from ? to : from);
const isSecret = ({ rules, from, to }: Edge) => Boolean(rules.secret || from.rules.secret || to.rules.secret);

/** The rooms that can be got to from `first`, nearest first, each with the link by which it is reached. */
export function flood(first: Vertex, mayTake: (edge: Edge, from: Vertex) => boolean, until?: Vertex) {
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

/** The links from `room` back to where a flood began. */
export function trace(reached: Map<Vertex, Edge | undefined>, room: Vertex): Edge[] {
  const edges: Edge[] = [];
  for (let edge = reached.get(room); edge; edge = reached.get((room = across(edge, room)))) edges.push(edge);
  return edges;
}

/** For each room, the link by which the player first comes to it, and that by which they go on to the goal. */
export const trafficOf = memo(({ start, goal }: Network) => {
  const openFirst = (first: Vertex, end: 'from' | 'to') => {
    const allows = (edge: Edge, room: Vertex) => !edge.rules.oneWay || edge[end] === room;
    return new Map([...flood(first, allows), ...flood(first, (edge, room) => allows(edge, room) && !isSecret(edge))]);
  };
  return { entries: openFirst(start!, 'from'), onwards: openFirst(goal!, 'to') };
});
