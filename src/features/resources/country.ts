import type { Point, Vec } from '../../core/geometry.ts';
import { octile } from '../../core/grid/distances.ts';
import { labelRegions, maskWhere } from '../../core/grid/regions.ts';
import { PathSearch } from '../../core/grid/search.ts';
import { leaderOf } from '../../core/leaders.ts';
import { clamp } from '../../core/maths.ts';
import { memo } from '../../core/memo.ts';
import type { Tables } from '../../model/job.ts';
import type { Level } from '../../model/level.ts';
import type { Piece } from '../../model/piece.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import { GLYPHS, isBarring } from '../../model/shape.ts';
import { eachCellOf } from '../../play/movement/runs.ts';
import { spaceOf } from '../../space/space-of.ts';
import { stampedVariants } from '../../space/stamped.ts';
import { cornerOf, type Variant, variantOf } from '../../space/variants.ts';

/** The parts of a variant within which one can walk. */
interface Patches {
  width: number;
  /** For each cell, its patch, counted from 1; 0 where it is blocked or outside. */
  cells: Int32Array;
  areas: number[];
  /** Whether no cell of the piece is blocked. */
  open: boolean;
}

export const isWalkableGlyph = (glyph: string | undefined) =>
  glyph !== undefined && glyph !== GLYPHS.outside && glyph !== GLYPHS.solid && !isBarring(glyph);

function findPatches(plan: Plan, { cells: rows, rock, size: [width, height] }: Variant): Patches {
  const walkable = maskWhere(rows!, isWalkableGlyph);
  eachCellOf(rock ? spaceOf(plan, 'player').rockCells(rock) : [], (x, y) => {
    if (x < width && y < height) walkable[y * width + x] = 0;
  });
  const { labels, areas } = labelRegions(walkable, width);
  const glyphs = rows!.join('');
  return { width, cells: labels, areas, open: labels.every((label, cell) => label || glyphs[cell] === GLYPHS.outside) };
}

const known = memo((_: Variant): { patches?: Patches } => ({}));
const patchesOf = (plan: Plan, variant: Variant) => (known(variant).patches ??= findPatches(plan, variant));

const isOpenPiece = (plan: Plan, { shape }: Piece) => !shape.cells || patchesOf(plan, variantOf(shape, 0, false)).open;

/** What a `Country` of this level will ask of its pieces. */
export function* tablesOfCountry(plan: Plan, level: Level): Tables {
  if (plan.pieces.every((piece) => isOpenPiece(plan, piece))) return;
  for (const placement of level.pieces) {
    const { shape } = pieceOf(plan, placement);
    if (placement.role !== 'part' && shape.cells)
      yield patchesOf(plan, variantOf(shape, placement.turn, placement.mirror));
  }
}

/** The cell of a point. One on the far edge of the level belongs to the last cell. */
export const levelCellOf = ({ size }: Level, [x, y]: readonly number[]): Point => [
  clamp(Math.floor(x), 0, Math.ceil(size[0]) - 1),
  clamp(Math.floor(y), 0, Math.ceil(size[1]) - 1),
];

/** The walk between two cells when nothing is in the way. */
export const straightWalk = (a: Point, b: Point) => octile(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));

/** Walks that differ by less are the same steps, added up in another order. */
const ROUNDING = 1e-9;

/** Of equally good cells, the one nearer the goal goes first. It is too slight to make a longer walk win. */
const TOWARD_GOAL = 1 + 1e-7;

interface Laid {
  patches: Patches;
  corner: Vec;
  /** The level's number for its patch 0. */
  first: number;
}

/** Where one can walk in a level of tiles. It holds no grid of the whole level, which may have a billion cells. */
export class Country {
  private readonly size: Vec;
  private readonly grid: Point;
  private readonly columns: number;
  /** By base square. Under a piece without cells there is none, and all is open. Empty if nothing blocks anywhere. */
  private readonly squares: (Laid | undefined)[] = [];
  /** By patch. The first numbers stand for blocked cells, and then for each square without cells. */
  private readonly leaders: number[] = [];
  private readonly areas: number[] = [];
  private readonly search = new PathSearch(1);

  constructor(plan: Plan, level: Level) {
    this.size = level.size;
    this.grid = regionOf(plan).grid!;
    this.columns = level.size[0] / this.grid[0];
    if (!plan.pieces.every((piece) => isOpenPiece(plan, piece))) {
      this.lay(plan, level);
      this.join();
    }
  }

  private lay(plan: Plan, level: Level): void {
    const { grid, columns, areas, squares } = this;
    const count = (columns * this.size[1]) / grid[1];
    const stamped = level.pieces.at(-1)?.role === 'part' ? stampedVariants(plan, level) : undefined;
    areas.push(0);
    for (let square = 0; square < count; square++) {
      squares.push(undefined);
      areas.push(grid[0] * grid[1]);
    }
    level.pieces.forEach((placement, index) => {
      const { shape } = pieceOf(plan, placement);
      if (placement.role === 'part' || !shape.cells) return;
      const variant = stamped?.[index] ?? variantOf(shape, placement.turn, placement.mirror);
      const laid = { patches: patchesOf(plan, variant), corner: cornerOf(placement, variant), first: areas.length - 1 };
      for (const area of laid.patches.areas.slice(1)) areas.push(area);
      for (let y = 0; y < variant.size[1]; y += grid[1]) {
        for (let x = 0; x < variant.size[0]; x += grid[0])
          if (variant.cells![y][x] !== GLYPHS.outside)
            squares[((laid.corner[1] + y) / grid[1]) * columns + (laid.corner[0] + x) / grid[0]] = laid;
      }
    });
  }

  private join(): void {
    const { size, grid, leaders, areas } = this;
    for (const patch of areas.keys()) leaders.push(patch);
    const link = (a: number, b: number) => {
      if (!a || !b || a === b) return;
      leaders[b] = a;
      areas[a] += areas[b];
    };
    for (let x = grid[0]; x < size[0]; x += grid[0])
      for (let y = 0; y < size[1]; y++) link(this.regionAt(x - 1, y), this.regionAt(x, y));
    for (let y = grid[1]; y < size[1]; y += grid[1])
      for (let x = 0; x < size[0]; x++) link(this.regionAt(x, y - 1), this.regionAt(x, y));
  }

  private patchAt(x: number, y: number): number {
    if (x < 0 || y < 0 || x >= this.size[0] || y >= this.size[1]) return 0;
    if (!this.squares.length) return 1;
    const square = ((y / this.grid[1]) | 0) * this.columns + ((x / this.grid[0]) | 0);
    const laid = this.squares[square];
    if (!laid) return 1 + square;
    const patch = laid.patches.cells[(y - laid.corner[1]) * laid.patches.width + x - laid.corner[0]];
    return patch && laid.first + patch;
  }

  /** A number that all cells share between which one can walk; 0 for a blocked cell. */
  regionAt(x: number, y: number): number {
    const patch = this.patchAt(x, y);
    return this.leaders.length ? leaderOf(this.leaders, patch) : patch;
  }

  areaOf(region: number): number {
    return region && (this.areas[region] ?? 1);
  }

  /** The shortest walk, in which a diagonal step counts √2 and cuts no corner. Infinity if it is longer than `most`. */
  walk(from: Point, to: Point, most = Infinity): number {
    if (!this.squares.length) return straightWalk(from, to);
    const {
      search,
      size: [width],
    } = this;
    const goal = to[1] * width + to[0];
    // The search knows a cell by its place among those met.
    const cells = [from[1] * width + from[0]];
    const nodes = new Map([[cells[0], 0]]);
    for (let node = search.begin(0); node >= 0; node = search.next()) {
      const cell = cells[node];
      const walked = search.costs[node];
      if (cell === goal) return walked;
      const [x, y] = [cell % width, Math.floor(cell / width)];
      for (let dy = -1; dy <= 1; dy++) {
        for (let dx = -1; dx <= 1; dx++) {
          const length = walked + (dx && dy ? Math.SQRT2 : 1);
          const nextCell = cell + dy * width + dx;
          let next = nodes.get(nextCell);
          if (next !== undefined && !search.improves(next, length + ROUNDING)) continue;
          if (!this.patchAt(x + dx, y + dy) || (dx && dy && !(this.patchAt(x + dx, y) && this.patchAt(x, y + dy))))
            continue;
          const left = octile(Math.abs(x + dx - to[0]), Math.abs(y + dy - to[1]));
          if (length + left > most) continue;
          if (next === undefined) {
            nodes.set(nextCell, (next = cells.push(nextCell) - 1));
            search.reserve(next);
          }
          search.reach(next, node, length, length + left * TOWARD_GOAL);
        }
      }
    }
    return Infinity;
  }

  /** The walk to the nearest of some things. Infinity if it is not less than `most`. */
  walkToNearest(from: Point, things: { cell: Point }[], most = Infinity): number {
    let least = most;
    for (const { cell } of things.toSorted((a, b) => straightWalk(from, a.cell) - straightWalk(from, b.cell))) {
      if (straightWalk(from, cell) >= least) break;
      least = Math.min(least, this.walk(from, cell, least));
    }
    return least < most ? least : Infinity;
  }
}
