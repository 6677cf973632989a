// Builds a graph link by link: the pieces of its corridor, and then its room or its join with a placed one.
import { depthModuleOf } from '../../shared/taste.ts';
import { mayReach, meets, offersTo } from '../aim.ts';
import { doorsNear } from '../doors-near.ts';
import { leavesDoorsFree, looksBlocked } from '../heuristics.ts';
import { opensTo } from '../leads.ts';
import type { Port } from '../template.ts';
import type { Node } from '../node.ts';
import { Picker, strideOver } from '../picker.ts';
import { isHeld } from '../pins/table.ts';
import { capAll } from '../caps.ts';
import type { Search, Decision } from '../search.ts';
import type { Tail } from '../tail.ts';
import type { Cells } from './cells.ts';
import { type BuildOrder, type Leg, shortestFirst, sizesOf } from './legs.ts';
import { type Edge, facingAt, type GraphPlan, type Vertex } from './network.ts';
import { isOfType, sitesOf, suitsLink } from './sites.ts';
import { bearing, sketchOf } from './sketch.ts';
import { Traffic } from './traffic.ts';

/** Ways on that a quick search tries from one piece: the trouble mostly lies further back. */
const TRIES = 2;
/** Where a piece has `MANY_DOORS`, another door is a better bet than more than a few pieces at this one. */
const MISSES = 3;
const MANY_DOORS = 8;
/** A graph with fewer links needs no sketch, and takes more shapes without one. */
const SKETCHED = 13;
/** How well a piece must agree with the sketch at first, and by how much less at each pass. */
const CONE = 0.8;
const WIDEN = 0.7;

/** Past this relaxation the sketch is set aside, since the pieces may be unable to follow it. */
const UNSKETCHED = 0.7;

export class Builder {
  /** By room. */
  readonly nodes: Node[] = [];
  /** By joint; none for a cap's. */
  readonly legAt: (Leg | undefined)[] = [];
  private planned: Leg[] = [];
  /** As planned, or at the size that is being tried. */
  private legs: Leg[] = [];
  /** By room: the depth of the search when it was placed. */
  private readonly depths: number[] = [];
  /** The last leg that closes a loop. */
  private lastClosing = -1;
  private sketch: Float64Array | undefined;
  private readonly search: Search;
  private readonly plan: GraphPlan;
  private readonly traffic: Traffic;
  /** Where each room must lie, if that has been settled beforehand. */
  private readonly cells: Cells | undefined;

  constructor(search: Search, plan: GraphPlan, cells: Cells | undefined) {
    this.cells = cells;
    this.search = search;
    this.plan = plan;
    this.traffic = new Traffic(plan, this.legAt);
  }

  *begin({ root, legs }: BuildOrder): Decision {
    this.planned = legs;
    this.legs = [...legs];
    this.lastClosing = legs.findLastIndex(({ room }) => !room);
    this.sketch = undefined;
    const { isPart, isGuided } = this.search.problem;
    if (!this.search.isLax && !isPart && !isGuided && (legs.length >= SKETCHED || this.plan.layout.spread)) {
      const { points, steps } = sketchOf(this.plan, this.search.random);
      this.sketch = points;
      this.search.steps += steps;
    }
    const site = sitesOf(this.plan).rooms[root.index];
    const picker = new Picker(this.search, site, site.pool);
    for (let node = picker.next(); node; node = picker.next()) {
      if (!this.leavesDoors(node, root) || (this.cells && !this.cells.beginAt(root, node))) continue;
      node.wants = root.edges.length;
      this.nodes[root.index] = node;
      this.depths[root.index] = 0;
      yield this.capThen([node], 0);
      if (this.search.quick) return;
    }
  }

  /** Whether it asks which doors a piece will need, before they are joined. Most seeds are done before that is worth its cost. */
  private get looksAhead(): boolean {
    return !this.search.problem.isPart && !this.search.isFirstTry;
  }

  private leavesDoors(node: Node, room: Vertex, edge?: Edge, port?: Port): boolean {
    return (
      !this.looksAhead || this.traffic.leavesDoors(node, room, edge, port) || this.search.blame(node.site, 'doors')
    );
  }

  /** Caps those of some pieces that have all their links, and goes on to the leg `next`. */
  private capThen(nodes: Node[], next: number): Decision {
    if (!this.search.strict) return this.beginLeg(next);
    const finished = nodes.filter(({ wants }) => wants <= 0);
    return capAll(this.search, finished, () => this.beginLeg(next));
  }

  private beginLeg(next: number): Decision {
    const { search, legs } = this;
    if (next === legs.length) return search.finish();
    const { from, aim } = legs[next];
    search.baseDepth = Math.min(this.depths[from.index], this.depths[(aim?.target ?? from).index]);
    const { edge, pieces } = this.planned[next];
    if (edge.pins) return this.extendAtSizes(next, sizesOf(this.planned[next]));
    if (pieces[0] === pieces[1] || edge.carve) return this.extend(next, this.nodes[from.index], 0, aim?.tail);
    const sizes = shortestFirst(this.planned[next]);
    // Longer corridors give a crowded graph more room, so a search that keeps stalling begins some links with them.
    const chance = Math.max(search.relaxation, search.problem.looseness);
    const skipped = search.quick && !this.cells && search.random.chance(chance) ? search.random.below(sizes.length) : 0;
    return this.extendAtSizes(next, skipped ? [...sizes.slice(skipped), ...sizes.slice(0, skipped)] : sizes);
  }

  private *extendAtSizes(index: number, sizes: Leg[]): Decision {
    for (const leg of sizes) {
      this.legs[index] = leg;
      yield* this.extend(index, this.nodes[leg.from.index], 0, leg.aim?.tail);
    }
  }

  private finishLeg(index: number, last: Node, laid: number): Decision {
    const leg = this.legs[index];
    this.search.quotas.release(leg.corridor.pool, leg.edge.pieces[1] - laid);
    if (this.search.onDeadEnd) this.noteLinks(leg.from);
    const nodes = [this.nodes[leg.to.index], last];
    for (let left = laid; left > 0; left--) nodes.push(nodes.at(-1)!.parent!);
    const { quick, board } = this.search;
    if (quick || index > this.lastClosing) return this.capThen(nodes, index + 1);
    // A complete search closes all loops first, or it would find that one cannot close anew for each choice of caps.
    const placed = index < this.lastClosing ? [] : board.nodes.slice(0, board.count);
    return this.capThen(placed, index + 1);
  }

  private noteLinks({ index, edges }: Vertex): void {
    const { mostLinks } = this.search;
    mostLinks[index] = Math.max(mostLinks[index] ?? 0, edges.length - this.nodes[index].wants);
  }

  /** Goes on from a room, or from the last of `laid` pieces of corridor. */
  private *extend(index: number, node: Node, laid: number, tail: Tail | undefined): Decision {
    const leg = this.legs[index];
    if (leg.edge.carve && !leg.room) return yield* this.connect(index, node);
    const [least, most] = leg.pieces;
    if (laid >= least)
      yield* leg.room ? this.add(index, node, laid, leg.aim?.rest, true) : this.close(index, node, laid);
    if (laid < most) yield* this.add(index, node, laid, tail, false);
  }

  /** Books the newest joint to a leg, and says whether its doors are of the right type and can be got to. */
  private holds(leg: Leg): boolean {
    const { joints } = this.search.board;
    const { from, out, to, into } = joints[joints.length - 1];
    this.legAt[joints.length - 1] = leg;
    const type = leg.edge.rules.door;
    const isTyped = type === undefined || isOfType(out, type) || isOfType(into, type);
    return (
      (isTyped && this.traffic.allows(leg, from, leg.from) && this.traffic.allows(leg, to, leg.to)) ||
      this.search.blame(to.site, 'doors')
    );
  }

  private *close(index: number, node: Node, laid: number): Decision {
    const { search } = this;
    const leg = this.legs[index];
    const [target, mark] = [this.nodes[leg.to.index], search.board.mark];
    for (const port of node.template.ports) {
      if (node.gapTo(port, target) > leg.aim!.rest.reach || !node.isFree(port)) continue;
      for (const goal of doorsNear(target, node.xOf(port), node.yOf(port), 0)) {
        if (!meets(search, node, port, target, goal)) continue;
        search.board.join(node, port, target, goal);
        const isOpen =
          leg.isFollowedFlush ||
          (leavesDoorsFree(search, node) && (!laid || leavesDoorsFree(search, this.nodes[leg.from.index])));
        const goesOn = isOpen && this.holds(leg);
        if (goesOn) yield this.finishLeg(index, node, laid);
        search.board.undo(mark);
        if (search.quick && (goesOn || !isOpen)) return;
      }
    }
  }

  /** Whether a leg may take a door of one of its pieces, which if it is a room is `room`. */
  private mayTake(leg: Leg, node: Node, room: Vertex, port: Port): boolean {
    const { edge } = leg;
    if (!node.isFree(port) || !suitsLink(this.plan, edge, port)) return false;
    if (node.site.role !== 'room') return !this.looksAhead || this.traffic.leadsOn(leg, node, port);
    const way = facingAt(edge, room);
    return (!way || opensTo(node, port, way)) && this.leavesDoors(node, room, edge, port);
  }

  /** Closes a loop by a corridor that a search finds. */
  private *connect(index: number, node: Node): Decision {
    const { search } = this;
    const { board } = search;
    const leg = this.legs[index];
    const [target, style, { mark, count }] = [this.nodes[leg.to.index], leg.edge.carve!, board];
    const doorsOf = (room: Node) =>
      room.template.ports.filter((port) => this.mayTake(leg, room, room === target ? leg.to : leg.from, port));
    for (const [out, goal] of board.carver!.pairs(node, doorsOf(node), target, doorsOf(target), style)) {
      const isJoined = board.carver!.connect(node, out, target, goal, style, leg.corridor, () => this.holds(leg));
      const goesOn = isJoined && leavesDoorsFree(search, node) && leavesDoorsFree(search, target);
      if (goesOn) yield this.finishLeg(index, board.joints.at(-1)!.from, board.count - count);
      board.undo(mark);
      if (search.quick && goesOn) return;
    }
  }

  private canLead(node: Node, tail: Tail, target: Node): boolean {
    const { ports, overhang } = node.template;
    const isNear = node.extent.meets(target.extent, tail.reach + overhang + target.template.overhang);
    for (let i = 0; isNear && i < ports.length; i++)
      if (node.isFree(ports[i]) && mayReach(this.search, node, ports[i], tail, target)) return true;
    return this.search.blame(node.site, 'loop');
  }

  private admitRoom(leg: Leg, node: Node): boolean {
    const { nodes } = this;
    node.wants = leg.to.edges.length - 1;
    nodes[leg.to.index] = node;
    this.depths[leg.to.index] = this.search.depth;
    if (
      !this.holds(leg) ||
      !this.leavesDoors(node, leg.to) ||
      !leg.tethers.every(({ from, tail, to }) => this.canLead(nodes[from.index], tail, nodes[to.index]))
    )
      return false;
    return leg.isFollowedFlush || leavesDoorsFree(this.search, node);
  }

  private admitCorridor(leg: Leg, node: Node, laid: number, tail: Tail | undefined): boolean {
    node.wants = 1;
    if (!this.holds(leg)) return false;
    if (this.looksAhead && !node.template.ports.some((port) => this.mayTake(leg, node, leg.from, port)))
      return this.search.blame(node.site, 'doors');
    if (tail && !this.canLead(node, tail, this.nodes[leg.aim!.target.index])) return false;
    return (!leg.room && laid >= leg.pieces[0]) || leavesDoorsFree(this.search, node);
  }

  private pickerAt(
    leg: Leg,
    parent: Node,
    port: Port,
    tail: Tail | undefined,
    isRoom: boolean,
    isChoosy: boolean,
  ): Picker | undefined {
    const { search } = this;
    const site = isRoom ? leg.room! : leg.corridor;
    if (!this.mayTake(leg, parent, leg.from, port)) return undefined;
    if (parent.site.role === 'room' && this.cells?.faces(leg.from, parent, port, leg.to) === false) return undefined;
    if (isChoosy ? looksBlocked(search, parent, port) : search.quick && search.board.isBlocked(parent, port, 0))
      return void search.blame(site, 'overlap');
    // A piece that cannot turn may have no door that faces this one, so a fallback lets corridors bend to it.
    const mayBend = search.problem.lean && leg.edge.carve && !leg.edge.carve.laidFrom;
    const offers = tail
      ? offersTo(search, parent, port, tail, this.nodes[leg.aim!.target.index])
      : mayBend
        ? search.board.carver!.offersRoundBend(port, site.pool)
        : site.pool.offersFor(port.kind);
    if (!offers) return void search.blame(site, 'loop');
    const depth = isRoom ? undefined : depthModuleOf(this.plan)?.linkDepthsOf(this.plan)[leg.edge.index];
    const picker = new Picker(search, site, site.pool, parent, port, offers, depth);
    if (!leg.edge.carve?.laidFrom) picker.carve = leg.edge.carve;
    return picker;
  }

  private strays({ from, to }: Leg, cone: number, x: number, y: number): boolean {
    return cone > -1 && bearing(this.sketch!, from, to, this.nodes[from.index], x, y) < cone;
  }

  private admit(leg: Leg, node: Node, laid: number, tail: Tail | undefined, cone: number): boolean {
    const { left, right, top, bottom } = node.extent;
    if (this.strays(leg, cone, (left + right) / 2, (top + bottom) / 2)) return false;
    if (this.cells && !this.cells.admits(leg, node)) return false;
    return node.site === leg.room ? this.admitRoom(leg, node) : this.admitCorridor(leg, node, laid + 1, tail?.onward);
  }

  /** Puts the leg's room, or a piece of its corridor, at a door of `parent`: as the sketch has it, if that can be. */
  private *add(index: number, parent: Node, laid: number, tail: Tail | undefined, isRoom: boolean): Decision {
    const { search } = this;
    const leg = this.legs[index];
    const { ports } = parent.template;
    const first = search.random.below(ports.length);
    const mark = search.board.mark;
    let tries = 0;
    for (
      let cone = this.sketch && !isHeld(parent) && search.relaxation < UNSKETCHED ? CONE - search.relaxation : -1;
      ;
      cone -= WIDEN
    ) {
      for (let turn = 0; turn < ports.length; turn++) {
        const port = ports[(first + turn * strideOver(ports.length)) % ports.length];
        if (!laid && this.strays(leg, cone, parent.xOf(port), parent.yOf(port))) continue;
        const picker = this.pickerAt(leg, parent, port, tail, isRoom, cone > -0.5 && !tail);
        let misses =
          search.quick && !this.cells && !(isRoom ? leg.room! : leg.corridor).pins && ports.length > MANY_DOORS
            ? MISSES
            : Infinity;
        for (let node = picker?.next(); node; node = picker!.next()) {
          if (!this.admit(leg, node, laid, tail, cone)) {
            if (--misses) continue;
            break;
          }
          yield isRoom ? this.finishLeg(index, parent, laid) : this.extend(index, node, laid + 1, tail?.onward);
          // Cells leave a corridor few ways to go, and only the room beyond it shows which is right.
          if (!search.quick || (this.cells && !isRoom)) continue;
          tries++;
          if (tries >= TRIES || ports.length > 2) break;
          picker!.moveOn();
        }
        search.board.undo(mark);
        if (tries >= TRIES) return;
      }
      if (tries || cone <= -1) return;
    }
  }
}
