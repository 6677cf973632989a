import { type Point, SIDES } from '../../core/geometry.ts';
import { PathSearch } from '../../core/grid/search.ts';
import { clamp, hypot } from '../../core/maths.ts';
import type { Stepper } from '../../core/stepper.ts';
import { eachNodeIn, type Field, fieldOf, type NodeGrid, valueAt } from './field.ts';
import type { Form } from './form.ts';
import type { TerrainRules } from './schema.ts';

/** Knight's moves as well as the eight plain ones, so that a road can cross a slope at a shallow angle. */
const MOVES = [
  [1, 0],
  [1, 1],
  [2, 1],
  [1, 2],
].flatMap(([x, y]) => SIDES.map(([cos, sin]) => [x * cos - y * sin, x * sin + y * cos]));
const FIRST_KNIGHT_MOVE = 8;
const [MOVE_X, MOVE_Y] = [0, 1].map((axis) => Int32Array.from(MOVES, (move) => move[axis]));
const LENGTHS = Float64Array.from(MOVES, ([x, y]) => hypot(x, y));

/** A step costs its length, times these. Roads join rather than run side by side, and cross water before a site. */
const TOLLS = { onRoad: 0.6, besideRoad: 4, water: 14, piece: 25, edge: 10 };

/** A climb's toll grows with its square up to this, so that a cliff is crossed if there is no other way. */
const STEEPEST = 60;

/** A step over plain land costs about this much. To expect it keeps the search narrow, and the road nearly the best. */
const EXPECTED_TOLL = 1.5;

/** Nodes between pauses. */
const BATCH = 500;

const [BESIDE_ROAD, ON_ROAD] = [1, 2];

/** A grid, coarser than the land's, on which roads and trails find their way. */
export class RoadFinder {
  readonly grid: NodeGrid;
  readonly heights: Field;
  /** For each node: 0, `BESIDE_ROAD` or `ON_ROAD`. */
  private readonly used: Uint8Array;
  private readonly landTolls: Field;
  private readonly tolls: Field;
  private readonly search: PathSearch;

  constructor({ size, water, roads }: TerrainRules, form: Form) {
    const nodes = Math.sqrt(form.grid.columns * form.grid.rows);
    // A third as fine as the land, but with enough nodes a side for bends, and few enough for a quick search.
    const spacing = form.grid.spacing * Math.max(1, nodes / clamp(nodes / 3, 86, 256));
    const [columns, rows] = size.map((side) => Math.floor(side / spacing) + 1);
    this.grid = { columns, rows, spacing, step: 1 };
    const [heights, tolls] = ([this.heights, this.landTolls] = [fieldOf(this.grid), fieldOf(this.grid)]);
    this.tolls = fieldOf(this.grid);
    this.used = new Uint8Array(heights.length);
    this.search = new PathSearch(heights.length);

    const verge = Math.max(spacing, ...roads.map(({ width, meshWidth = width }) => meshWidth));
    const landAt = (x: number, y: number) => valueAt(form.grid, form.land, x, y);
    for (let node = 0; node < heights.length; node++) {
      const x = (node % columns) * spacing;
      const y = Math.floor(node / columns) * spacing;
      const height = landAt(x, y);
      const grade = hypot(landAt(x + spacing / 2, y) - height, landAt(x, y + spacing / 2) - height) / (spacing / 2);
      heights[node] = Math.max(height, water?.level ?? -Infinity);
      // Steep sides mean deep cuts. The noise makes roads wander a little over plains.
      tolls[node] = 1.3 + 0.3 * valueAt(form.grid, form.fray, x, y) + 5 * Math.min(grade * grade, 3);
      if (heights[node] > height) tolls[node] += TOLLS.water;
      if (Math.min(x, y, size[0] - x, size[1] - y) < verge) tolls[node] += TOLLS.edge;
    }
  }

  nodeAt([x, y]: readonly number[]): number {
    const { columns, rows, spacing } = this.grid;
    return Math.min(Math.round(y / spacing), rows - 1) * columns + Math.min(Math.round(x / spacing), columns - 1);
  }

  pointOf(node: number): Point {
    const { columns, spacing } = this.grid;
    return [(node % columns) * spacing, Math.floor(node / columns) * spacing];
  }

  /** Makes ways go round these discs, and no others. */
  avoid(discs: { at: readonly number[]; reach: number }[]): void {
    this.tolls.set(this.landTolls);
    for (const { at, reach } of discs)
      eachNodeIn(
        this.grid,
        { from: at, to: at, radius: reach + this.grid.spacing },
        (node) => (this.tolls[node] += TOLLS.piece),
      );
  }

  /** Tells of ground that will be made level. */
  level(at: readonly number[], radius: number): void {
    eachNodeIn(this.grid, { from: at, to: at, radius }, (node) => (this.heights[node] = at[2]));
  }

  /** Makes later ways join this one, or keep clear of it. */
  pave(nodes: number[], width: number): void {
    // Wide enough that a way which keeps clear leaves a verge between the two.
    const radius = 1.5 * width + 1.5 * this.grid.spacing;
    for (const node of nodes) {
      const at = this.pointOf(node);
      eachNodeIn(this.grid, { from: at, to: at, radius }, (near) => (this.used[near] ||= BESIDE_ROAD));
      this.used[node] = ON_ROAD;
    }
  }

  /** The cheapest way from a node to any of a network, whose nearest node is `toward`. Climbs past `grade` cost dearly. */
  *find(from: number, network: Set<number>, toward: number, grade: number): Stepper<number[]> {
    const perRise = 1 / (grade * this.grid.spacing);
    let node = this.search.begin(from);
    while (!network.has((node = this.searchOn(node, network, toward, perRise)))) yield { stage: 'roads', share: 0 };
    return this.search.wayBack(node);
  }

  /** Gives the first node of the network that is settled, or else the one at which the search pauses. */
  private searchOn(node: number, network: Set<number>, toward: number, perRise: number): number {
    for (let left = BATCH; left > 0 && !network.has(node); left--) node = this.goOnFrom(node, toward, perRise);
    return node;
  }

  /** Tries every move from a node, and gives the next to be settled. */
  private goOnFrom(node: number, toward: number, perRise: number): number {
    const { heights, tolls, used, search } = this;
    const { columns, rows } = this.grid;
    const x = node % columns;
    const y = (node - x) / columns;
    const goalX = toward % columns;
    const goalY = (toward - goalX) / columns;
    const height = heights[node];
    const ownToll = tolls[node];
    const ownUse = used[node];
    const { onRoad, besideRoad } = TOLLS;
    const soFar = search.costs[node];
    for (let move = 0; move < MOVES.length; move++) {
      const nextX = x + MOVE_X[move];
      const nextY = y + MOVE_Y[move];
      const next = nextY * columns + nextX;
      if (nextX < 0 || nextY < 0 || nextX >= columns || nextY >= rows || search.isSettled(next)) continue;
      const use = used[next];
      const along = ownUse + use === 2 * ON_ROAD;
      // Near a road only short steps are taken, so that none leaps over it.
      if (move >= FIRST_KNIGHT_MOVE && !along && ownUse + use > 0) continue;
      const length = LENGTHS[move];
      const climb = ((heights[next] - height) * perRise) / length;
      const toll =
        (ownToll + tolls[next]) / 2 + 1.5 * Math.min(climb * climb, STEEPEST) + Math.min(use, 1) * besideRoad;
      const cost = soFar + length * (along ? onRoad : toll);
      if (!search.improves(next, cost)) continue;
      const dx = nextX - goalX;
      const dy = nextY - goalY;
      // Costs are kept as coarse as the heights and tolls that they come from.
      search.reach(next, node, Math.fround(cost), cost + EXPECTED_TOLL * Math.sqrt(dx * dx + dy * dy));
    }
    return search.next();
  }
}
