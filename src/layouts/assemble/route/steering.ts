// The shape that a route leans to. Only a quick search is steered, and it may overrule this, so no level is ruled out.
import type { Point } from '../../../core/geometry.ts';
import { clamp, hypot, sum } from '../../../core/maths.ts';
import type { Trailed } from '../board.ts';
import type { Port } from '../template.ts';
import type { Node } from '../node.ts';
import { isHeld } from '../pins/table.ts';
import type { Search } from '../search.ts';
import type { Strand } from './roll.ts';
import { Serpentine } from './serpentine.ts';

/** A level of so many pieces would wall itself in without a drift away from its start. */
const LONG = 30;
/** A path of so many would be drawn out to a thin line by that drift, so it meanders. */
const VERY_LONG = 100;
/** How many pieces lie between the lanes of a meander, besides room for side chains. */
const LANE = 8;
/** In lanes: how near a corner the path must come, how far off its course it must turn back, and how far it is lost. */
const NEAR = 0.6;
const OFF_COURSE = 0.25;
const LOST = 3;
/** After so many stalls at one place, it may go further off. */
const STALLS = 8;
/** The share of its square that a compact level aims to cover. */
const FILL = 0.45;
/** A piece that is so many uses behind its weight may lead where it likes, unless room is short. */
const OVERDUE = 2;

/** The nth corner of Hilbert's curve. It never meets itself, and every stretch of it fills much of its own box. */
function hilbert(nth: number): Point {
  let [x, y] = [0, 0];
  for (let side = 1; side < 4096; side *= 2, nth >>= 2) {
    const quarter = nth & 3;
    if (quarter === 0) [x, y] = [y, x];
    else if (quarter === 3) [x, y] = [2 * side - 1 - y, side - 1 - x];
    else [x, y] = [x + (quarter - 1) * side, y + side];
  }
  return [x, y];
}

/** A straight stretch of a meander: the number of the corner at its end, and both its ends, measured from the start. */
interface Reach {
  nth: number;
  from: Point;
  to: Point;
}

/** Leads a path from corner to corner of a random part of that curve. */
class Meander {
  private readonly search: Search;
  private readonly lane: number;
  private readonly origin: Point;
  /** None once the pieces have proved unable to follow. */
  private readonly reach: Trailed<Reach | undefined>;

  constructor(search: Search, lane: number) {
    const first = search.random.below(1 << 23);
    this.search = search;
    this.lane = lane;
    this.origin = hilbert(first);
    this.reach = { value: this.reachAfter(first, [0, 0]) };
  }

  private reachAfter(nth: number, from: Point): Reach {
    const [x, y] = hilbert(nth + 1);
    return { nth: nth + 1, from, to: [(x - this.origin[0]) * this.lane, (y - this.origin[1]) * this.lane] };
  }

  get isLost(): boolean {
    return !this.reach.value;
  }

  /** Takes the path to be at (x, y). Gives how many lanes that is off its course. */
  moveTo(x: number, y: number): number {
    const { reach, lane, search } = this;
    const { nth, from, to } = reach.value!;
    const beyond = (at: number, axis: number) =>
      Math.max(0, Math.abs(at - (from[axis] + to[axis]) / 2) - Math.abs(from[axis] - to[axis]) / 2);
    const off = hypot(beyond(x, 0), beyond(y, 1)) / lane;
    if (hypot(to[0] - x, to[1] - y) < lane * NEAR) search.board.set(reach, this.reachAfter(nth, to));
    else if (off > LOST) search.board.set(reach, undefined);
    return off;
  }

  /** From -1 to 1: how well a door at (x, y) leads to the next corner. */
  bearing(node: Node, port: Port, x: number, y: number): number {
    const { to } = this.reach.value!;
    return node.faces(port, to[0] - x, to[1] - y) / hypot(to[0] - x, to[1] - y);
  }
}

function meanderOf(search: Search, strands: Strand[]): Meander | undefined {
  const { spread, bounds } = search.problem.plan.layout;
  const sections = strands.filter(({ role }) => role === 'path');
  if (spread || bounds || !search.quick || search.starts > 2) return undefined;
  if (sum(sections.map(({ size, counter }) => size / counter.pace)) < VERY_LONG) return undefined;
  if (sections.some(({ spec }) => spec.avoid.some(([, , z]) => !z))) return undefined;
  const longest = strands.reduce((most, { role, total }) => (role === 'path' ? most : Math.max(most, total)), 0);
  const span = Math.max(...sections.map(({ counter }) => counter.pool.span));
  const lane = Math.max(search.board.kit.scale * (LANE + longest / 2), 2 * span);
  return longest < LONG ? new Meander(search, lane * search.starts) : undefined;
}

export class Steering {
  private readonly search: Search;
  private readonly meander: Meander | undefined;
  private readonly serpentine: Serpentine | undefined;
  private readonly isPathFirst: boolean;

  constructor(search: Search, strands: Strand[], isPathFirst: boolean) {
    this.search = search;
    this.isPathFirst = isPathFirst;
    this.meander = meanderOf(search, strands);
    const { bounds, spread } = search.problem.plan.layout;
    this.serpentine = isPathFirst && bounds && !spread ? new Serpentine(search, strands, bounds) : undefined;
  }

  /**
   * Whether to pass over a door, because it leads against the shape that the level should take. If the caller
   * `insists`, only a door is passed over that would take a meander across its own way on.
   */
  leadsAstray(strand: Strand, node: Node, port: Port, insists: boolean): boolean {
    const { search, serpentine } = this;
    const { role, counter } = strand;
    const { board, problem, random, relaxation } = search;
    const { spread, bounds } = problem.plan.layout;
    const meander = this.meander?.isLost ? undefined : this.meander;
    if (!search.quick || !node.index || isHeld(node) || (!spread && problem.size < LONG)) return false;
    if ((meander ?? serpentine) && role !== 'path') return false;
    const start = board.nodes[0].extent;
    const x = node.xOf(port) - (start.left + start.right) / 2;
    const y = node.yOf(port) - (start.top + start.bottom) / 2;
    const mayStray = () => insists || (!bounds && search.quotas.lagOf(counter.pool, node.template) >= OVERDUE);
    // Bearings are cosines. Each chance is below 1, so that a kit which cannot turn that way still gets on.
    if (meander) {
      const isOff = meander.moveTo(x, y) > OFF_COURSE && search.stalls < STALLS;
      if (meander.isLost) return false;
      const bearing = meander.bearing(node, port, x, y);
      return isOff ? bearing < 0.3 : bearing <= 0 && !mayStray() && random.chance(0.9);
    }
    // Branches that come after their path need room on both sides of it, so it keeps clear of itself.
    const sprawls = this.isPathFirst && role === 'path' && !bounds;
    if (sprawls ? insists : mayStray()) return false;
    if (serpentine) {
      const [toX, toY] = serpentine.aimOf(strand, node);
      return node.faces(port, toX - x, toY - y) < 0.2 * hypot(toX - x, toY - y) && random.chance(0.95);
    }
    if (spread === 'compact' || (bounds && !spread && (problem.lean || search.starts % 2 === 0)))
      return this.leavesSpiral(node, port, x, y) && random.chance(0.95);
    const outward = node.faces(port, x, y) / hypot(x, y);
    if (spread || sprawls) return outward < 0.3 && random.chance(0.95 - relaxation / 2);
    return !bounds && outward < -0.2 && random.chance(0.65 + relaxation / 3);
  }

  /** A chain that circles just outside what is built stays close, and cannot be shut in. Under `bounds` it takes their shape. */
  private leavesSpiral(node: Node, port: Port, x: number, y: number): boolean {
    const { board, problem } = this.search;
    const [width, height] = problem.plan.layout.bounds ?? [1, 1];
    const stretch = Math.sqrt(width / height) || 1;
    const needed = problem.plan.layout.bounds ? (board.area * problem.size) / (board.count * width * height) : 0;
    const rim = Math.sqrt(board.area / Math.max(FILL, needed * 1.15)) / 2;
    const isAtSide = Math.abs(x / stretch) > Math.abs(y * stretch);
    const [outX, outY] = isAtSide ? [Math.sign(x), 0] : [0, Math.sign(y)];
    const push = clamp((rim - Math.max(Math.abs(x / stretch), Math.abs(y * stretch))) / board.kit.scale, -2, 2);
    const sense = board.nodes[1].extent.left < board.nodes[0].extent.left ? 1 : -1;
    return node.faces(port, outX * push - outY * sense, outY * push + outX * sense) < 0.1 * hypot(push, 1);
  }
}
