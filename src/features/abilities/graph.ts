// Labels the doors of a graph: a room is its own gate, or else the corridor or the room before it is.
import type { Diagnostic } from '../../core/diagnostics.ts';
import { entryOf, memo, own } from '../../core/memo.ts';
import type { Gating } from '../../layouts/assemble/gating.ts';
import { canTake } from '../../layouts/assemble/graph/candidates.ts';
import { type Transit, plannedTransit, type RoomDoors } from '../../layouts/assemble/graph/fitting.ts';
import type { Leg } from '../../layouts/assemble/graph/legs.ts';
import {
  across,
  type Edge,
  explore,
  type GraphPlan,
  type Network,
  networkOf,
  trace,
  type Vertex,
} from '../../layouts/assemble/graph/network.ts';
import { sitesOf } from '../../layouts/assemble/graph/sites.ts';
import type { Node } from '../../layouts/assemble/node.ts';
import type { Port, Template } from '../../layouts/assemble/template.ts';
import { namesOf } from '../../layouts/shared/faults.ts';
import { namedLocks } from '../locks/rules.ts';
import { mayHoldGift } from './gifts.ts';
import { PieceJudge, type Label, type LabelledDoor, labelFor, type DoorNeeded } from './judge.ts';
import { FindingOrder, type Held, heldOf, holdsAll } from './order.ts';
import { leftBehind, noGate } from './refusals.ts';

/** Where a player who holds so much gets to. */
interface Range {
  /** The rooms that they can go through. */
  passed: Set<Vertex>;
  /** For each room that they get to, the links by which, the first one first. */
  arrivals: Map<Vertex, Edge[]>;
}

/** One end of a link. */
interface End {
  /** Of the room's door. */
  door: Label;
  /** What is held before each gate in the corridor that leads to that door, from the door outwards. */
  gates: Held[];
  /** With which abilities besides the player must be able to go out by it, and on to the far room. */
  outings: Set<Held>;
}

/** What a piece was last admitted with. */
type Fitted = [doors: LabelledDoor[], entry: LabelledDoor | undefined, targets: DoorNeeded[]];

const mayLeave = ({ rules, from }: Edge, room: Vertex) => !rules.oneWay || from === room;

export class GraphGating implements Gating {
  readonly order: FindingOrder;
  private readonly judge: PieceJudge;
  private readonly plan: GraphPlan;
  private readonly network: Network;
  private readonly ranges = new Map<Held, Range>();
  private readonly fitted = new WeakMap<Node, Fitted>();
  /** By link, what is held along its corridor, but for the gates at either end. */
  private middles: Held[] = [];
  /** By link, its `from` and its `to`. */
  private ends: End[][] = [];
  /** The rooms whose own pieces turned out to be no gate at all their doors, so that it must lie before them. */
  private readonly spared = new Set<Vertex>();
  private refusals?: Diagnostic[];

  constructor(plan: GraphPlan) {
    [this.plan, this.network] = [plan, networkOf(plan)];
    const within = (held: Held) =>
      [...this.rangeOf(held).arrivals.keys()].reduce((found, room) => {
        const gives = heldOf(plan, room.rules.gives);
        // What it needs itself may lie before its gate.
        const lacking = this.needsOf(room) & ~held;
        return found | (lacking ? (holdsAll(gives, lacking) && !this.isShutWhole(room) ? lacking : 0) : gives);
      }, 0);
    this.order = new FindingOrder(plan, within);
    this.judge = new PieceJudge(this.order, this.network.rooms.map(this.sureIn));
  }

  get faults() {
    return (this.refusals ??= this.settle());
  }

  /** A gate in a corridor could lie elsewhere in it, or in the room before. Several abilities could share gates otherwise. */
  get isForced() {
    return this.order.bits.length === 1 && !this.faults.length && this.ends.flat().every(({ gates }) => !gates.length);
  }

  get atGoal() {
    return this.sureIn(this.network.goal!);
  }

  private needsOf = (room: Vertex) => heldOf(this.plan, room.rules.needs);
  private sureIn = (room: Vertex) => this.order.neededFor((held) => this.rangeOf(held).passed.has(room));
  private endOf = ({ index, from }: Edge, room: Vertex) => this.ends[index][Number(from !== room)];

  /** A dead end has no second door to keep the player from, and the goal may lie before any. */
  private isShutWhole = (room: Vertex) => room.edges.length < 2 || room === this.network.goal;

  private rangeOf(held: Held): Range {
    return entryOf(this.ranges, held, () => {
      const range: Range = { passed: new Set(), arrivals: new Map([[this.network.start!, []]]) };
      const hasKey = ({ rules: { lock } }: Edge) =>
        own(namedLocks(this.plan.layout), lock!)?.key?.in?.some((id) =>
          [...range.passed].some((room) => room.id === id),
        ) ?? true;
      // A key that is found opens links of rooms that have been looked at.
      for (let size = -1; size < range.passed.size;) {
        size = range.passed.size;
        for (const room of range.arrivals.keys()) {
          if (!holdsAll(held, this.needsOf(room))) continue;
          range.passed.add(room);
          for (const edge of room.edges.filter((each) => mayLeave(each, room) && hasKey(each))) {
            const edges = entryOf(range.arrivals, across(edge, room), () => []);
            if (!edges.includes(edge)) edges.push(edge);
          }
        }
      }
      return range;
    });
  }

  private settle(): Diagnostic[] {
    const { rooms, edges } = this.network;
    this.ends = edges.map((edge) => {
      const [from, to] = [edge.from, edge.to].map((room) => {
        const wants = this.sureIn(room);
        return {
          wants,
          has: wants & this.order.neededFor((held) => Boolean(this.rangeOf(held).arrivals.get(room)?.includes(edge))),
        };
      });
      this.middles[edge.index] = edge.rules.oneWay ? from.has : from.has & to.has;
      return [from, to].map((door) => ({ door, gates: [], outings: new Set() }));
    });
    const faults = rooms.flatMap((room) => this.gate(room) ?? []);
    if (!faults.length) faults.push(...this.order.bits.flatMap((bit) => this.keepWaysFor(bit) ?? []));
    const isUnfit = (room: Vertex) =>
      this.lackedIn(room) && !canTake(this.plan, room, this) && canTake(this.plan, room, undefined);
    const unfit = faults.length ? undefined : rooms.find(isUnfit);
    if (!unfit) return faults;
    if (unfit.edges.every((edge) => holdsAll(this.endOf(edge, unfit).door.has, this.sureIn(unfit))))
      return [this.noGateIn(unfit)];
    this.spared.add(unfit);
    return this.settle();
  }

  /** The abilities for which a room's piece must be a gate between two of its doors. */
  private lackedIn(room: Vertex): Held {
    const labels = room.edges.map((edge) => this.endOf(edge, room).door);
    const lackedAt = (from: Label) => labels.reduce((all, to) => (to === from ? all : all | (to.wants & ~from.has)), 0);
    return labels.reduce((all, from) => all | lackedAt(from), 0);
  }

  /** Of a room that must hold the gates of those behind it. */
  private noGateIn(room: Vertex): Diagnostic {
    const lacked = this.lackedIn(room);
    const behind = room.edges.filter((edge) => this.endOf(edge, room).door.wants & lacked);
    const needing = behind.map((edge) => across(edge, room));
    const where = `\`${room.id}\`${room.pin ? ' that its pin leaves' : ''}`;
    const place = lacked & heldOf(this.plan, room.rules.gives) ? ', with a place to find that on the near side' : '';
    const why = ` before ${namesOf(needing)}, at just ${behind.length} of its ${room.edges.length} links${place}`;
    return noGate(this.order, lacked, needing[0].rules, where, why);
  }

  /** Shares the gates of a room between its own piece, and the corridor or room before each of its doors. */
  private gate(room: Vertex): Diagnostic | undefined {
    const sites = sitesOf(this.plan);
    const wants = this.sureIn(room);
    const outer = room.edges.filter((edge) => !holdsAll(this.endOf(edge, room).door.has, wants));
    for (const edge of outer) {
      const other = across(edge, room);
      const [near, far] = [this.endOf(edge, room), this.endOf(edge, other)];
      const { has } = near.door;
      const gatesFor = (left: Held) => {
        const gates = [left];
        while (gates.at(-1) !== has && gates.length + far.gates.length <= edge.pieces[1]) {
          const less = this.judge.leftBy(sites.corridors[edge.index].pool, has, gates.at(-1)!);
          if (gates.includes(less)) break;
          gates.push(less);
        }
        return gates;
      };
      // Few pieces are a gate from every side.
      const isSpared =
        this.isShutWhole(room) || this.spared.has(room) || (outer.length > 1 && gatesFor(wants).at(-1) === has);
      near.door.has = isSpared
        ? wants
        : this.judge.leftBy(sites.rooms[room.index].pool, has, wants, room.edges.length - 1);
      near.gates = gatesFor(near.door.has);
      const left = near.gates.pop()!;
      if (left === has) continue;
      if (other.edges.length < 2 || this.judge.leftBy(sites.rooms[other.index].pool, has, left) !== has) {
        const isOwn = !isSpared && left === wants;
        const where = isOwn ? `\`${room.id}\`` : `\`${other.id}\`, or of the corridor after it,`;
        return noGate(this.order, left & ~has, room.rules, where, isOwn ? '' : ` before the room \`${room.id}\``);
      }
      this.middles[edge.index] |= left;
      far.door = { has: far.door.has | left, wants: far.door.wants | left };
    }
  }

  /** For each room that can be passed with so much, the link towards another. */
  private waysTo(target: Vertex, held: Held) {
    const { passed, arrivals } = this.rangeOf(held);
    return explore(
      target,
      (edge, room) => passed.has(across(edge, room)) && Boolean(arrivals.get(room)?.includes(edge)),
    );
  }

  /** Who has walked past an ability must get to the goal or back to it, and who has found it to all that needs it. */
  private keepWaysFor(bit: Held): Diagnostic | undefined {
    const { rooms, goal } = this.network;
    const giver = rooms.find(({ rules }) => heldOf(this.plan, rules.gives) & bit)!;
    const without = this.order.without(bit);
    const { passed } = this.rangeOf(without);
    for (const [room, edges] of this.rangeOf(without).arrivals)
      if (!passed.has(room) && edges.some(({ rules }) => rules.oneWay) && room !== giver)
        return leftBehind(this.order.namesOf(bit)[0], `the room \`${room.id}\``, room.rules);
    const trees = [...(passed.has(goal!) ? [this.waysTo(goal!, without)] : []), this.waysTo(giver, without)];
    for (const room of passed) {
      const tree = trees.find((each) => each.has(room));
      if (!tree) return leftBehind(this.order.namesOf(bit)[0], `the room \`${room.id}\``, room.rules);
      if (tree.get(room)) this.endOf(tree.get(room)!, room).outings.add(0);
    }
    for (const needing of rooms.filter((room) => this.needsOf(room) & bit)) {
      let room = giver;
      for (const edge of trace(this.waysTo(needing, this.order.all), giver)) {
        this.endOf(edge, room).outings.add(this.order.implied(bit));
        room = across(edge, room);
      }
    }
  }

  /** The link by which the player first gets to a room, with as little as will do. */
  private entryTo = memo((room: Vertex): Edge | undefined => {
    if (room === this.network.start) return undefined;
    for (let [held, next] = [0, 0]; ; held |= this.order.found[next++]) {
      const [first] = this.rangeOf(held).arrivals.get(room) ?? [];
      if (first || next >= this.order.found.length) return first;
    }
  });

  piecesOn({ index, pieces: [least, most] }: Edge): [number, number] {
    const [from, to] = this.faults.length ? [] : this.ends[index];
    return [Math.max(least, from && to ? from.gates.length + to.gates.length : 0), most];
  }

  private fitRoom(room: Vertex, doors: RoomDoors, { entry, onward, isPlanned }: Transit): Fitted {
    const fitted: Fitted = [[], undefined, []];
    for (const [edge, port] of doors) {
      const { door: label, outings } = this.endOf(edge, room);
      const door = { has: label.has, wants: label.wants, port };
      fitted[0].push(door);
      if (edge === (isPlanned ? this.entryTo(room) : entry)) fitted[1] = door;
      if (edge === onward) fitted[2].push([door, 0]);
      for (const held of isPlanned ? outings : []) fitted[2].push([door, held]);
    }
    return fitted;
  }

  /** A cap may lie on the side of any other door. */
  private suits({ variant }: Template, [doors, entry, targets]: Fitted, capped?: Port): boolean {
    const suitsWith = (all: LabelledDoor[]) => this.judge.suits(variant, all, entry, targets);
    return capped ? doors.some((label) => suitsWith([...doors, { ...label, port: capped }])) : suitsWith(doors);
  }

  suitsRoom(room: Vertex, template: Template, doors: RoomDoors, transit: Transit, capped?: Port): boolean {
    const fitted = this.fitRoom(room, doors, transit);
    return !room.edges.length || (this.suits(template, fitted, capped) && this.holdsGifts(room, template, fitted));
  }

  /** A room that is a gate for what it gives needs a place for that on the near side. */
  private holdsGifts(room: Vertex, template: Template, [doors]: Fitted): boolean {
    if (!room.rules.gives || doors.length < room.edges.length) return true;
    const bits = this.order.bitsOf(heldOf(this.plan, room.rules.gives) & this.lackedIn(room));
    return bits.every((bit) => mayHoldGift(this.order, bit, template, doors));
  }

  /** The gates of a corridor are the pieces that are laid first. */
  private fitCorridor(node: Node, { edge, from, to }: Leg, ports: Port[]): Fitted {
    const ends = [from, to].map((room) => this.endOf(edge, room));
    const labels = [...ends[0].gates, this.middles[edge.index], ...ends[1].gates.toReversed()];
    const held = [0, 1].map((side) => labels[Math.min(node.step + side, labels.length - 1)]);
    const doors = ports.map((port, side) => ({ ...labelFor(held[side]), port }));
    const targets = doors.flatMap((door, side): DoorNeeded[] => {
      const far = ends[1 - side];
      // Who is stopped further on must be able to come back.
      const isReturned = door.port === node.onward || !holdsAll(held[1 - side], far.door.wants);
      return [...(isReturned ? [0] : []), ...far.outings].map((more) => [door, more]);
    });
    return [doors, doors.find(({ port }) => port === node.entry), targets];
  }

  private admits(node: Node, fitted: Fitted): boolean {
    this.fitted.set(node, fitted);
    return this.suits(node.template, fitted);
  }

  admitsRoom(node: Node, room: Vertex, doors: RoomDoors): boolean {
    const fitted = this.fitRoom(room, doors, plannedTransit(this.plan, room));
    return this.admits(node, fitted) && this.holdsGifts(room, node.template, fitted);
  }

  admitsCorridor(node: Node, leg: Leg, ports: Port[]): boolean {
    return this.admits(node, this.fitCorridor(node, leg, ports));
  }

  spares(node: Node, port: Port): boolean {
    const fitted = !node.wants && node.site.role !== 'cap' && this.fitted.get(node);
    return !fitted || this.suits(node.template, fitted, port);
  }
}
