import { entryOf, memo } from '../../../core/memo.ts';
import type { Plan } from '../../../model/plan.ts';
import { crossingsOf } from '../../../play/crossings.ts';
import { playersOf } from '../gating.ts';
import { opensTo } from '../leads.ts';
import { isSound, type Port, type Template } from '../template.ts';
import type { Node } from '../node.ts';
import { loopedIn } from './ears.ts';
import { roomDoorsOf, mayFill, transitsOf, plannedTransit, takesAnyDoors } from './fitting.ts';
import type { Leg } from './legs.ts';
import { type Edge, facingAt, type GraphPlan, networkOf, trafficOf, type Vertex } from './network.ts';
import { sitesOf } from './sites.ts';

/** Bounds memory where doors may lie anywhere. */
const VERDICTS_KEPT = 4096;
const verdictsOf = memo((_: Vertex | Leg) => new Map<string, boolean>());

/** Whether the player gets from each door to each other as they get back, and is never stuck on the way. */
function isReversible(plan: Plan, { variant, ports }: Template): boolean {
  const { free, reaches, safe } = crossingsOf(plan, variant);
  const isEven = (a: number, b: number) => reaches(a, b) === reaches(b, a) && safe(a, b) === reaches(a, b);
  return free || ports.every((a) => ports.every((b) => isEven(a.index, b.index)));
}

/** Round a loop, a player who cannot cross a piece in the direction that the search assumes may do so in the other. */
export function assumesDirection(plan: GraphPlan): boolean {
  const [network, sites] = [networkOf(plan), sitesOf(plan)];
  if (!plan.player) return false;
  const isOpen = (room: Vertex) => [...transitsOf(plan, room)].length > 1;
  const mayTurn = (edge: Edge) => loopedIn(network).has(edge) && !edge.rules.oneWay && edge.pieces[1];
  return [
    ...network.rooms.filter(isOpen).map(({ index }) => sites.rooms[index]),
    ...network.edges.filter(mayTurn).map(({ index }) => sites.corridors[index]),
  ].some(({ pool }) => playersOf(plan).some((each) => !pool.templates.every((one) => isReversible(each, one))));
}

/** Holds the pieces of a graph to `leads`, and to what the player can cross in the directions in which it sends them. */
export class Traffic {
  private readonly plan: GraphPlan;
  private readonly legAt: (Leg | undefined)[];

  constructor(plan: GraphPlan, legAt: (Leg | undefined)[]) {
    this.plan = plan;
    this.legAt = legAt;
  }

  /** Whether a piece of this leg, which if it is a room is `room`, is sound with the doors that it uses so far. */
  allows(leg: Leg, node: Node, room: Vertex): boolean {
    const { template, used } = node;
    if (node.site.role === 'room' && !room.edges.every((edge) => this.mayLead(node, room, edge))) return false;
    if (node.site.role === 'room' && room.edges.length === 1 && used!.port.endsInWall) return false;
    if (template.crossings.free) return true;
    if (node.site.role !== 'room') return this.passes(leg, node, used!.before && used!.port);
    // Open cells that join two doors join them both ways, so any door will do as the entry.
    if (!this.plan.player) node.entry = node.onward = used!.port;
    else this.directRoom(node, room);
    for (let use = used; use; use = use.before) if (!isSound(template, node.entry, node.onward, use.port)) return false;
    return node.site.gating?.admitsRoom!(node, room, roomDoorsOf(node, this.legAt)) ?? true;
  }

  /** Whether a piece of corridor is sound, if the leg goes on by `exit`. */
  private passes(leg: Leg, node: Node, exit: Port | undefined): boolean {
    const { template, used } = node;
    if (template.crossings.free) return true;
    const { port } = used!.before ?? used!;
    if (!this.plan.player) node.entry = node.onward = port;
    else this.directCorridor(node, leg, port, exit);
    const ports = exit ? [port, exit] : [port];
    return (
      ports.every((each) => isSound(template, node.entry, node.onward, each)) &&
      (node.site.gating?.admitsCorridor!(node, leg, ports) ?? true)
    );
  }

  /** Whether a room's other links can still get doors, if this one takes `port`. */
  leavesDoors(node: Node, room: Vertex, edge?: Edge, port?: Port): boolean {
    const { template, site } = node;
    if (!site.gating && takesAnyDoors(room, template)) return true;
    const doors = roomDoorsOf(node, this.legAt);
    if (edge) doors.set(edge, port!);
    const key = `${template.id} ${room.edges.map((each) => doors.get(each)?.index)}`;
    const fits = () => mayFill(this.plan, room, template, plannedTransit(this.plan, room), site.gating, doors);
    return entryOf(verdictsOf(room), key, fits, VERDICTS_KEPT);
  }

  /** As `passes`, for an exit that may not be taken. */
  leadsOn(leg: Leg, node: Node, exit: Port): boolean {
    const { template, used, step } = node;
    if (template.crossings.free) return true;
    const key = `${template.id} ${step} ${used!.port.index} ${exit.index}`;
    // Judging marks a node. That must not show, or a level would depend on which verdicts earlier ones have left.
    return entryOf(verdictsOf(leg), key, () => this.passes(leg, Object.create(node) as Node, exit), VERDICTS_KEPT);
  }

  private doorOf(node: Node, edge: Edge | undefined): Port | undefined {
    for (let use = node.used; use; use = use.before) if (this.legAt[use.joint]?.edge === edge) return use.port;
  }

  /** A link with `leads` has a door that faces so, or one is still free for it. */
  private mayLead(node: Node, room: Vertex, edge: Edge): boolean {
    const way = facingAt(edge, room);
    if (!way) return true;
    const door = this.doorOf(node, edge);
    return node.template.ports.some((port) => (door ? port === door : node.isFree(port)) && opensTo(node, port, way));
  }

  private directRoom(node: Node, room: Vertex): void {
    const { entries, onwards } = trafficOf(networkOf(this.plan));
    node.entry = this.doorOf(node, entries.get(room));
    node.onward = this.doorOf(node, onwards.get(room));
  }

  private directCorridor(node: Node, { edge, from, to }: Leg, first: Port, second: Port | undefined): void {
    const { entries, onwards } = trafficOf(networkOf(this.plan));
    const leaves = (room: Vertex) => onwards.get(room) === edge;
    const isEnteredAtFrom =
      entries.get(to) === edge || (entries.get(from) !== edge && (leaves(from) || (!leaves(to) && edge.from === from)));
    const leadsToTo = leaves(from) || (!leaves(to) && isEnteredAtFrom);
    node.entry = isEnteredAtFrom ? first : second;
    node.onward = leadsToTo ? second : first;
  }
}
