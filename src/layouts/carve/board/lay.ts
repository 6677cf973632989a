// The path search on a lattice, with whole pieces as its steps: a kit's straights, bends and stairs.
import { TOLERANCE } from '../../../core/geometry.ts';
import { cosDegrees, modulo, sinDegrees } from '../../../core/maths.ts';
import { entryOf, memo } from '../../../core/memo.ts';
import { type Block, Extent, type Stand } from '../../../space/footprint.ts';
import { meets } from '../../assemble/aim.ts';
import type { Node, Purpose } from '../../assemble/node.ts';
import { Picker } from '../../assemble/picker.ts';
import type { Candidate, Offers, Pool } from '../../assemble/pool.ts';
import type { Search } from '../../assemble/search.ts';
import { clash, passes, type Port, sameHeading } from '../../assemble/template.ts';
import { choiceOf } from '../../shared/supply.ts';
import type { Style } from '../rules.ts';
import { BLOCKED, type LatticeMove, type Moves, type Window } from '../search.ts';

/** One piece, entered by one door and left by another. Its lengths are in the level's units, from where it is entered. */
interface Hop {
  candidate: Candidate;
  exit: Port;
  from: number;
  to: number;
  stand: Stand;
  end: number[];
}

interface Step extends LatticeMove {
  /** The pieces that make it alike. */
  hops: Hop[];
}

interface Lattice extends Moves<Step> {
  /** The size of a cell along each axis, and how many cells the largest step takes. */
  unit: number[];
  span: number[];
}

/** A window of more cells than this takes longer to search than trying other doors. */
const MOST_CELLS = 300_000;

const sideOfLeg = (heading: number) => [0, 1, 2, 3].findIndex((side) => sameHeading(heading, 90 * side));

function commonUnit(lengths: number[]): number {
  const gcd = (a: number, b: number): number => (b ? gcd(b, a % b) : a);
  return lengths.reduce((unit, length) => gcd(unit, Math.round(Math.abs(length) / TOLERANCE)), 0) * TOLERANCE;
}

function hopsOf(pool: Pool, width: number, isStrict: boolean): Hop[] {
  const hops: Hop[] = [];
  for (const template of pool.templates.filter(({ fixed }) => !isStrict || fixed.length <= 2)) {
    const ports = template.ports.filter(({ upright, door }) => upright && Math.abs(door.width - width) <= TOLERANCE);
    for (const port of ports) {
      const candidate = { template, port, spin: 0, choice: pool.pieces.indexOf(template.piece) };
      for (const from of template.free ? [0, 1, 2, 3] : [sideOfLeg(port.heading + 180)]) {
        const angle = template.free ? modulo(90 * from + 180 - port.heading, 360) : 0;
        const [cos, sin] = [cosDegrees(angle), sinDegrees(angle)];
        const stand = { x: port.y * sin - port.x * cos, y: -port.x * sin - port.y * cos, z: -port.z, cos, sin };
        for (const exit of ports) {
          const to = sideOfLeg(angle + exit.heading);
          if (from < 0 || to < 0 || clash(port, exit) || !passes(template, 'along', port, exit)) continue;
          const end = [stand.x + exit.x * cos - exit.y * sin, stand.y + exit.x * sin + exit.y * cos, stand.z + exit.z];
          hops.push({ candidate, exit, from, to, stand, end });
        }
      }
    }
  }
  return hops;
}

/** Calls back with the cells whose middles lie in each block. The corner of cell 0 is at the origin. */
function eachBox(blocks: Block[], stand: Stand, unit: number[], use: (low: number[], high: number[]) => void): void {
  for (const block of blocks) {
    const { left, top, floor, right, bottom, roof } = new Extent().wrap([block], stand);
    const cellsOf = (point: number[]) => point.map((value, axis) => Math.ceil(value / unit[axis] - 0.5 - TOLERANCE));
    use(cellsOf([left, top, floor]), cellsOf([right, bottom, roof]));
  }
}

function stepOf(hop: Hop, unit: number[]): Step {
  const cells = new Map<string, number[]>();
  eachBox(hop.candidate.template.core, hop.stand, unit, (low, high) => {
    for (let z = low[2]; z < high[2]; z++)
      for (let y = low[1]; y < high[1]; y++)
        for (let x = low[0]; x < high[0]; x++) cells.set(`${[x, y, z]}`, [x, y, z]);
  });
  const step = hop.end.map((value, axis) => Math.round(value / unit[axis]) + 0);
  // Each piece costs one more than its length, so that long ones are preferred, and a bend one more again.
  const cost = Math.abs(step[0]) + Math.abs(step[1]) + Math.abs(step[2]) + 1 + Number(hop.from !== hop.to);
  return { from: hop.from, to: hop.to, step, cells: [...cells.values()], cost, hops: [] };
}

function latticeOf(hops: Hop[]): Lattice | undefined {
  const across = commonUnit(hops.flatMap(({ end }) => end.slice(0, 2)));
  const rise = commonUnit(hops.map(({ end }) => end[2]));
  if (!across) return undefined;
  // A piece must cover the middle of some cell, and one that is as narrow as a step covers none but at its edges.
  const narrowest = hops.reduce((least, { exit }) => Math.min(least, exit.door.width), Infinity);
  const lowest = hops.reduce(
    (least, { candidate, stand }) => Math.min(least, candidate.template.extent.roof + stand.z),
    Infinity,
  );
  const fit = (length: number, most: number) => length / Math.ceil(length / most - TOLERANCE);
  const side = fit(across, narrowest);
  const unit = [side, side, rise ? fit(rise, 1.9 * lowest) : lowest];
  const longest = hops.reduce((most, { candidate }) => Math.max(most, candidate.template.span), 0);
  if ((longest / side) * (longest / side) * (longest / unit[2]) > MOST_CELLS) return undefined;
  const steps = new Map<string, Step>();
  for (const hop of hops) {
    const step = stepOf(hop, unit);
    entryOf(steps, `${[step.from, step.to, step.step]} ${step.cells.map(String).sort()}`, () => step).hops.push(hop);
  }
  const all = [...steps.values()].sort((a, b) => a.cells.length - b.cells.length);
  const reach = (axis: number) =>
    all.reduce((most, { cells }) => cells.reduce((far, cell) => Math.max(far, Math.abs(cell[axis]) + 1), most), 1);
  return {
    all,
    unit,
    span: [0, 1, 2].map(reach),
    estimate: (dx, dy, dz) => Math.abs(dx) + Math.abs(dy) + Math.abs(dz),
  };
}

const latticesOf = memo((_: Pool) => new Map<string, Lattice | null>());

type Door = [node: Node, port: Port];

function findSteps(
  { board, relaxation }: Search,
  window: Window,
  lattice: Lattice,
  [from, out]: Door,
  [to, into]: Door,
) {
  const { unit, span } = lattice;
  const origin = [from.xOf(out), from.yOf(out), from.z + out.z];
  const far = [to.xOf(into), to.yOf(into), to.z + into.z].map((value, axis) => value - origin[axis]);
  const goal = far.map((value, axis) => Math.round(value / unit[axis]));
  const [heading, lastHeading] = [sideOfLeg(from.angle + out.heading), sideOfLeg(to.angle + into.heading + 180)];
  if (
    heading < 0 ||
    lastHeading < 0 ||
    goal.some((cells, axis) => Math.abs(cells * unit[axis] - far[axis]) > TOLERANCE)
  )
    return undefined;
  const around = Math.ceil((board.kit.scale * (1 + relaxation)) / unit[0]);
  const margins = span.map((cells, axis) => cells + (axis < 2 ? around : 0));
  const low = goal.map((cells, axis) => Math.min(0, cells) - margins[axis]);
  const high = goal.map((cells, axis) => Math.max(0, cells) + margins[axis] + 1);
  if (high.reduce((cells, end, axis) => cells * (end - low[axis]), 1) > MOST_CELLS) return undefined;
  window.open(0, low[0], low[1], high[0], high[1], low[2], high[2]);
  const [[left, top, floor], [right, bottom, roof]] = [low, high].map((corner) =>
    corner.map((cells, axis) => origin[axis] + cells * unit[axis]),
  );
  const count = board.buckets.gather(Object.assign(new Extent(), { left, top, floor, right, bottom, roof }), 0);
  for (const { template, x, y, z, cos, sin } of board.buckets.found.slice(0, count)) {
    const stand = { x: x - origin[0], y: y - origin[1], z: z - origin[2], cos, sin };
    eachBox(template.blocks, stand, unit, (a, b) => window.charge(BLOCKED, false, a[0], a[1], b[0], b[1], a[2], b[2]));
  }
  const end = { x: goal[0], y: goal[1], z: goal[2], heading: lastHeading };
  return window.search(lattice, { x: 0, y: 0, z: 0, heading }, end, Infinity);
}

/** Joins two doors by pieces. `holds` is asked after each. On failure the caller takes back what was placed. */
export function layPieces(
  search: Search,
  window: Window,
  start: Door,
  end: Door,
  style: Style,
  site: Purpose,
  holds: () => boolean,
): boolean {
  const { board, strict, problem } = search;
  const pool = board.kit.poolOf(choiceOf(problem.plan, style.laidFrom!));
  let [node, port] = start;
  const { width } = port.door;
  const lattice = entryOf(latticesOf(pool), `${width} ${strict}`, () => latticeOf(hopsOf(pool, width, strict)) ?? null);
  const steps = lattice && port.upright && end[1].upright && findSteps(search, window, lattice, start, end);
  if (!steps || steps.length < style.length[0] || steps.length > style.length[1]) return false;
  if (steps.filter(({ from, to }) => from !== to).length > style.bends) return false;
  for (const { hops } of steps) {
    const offers: Offers = [];
    for (const { candidate } of hops)
      if (board.kit.mates[port.kind].includes(candidate.port!.kind)) (offers[candidate.choice] ??= []).push(candidate);
    const next = new Picker(search, site, pool, node, port, offers).next();
    if (!next || !holds()) return false;
    next.wants = 1;
    node = next;
    port = hops.find(({ candidate }) => candidate.port === next.used!.port)!.exit;
  }
  if (!meets(search, node, port, ...end)) return false;
  board.join(node, port, ...end);
  return true;
}
