// Carving for the search that places pieces one against another: a corridor before a new piece, or between two placed ones.
import { typesJoin } from '../../../model/door-types.ts';
import type { Layout, Link } from '../../../model/level.ts';
import { meets } from '../../assemble/aim.ts';
import type { Carver } from '../../assemble/carving.ts';
import type { Node, Purpose } from '../../assemble/node.ts';
import type { Search } from '../../assemble/search.ts';
import type { Port } from '../../assemble/template.ts';
import { dig, type CorridorEnd, simplePath, straightPath } from '../corridor/dig.ts';
import { furnish } from '../corridor/furnish.ts';
import { bendsOf, pathLength, type CorridorPath, pathBack, STEP_X, STEP_Y } from '../corridor/path.ts';
import { wind } from '../corridor/wind.ts';
import { type CarvedLink, insertCorridors } from '../insert.ts';
import { Meter } from '../meter.ts';
import type { Style } from '../rules.ts';
import { Window } from '../search.ts';
import { layPieces } from './lay.ts';
import { type Dug, Tunnels } from './tunnels.ts';
import { isPinnedDoor, pinnedPath, shiftTo } from './pinned.ts';
import { shareGroup } from '../../assemble/pins/table.ts';
import type { Offers, Pool } from '../../assemble/pool.ts';

/** How many places a piece tries before a door, each further from it. */
const STAND_OFFS = 4;
/** How many pairs of doors a quick search digs between, nearest first. */
const PAIRS = 3;
/** In pieces: how long a corridor may be at first, beyond its least length. It is enough to go round one. */
const PATIENT_LENGTH = 4;
/** The path search's steps are this much cheaper than those that place pieces. */
const STEP_RATIO = 16;

const keeps = ({ length: [least, most], bends }: Style, path: CorridorPath, width: number) =>
  pathLength(path, width) >= least && pathLength(path, width) <= most && bendsOf(path) <= bends;

const isAcross = (a: Port, b: Port) => (a.heading - b.heading) % 180 !== 0;

export class BoardCarver implements Carver {
  private readonly search: Search;
  private readonly tunnels: Tunnels;
  private readonly meter = new Meter();
  private readonly window = new Window(this.meter);

  constructor(search: Search) {
    this.search = search;
    this.tunnels = new Tunnels(search.board, search.problem.plan);
  }

  admits(node: Node): boolean {
    return this.tunnels.admit(node);
  }

  blocks(node: Node, port: Port): boolean {
    return this.tunnels.lieBefore(node, port);
  }

  siteOf(joint: number): Purpose | undefined {
    return this.tunnels.all().find((dug) => dug.joint === joint)?.site;
  }

  standOff(node: Node, out: Port, into: Port, style: Style, fits: () => boolean): boolean {
    const { random, relaxation, board } = this.search;
    const { overlap, grid, scale } = board.kit;
    const [parent, x, y] = [node.parent!, node.x, node.y];
    const [least, most] = style.length;
    if (out.door.width !== (style.width ?? out.door.width)) return false;
    if (isPinnedDoor(parent, out)) return this.standAsPinned(node, out, into, style, fits);
    if (isAcross(out, into)) return this.standRoundBend(node, out, into, style, fits);
    // A search that keeps stalling is short of room, which longer corridors give it.
    const first = random.chance(relaxation) ? 1 + random.below(STAND_OFFS - 1) : 0;
    if (!least && !first && fits()) return true;
    const from = this.tunnels.endOf(parent, out);
    for (let tries = Math.max(first, Number(!least)); from && tries < STAND_OFFS; tries++) {
      const { side, width } = from.doorway;
      const [along, across] = side & 1 ? [grid[1], grid[0]] : grid;
      const length = Math.min(most, Math.max(1, least) + random.below(tries * scale * 0.5));
      const aside =
        tries > 1 && style.bends > 1
          ? across * Math.round((random.between([-1, 1]) * (length - width)) / 2 / across)
          : 0;
      const ahead = along * Math.ceil((length - Math.abs(aside) + overlap) / along);
      node.x = x + ahead * STEP_X[side] + aside * STEP_Y[side];
      node.y = y + ahead * STEP_Y[side] + aside * STEP_X[side];
      const to = this.tunnels.endOf(node, into);
      const path = to && (aside ? simplePath(from, to) : straightPath(from, to, Infinity));
      if (path && fits() && this.keep(path, parent, out, node, style, undefined)) return true;
    }
    return !least && first > 0 && (([node.x, node.y] = [x, y]), fits());
  }

  private standRoundBend(node: Node, out: Port, into: Port, style: Style, fits: () => boolean): boolean {
    const { random, board } = this.search;
    // Doors of an odd width that lie across each other meet between cells.
    [node.x, node.y] = [Math.round(node.x), Math.round(node.y)];
    const [from, first] = [this.tunnels.endOf(node.parent!, out), this.tunnels.endOf(node, into)];
    for (let tries = 1; from && first && tries <= STAND_OFFS; tries++) {
      const [ahead, aside] = [from, first].map(({ doorway }) => doorway.lead + random.below(tries * board.kit.scale));
      node.x = first.x + ahead * STEP_X[from.doorway.side] - aside * STEP_X[first.doorway.side];
      node.y = first.y + ahead * STEP_Y[from.doorway.side] - aside * STEP_Y[first.doorway.side];
      const path = simplePath(from, this.tunnels.endOf(node, into)!);
      if (path && fits() && this.keep(path, node.parent!, out, node, style, undefined)) return true;
    }
    return false;
  }

  private standAsPinned(node: Node, out: Port, into: Port, style: Style, fits: () => boolean): boolean {
    const path = pinnedPath(this.tunnels, node.parent!, out);
    if (!path) return !style.length[0] && fits();
    const shift = shiftTo(path, this.tunnels.endOf(node, into));
    if (!shift) return false;
    node.x += shift[0];
    node.y += shift[1];
    return fits() && this.keep(path, node.parent!, out, node, style, undefined);
  }

  offersAt(node: Node, out: Port, pool: Pool): Offers | undefined {
    return pinnedPath(this.tunnels, node, out) && this.offersFacingAnyWay(out, pool);
  }

  offersRoundBend(out: Port, pool: Pool): Offers {
    const [straight, { grid }] = [pool.offersFor(out.kind), pool.kit];
    if (grid[0] * grid[1] > 1 || straight.every(Boolean)) return straight;
    const any = this.offersFacingAnyWay(out, pool);
    return straight.map((offer, choice) => {
      const bent = offer ?? any[choice]?.filter(({ port }) => isAcross(out, port!));
      return bent?.length ? bent : undefined;
    });
  }

  private offersFacingAnyWay(out: Port, pool: Pool): Offers {
    const offers: Offers = [];
    for (const template of pool.templates) {
      const choice = pool.pieces.indexOf(template.piece);
      for (const port of template.ports.filter((each) => this.mayJoin(out, each)))
        (offers[choice] ??= []).push({ template, port, spin: 0, choice });
    }
    return offers;
  }

  private mayJoin({ door: a }: Port, { door: b }: Port): boolean {
    return a.width === b.width && typesJoin(this.search.problem.plan, a.type, b.type);
  }

  pairs(from: Node, outs: Port[], to: Node, goals: Port[], style: Style): [Port, Port][] {
    // The links within a pinned group take the doors that its pins list, and nothing else does.
    const isPinned = !style.rules.count && shareGroup(from.pin, to.pin);
    const isOpen = (node: Node, port: Port) => !node.pin?.rules.doors || isPinnedDoor(node, port) === isPinned;
    const pairs: { pair: [Port, Port]; cost: number }[] = [];
    for (const out of outs.filter((port) => isOpen(from, port))) {
      const path = pinnedPath(this.tunnels, from, out);
      for (const goal of goals.filter((port) => isOpen(to, port))) {
        if (path && shiftTo(path, this.tunnels.endOf(to, goal))?.some(Boolean) !== false) continue;
        if (!this.mayJoin(out, goal) || out.door.width !== (style.width ?? out.door.width)) continue;
        const [dx, dy] = [to.xOf(goal) - from.xOf(out), to.yOf(goal) - from.yOf(out)];
        const behind = Math.max(0, -from.faces(out, dx, dy)) + Math.max(0, to.faces(goal, dx, dy));
        pairs.push({
          pair: [out, goal],
          cost: Math.abs(dx) + Math.abs(dy) + Math.abs(to.z + goal.z - from.z - out.z) + behind,
        });
      }
    }
    this.search.steps += pairs.length >> 4;
    // Doors that are too near for the least length come last.
    const rank = (cost: number) => (cost < style.length[0] && !style.laidFrom ? 2 * style.length[0] - cost : cost);
    pairs.sort((a, b) => rank(a.cost) - rank(b.cost));
    return pairs.slice(0, this.search.quick ? PAIRS : 4 * PAIRS).map(({ pair }) => pair);
  }

  connect(from: Node, out: Port, to: Node, into: Port, style: Style, site: Purpose, holds: () => boolean): boolean {
    const { search, meter, window } = this;
    const before = meter.steps;
    let isJoined = !style.length[0] && meets(search, from, out, to, into);
    if (isJoined) search.board.join(from, out, to, into);
    else if (style.laidFrom) isJoined = layPieces(search, window, [from, out], [to, into], style, site, holds);
    else {
      const [start, end] = [this.tunnels.endOf(from, out), this.tunnels.endOf(to, into)];
      const path = pinnedPath(this.tunnels, from, out) ?? (start && end && this.findPath(start, end, style));
      isJoined = !!path && search.board.isClear(from, out, to) && search.board.isClear(to, into, from);
      isJoined &&= this.keep(path!, from, out, to, style, site);
      if (isJoined) search.board.join(from, out, to, into);
    }
    search.steps += 1 + Math.floor((meter.steps - before) / STEP_RATIO);
    return isJoined ? holds() : search.blame(site, 'loop');
  }

  private findPath(from: CorridorEnd, to: CorridorEnd, style: Style): CorridorPath | undefined {
    const { board, relaxation, quick, stalls, starts } = this.search;
    const { scale } = board.kit;
    // Another try at the pieces is better than a long corridor, until the search has stalled often.
    const limit = style.length[0] + scale * (PATIENT_LENGTH * starts + stalls / 2);
    this.tunnels.survey(this.window, from, to, Math.ceil(scale * (1 + 2 * relaxation)) + 2 * from.doorway.width);
    return dig(this.window, from, to, quick ? limit : Infinity);
  }

  /** Books a corridor for the next joint, if it is clear, keeps its style and lets the player through. */
  private keep(path: CorridorPath, from: Node, out: Port, to: Node, style: Style, site: Purpose | undefined): boolean {
    const { tunnels, search } = this;
    const { width } = out.door;
    const isClear = (each: CorridorPath) => tunnels.isClear(each, width, from, to);
    if (!isClear(path)) return false;
    if (!isPinnedDoor(from, out) && (style.winding || pathLength(path, width) < style.length[0]))
      path = wind(path, width, style, search.random, isClear);
    if (!pathLength(path, width) || !keeps(style, path, width)) return false;
    // Which way a link leads is not known here, so it must be passable in both.
    if (search.problem.plan.player && !furnish(search.problem.plan, path, width, false)) return false;
    tunnels.add(path, width, site);
    return true;
  }

  insert(
    layout: Layout,
    isReversed: (joint: number) => boolean,
    rulesOf: (joint: number) => { site?: Purpose; isOneWay?: boolean },
  ): Map<number, Link> {
    const { board, problem } = this.search;
    if (!layout.pieces.length) return new Map();
    // The layout has been moved to start at 0.
    const { x, y, template } = board.nodes[0];
    const shift = [x, y].map((corner, axis) => layout.pieces[0].at[axis] - template.variant.pose.at[axis] - corner);
    const carvingOf = ({ joint, path: found, width, site: own }: Dug): CarvedLink => {
      const moved = found.map((value, index) => value + shift[index & 1]);
      const path = isReversed(joint) ? pathBack(moved) : moved;
      const { site = own, isOneWay = false } = rulesOf(joint);
      const keys = {
        role: site?.role ?? 'corridor',
        area: site?.area,
        rule: site?.rule,
        chain: site?.chain,
        mood: site?.rules?.mood,
        data: site?.rules?.data,
      };
      const defined = Object.fromEntries(
        Object.entries(keys).filter(([, value]) => value !== undefined),
      ) as CarvedLink['keys'];
      return {
        link: joint,
        path,
        drawing: furnish(problem.plan, path, width, isOneWay) ?? furnish(problem.plan, path, width, false)!,
        keys: defined,
      };
    };
    const all = this.tunnels.all();
    return all.length ? insertCorridors(problem.plan, layout, all.map(carvingOf)) : new Map();
  }
}
