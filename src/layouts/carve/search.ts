// A* over the cells of a small window and the four headings. What a step is, the caller says: one cell of a carved
// corridor, or a whole module of a kit.
import { PathSearch } from '../../core/grid/search.ts';
import type { Meter } from './meter.ts';

export const BLOCKED = 255;

export interface LatticeMove {
  /** The headings before and after it, as indexes into `SIDES`. */
  from: number;
  to: number;
  /** How far it leads, and the cells that it takes, from where it starts. */
  step: readonly number[];
  cells: (readonly number[])[];
  /** A whole number above 0. */
  cost: number;
}

export interface Moves<Kind extends LatticeMove = LatticeMove> {
  all: Kind[];
  /** Never more than the rest of the way costs. */
  estimate(dx: number, dy: number, dz: number, heading: number, lastHeading: number): number;
}

export interface Station {
  x: number;
  y: number;
  z: number;
  heading: number;
}

/** Of two ways that promise the same, the one that has got further goes first. This is too small to change any other order. */
const TIE = 1e-6;

/** A box of cells, each with a toll for entering it. Its arrays serve one search after another. */
export class Window {
  private left = 0;
  private top = 0;
  private base = 0;
  private width = 0;
  private height = 0;
  private depth = 0;
  private tolls = new Uint8Array(0);
  /** Over the cells, times the four headings. */
  private readonly paths = new PathSearch(0);
  private readonly meter: Meter;

  constructor(meter: Meter) {
    this.meter = meter;
  }

  /** Gives all its cells one toll. The far ends are not part of it. */
  open(toll: number, left: number, top: number, right: number, bottom: number, base = 0, roof = 1): void {
    this.left = left;
    this.top = top;
    this.base = base;
    this.width = right - left;
    this.height = bottom - top;
    this.depth = roof - base;
    const cells = this.width * this.height * this.depth;
    if (cells > this.tolls.length) this.tolls = new Uint8Array(2 * cells);
    this.tolls.fill(toll, 0, cells);
    this.meter.steps += cells >> 6;
  }

  /** Raises the toll of a box, or with `lowers` sets it. */
  charge(toll: number, lowers: boolean, left: number, top: number, right: number, bottom: number, base = 0, roof = 1) {
    const { tolls, width, height } = this;
    const fromX = Math.max(0, left - this.left);
    const toX = Math.min(width, right - this.left);
    const toY = Math.min(height, bottom - this.top);
    for (let z = Math.max(0, base - this.base); z < Math.min(this.depth, roof - this.base); z++) {
      for (let y = Math.max(0, top - this.top); y < toY; y++) {
        const row = (z * height + y) * width;
        for (let cell = row + fromX; cell < row + toX; cell++) if (lowers || tolls[cell] < toll) tolls[cell] = toll;
      }
    }
  }

  /** The cheapest moves from one stand to another, if they cost no more than `limit`. */
  search<Kind extends LatticeMove>(moves: Moves<Kind>, from: Station, to: Station, limit: number): Kind[] | undefined {
    const { width, height, paths } = this;
    const { all, estimate } = moves;
    const stateOf = ({ x, y, z, heading }: Station) =>
      (((z - this.base) * height + y - this.top) * width + x - this.left) * 4 + heading;
    const [goal, goalX, goalY, goalZ] = [stateOf(to), to.x - this.left, to.y - this.top, to.z - this.base];
    if (paths.costs.length < 4 * width * height * this.depth) paths.reserve(4 * width * height * this.depth);
    for (let state = paths.begin(stateOf(from)); state >= 0; state = paths.next()) {
      if (state === goal) return this.trace(all, goal);
      this.meter.steps++;
      const cell = state >> 2;
      const row = (cell / width) | 0;
      const x = cell - row * width;
      const z = (row / height) | 0;
      const y = row - z * height;
      for (let number = 0; number < all.length; number++) {
        const move = all[number];
        if (move.from !== (state & 3)) continue;
        const { step } = move;
        const toll = this.tollOf(move, x, y, z);
        const next = this.after(state, move);
        const cost = paths.costs[state] + move.cost + toll;
        if (toll < 0 || !paths.improves(next, cost)) continue;
        const rest = estimate(goalX - x - step[0], goalY - y - step[1], goalZ - z - step[2], move.to, to.heading);
        if (cost + rest <= limit) paths.reach(next, state, cost, cost + rest - TIE * cost);
      }
    }
  }

  private after(state: number, { step, to }: LatticeMove): number {
    return ((state >> 2) + (step[2] * this.height + step[1]) * this.width + step[0]) * 4 + to;
  }

  private holds(x: number, y: number, z: number): boolean {
    return x >= 0 && y >= 0 && z >= 0 && x < this.width && y < this.height && z < this.depth;
  }

  /** -1 if the move cannot be made from here. */
  private tollOf({ step, cells }: LatticeMove, x: number, y: number, z: number): number {
    if (!this.holds(x + step[0], y + step[1], z + step[2])) return -1;
    let sum = 0;
    for (let i = 0; i < cells.length; i++) {
      const cell = cells[i];
      if (cell !== step && !this.holds(x + cell[0], y + cell[1], z + cell[2])) return -1;
      const toll = this.tolls[((z + cell[2]) * this.height + y + cell[1]) * this.width + x + cell[0]];
      if (toll === BLOCKED) return -1;
      sum += toll;
    }
    return sum;
  }

  private trace<Kind extends LatticeMove>(all: Kind[], goal: number): Kind[] {
    const { width, height, paths } = this;
    const states = paths.wayBack(goal).reverse();
    return states.slice(1).map((next, step) => {
      const state = states[step];
      const row = Math.floor((state >> 2) / width);
      const tollOf = (move: LatticeMove) =>
        this.tollOf(move, (state >> 2) % width, row % height, Math.floor(row / height));
      return all.find((move) => move.from === (state & 3) && this.after(state, move) === next && tollOf(move) >= 0)!;
    });
  }
}
