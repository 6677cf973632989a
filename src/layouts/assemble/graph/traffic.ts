import { opensTo } from '../leads.ts';
import { isSound, type Port } from '../template.ts';
import type { Node } from '../node.ts';
import type { Leg } from './legs.ts';
import { type Edge, facingAt, type GraphPlan, networkOf, trafficOf, type Vertex } from './network.ts';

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
    if (template.crossings.free) return true;
    // Open cells that join two doors join them both ways, so any door will do as the entry.
    if (!this.plan.player) node.entry = node.onward = used!.port;
    else if (node.site.role === 'room') this.directRoom(node, room);
    else this.directCorridor(node, leg);
    for (let use = used; use; use = use.before) if (!isSound(template, node.entry, node.onward, use.port)) return false;
    return node.site.gating?.admits!(node, this.legAt, room) ?? true;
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

  private directCorridor(node: Node, { edge, from, to }: Leg): void {
    const { entries, onwards } = trafficOf(networkOf(this.plan));
    const [first, second] = node.used!.before
      ? [node.used!.before.port, node.used!.port]
      : [node.used!.port, undefined];
    const leaves = (room: Vertex) => onwards.get(room) === edge;
    const isEnteredAtFrom =
      entries.get(to) === edge || (entries.get(from) !== edge && (leaves(from) || (!leaves(to) && edge.from === from)));
    const leadsToTo = leaves(from) || (!leaves(to) && isEnteredAtFrom);
    node.entry = isEnteredAtFrom ? first : second;
    node.onward = leadsToTo ? second : first;
  }
}
