// Whether a piece can give each link of a room a door, whatever lies around it.
import type { Gating } from '../gating.ts';
import { mayFace } from '../leads.ts';
import type { Node } from '../node.ts';
import { clash, isSound, loneDoorsOf, type Port, type Template } from '../template.ts';
import type { Leg } from './legs.ts';
import { across, type Edge, explore, facingAt, type GraphPlan, networkOf, trafficOf, type Vertex } from './network.ts';
import { suitsLink } from './sites.ts';

/** The doors that a room's links have so far. */
export type RoomDoors = Map<Edge, Port>;

/** The links by which the player first comes to a room, and goes on to the goal. */
export interface Transit {
  entry: Edge | undefined;
  onward: Edge | undefined;
  /** It is the one that the search assumes. */
  isPlanned?: boolean;
}

/** After so many tries of a door, a piece is taken to fit. */
const DOORS_TRIED = 5000;

/** Of a room that still lacks a link, and so has no caps. `legAt` is by joint. */
export function roomDoorsOf(node: Node, legAt: (Leg | undefined)[]): RoomDoors {
  const doors: RoomDoors = new Map();
  for (let use = node.used; use; use = use.before) doors.set(legAt[use.joint]!.edge, use.port);
  return doors;
}

export function plannedTransit(plan: GraphPlan, room: Vertex): Transit {
  const { entries, onwards } = trafficOf(networkOf(plan));
  return { entry: entries.get(room), onward: onwards.get(room), isPlanned: true };
}

/** The planned one, and then all that a loop allows. */
export function* transitsOf(plan: GraphPlan, room: Vertex): Generator<Transit> {
  const { start, goal, rooms, edges } = networkOf(plan);
  const planned = plannedTransit(plan, room);
  yield planned;
  if (!plan.player || edges.length < rooms.length) return;
  const linksTo = (first: Vertex, end: 'from' | 'to') => {
    const allows = (edge: Edge, near: Vertex) => !edge.rules.oneWay || edge[end] === near;
    const beyond = explore(first, (edge, near) => allows(edge, near) && across(edge, near) !== room);
    const leadsHere = (edge: Edge) => beyond.has(across(edge, room)) && allows(edge, across(edge, room));
    return first === room ? [undefined] : room.edges.filter(leadsHere);
  };
  const onwards = linksTo(goal!, 'to');
  for (const entry of linksTo(start!, 'from'))
    for (const onward of onwards) if (entry !== planned.entry || onward !== planned.onward) yield { entry, onward };
}

/** Whether any doors of a piece will do for a room, so long as they are enough. */
export const takesAnyDoors = (room: Vertex, { crossings }: Template) =>
  crossings.free && room.edges.every(({ leads }) => !leads);

/** False if the links that have no door yet cannot all get one. */
export function mayFill(
  plan: GraphPlan,
  room: Vertex,
  template: Template,
  transit: Transit,
  gating: Gating | undefined,
  doors: RoomDoors = new Map(),
): boolean {
  if (!gating && takesAnyDoors(room, template)) return true;
  let triesLeft = DOORS_TRIED;
  const holds = (capped?: Port) => {
    const used = [...doors.values()];
    // Open cells that join two doors join them both ways, so any door will do as the entry.
    const [entry, onward] = [transit.entry, transit.onward].map((edge) => (plan.player ? doors.get(edge!) : used[0]));
    return (
      (capped ? [capped] : used).every((port) => isSound(template, entry, onward, port)) &&
      (gating?.suitsRoom!(room, template, doors, transit, capped) ?? true)
    );
  };
  const isTaken = (port: Port) => [...doors.values()].some((other) => clash(other, port));
  const hasDoor = (edge: Edge, goesOn: () => boolean) => {
    const way = facingAt(edge, room);
    return template.ports.some((port) => {
      if (isTaken(port) || !suitsLink(plan, edge, port) || (way && !mayFace(template, port, way))) return false;
      doors.set(edge, port);
      const fits = --triesLeft < 0 || (holds() && goesOn());
      doors.delete(edge);
      return fits;
    });
  };
  const capsRest = () =>
    plan.layout.unused === 'wall' || [...loneDoorsOf(template)].every((port) => isTaken(port) || holds(port));
  const fill = (): boolean => {
    const [next, ...later] = room.edges.filter((edge) => !doors.has(edge));
    // A link that has no door left shows at once, and not after every way to serve those before it.
    return next ? later.every((edge) => hasDoor(edge, () => true)) && hasDoor(next, fill) : capsRest();
  };
  return holds() && fill();
}
