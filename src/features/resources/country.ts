import FlatQueue from 'flatqueue';
import { flood } from '../../core/flood.ts';
import type { Point, Vec } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import { memo } from '../../core/memo.ts';
import type { Level } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import { GLYPHS } from '../../model/shape.ts';
import { rockCells } from '../../space/rock-cells.ts';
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

export const isWalkable = (glyph: string | undefined) =>
  glyph !== undefined && glyph !== GLYPHS.outside && glyph !== GLYPHS.solid && glyph !== GLYPHS.hazard;

const patchesOf = memo(({ cells: rows, rock, size: [width, height] }: Variant): Patches => {
  const glyphs = rows!.join('');
  const cells = Int32Array.from(glyphs, (glyph) => (isWalkable(glyph) ? -1 : 0));
  for (const [x, y] of rock ? rockCells(rock) : [])
    if (x >= 0 && x < width && y >= 0 && y < height) cells[y * width + x] = 0;
  const open = cells.every((cell, i) => cell || glyphs[i] === GLYPHS.outside);
  const besides = (cell: number) => [
    cell % width ? cell - 1 : -1,
    (cell + 1) % width ? cell + 1 : -1,
    cell - width,
    cell + width,
  ];
  const areas = [0];
  for (let first = cells.indexOf(-1); first >= 0; first = cells.indexOf(-1, first)) {
    const patch = flood([first], (cell) => besides(cell).filter((next) => cells[next] === -1));
    for (const cell of patch) cells[cell] = areas.length;
    areas.push(patch.size);
  }
  return { width, cells, areas, open };
});

/** The cell of a point. One on the far edge of the level belongs to the last cell. */
export const levelCellOf = ({ size }: Level, [x, y]: readonly number[]): Point => [
  clamp(Math.floor(x), 0, Math.ceil(size[0]) - 1),
  clamp(Math.floor(y), 0, Math.ceil(size[1]) - 1),
];

/** The walk between two cells when nothing is in the way. */
export function straightWalk(a: Point, b: Point): number {
  const across = Math.abs(a[0] - b[0]);
  const down = Math.abs(a[1] - b[1]);
  return across > down ? across + (Math.SQRT2 - 1) * down : down + (Math.SQRT2 - 1) * across;
}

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

  constructor(plan: Plan, level: Level) {
    this.size = level.size;
    this.grid = regionOf(plan).grid!;
    this.columns = level.size[0] / this.grid[0];
    const isOpen = plan.pieces.every(({ shape }) => !shape.cells || patchesOf(variantOf(shape, 0, false)).open);
    if (!isOpen) {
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
      const { shape } = pieceOf(plan, placement.piece);
      if (placement.role === 'part' || !shape.cells) return;
      const variant = stamped?.[index] ?? variantOf(shape, placement.turn, placement.mirror);
      const laid = { patches: patchesOf(variant), corner: cornerOf(placement, variant), first: areas.length - 1 };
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
    const { leaders } = this;
    let patch = this.patchAt(x, y);
    while (leaders.length && leaders[patch] !== patch) patch = leaders[patch] = leaders[leaders[patch]];
    return patch;
  }

  areaOf(region: number): number {
    return region && (this.areas[region] ?? 1);
  }

  /** The shortest walk, in which a diagonal step counts √2 and cuts no corner. Infinity if it is longer than `most`. */
  walk(from: Point, to: Point, most = Infinity): number {
    if (!this.squares.length) return straightWalk(from, to);
    const [width] = this.size;
    const goal = to[1] * width + to[0];
    const first = from[1] * width + from[0];
    const walked = new Map([[first, 0]]);
    const queue = new FlatQueue<number>();
    const next: Point = [0, 0];
    for (let cell: number | undefined = first; cell !== undefined; cell = queue.pop()) {
      const sofar = walked.get(cell)!;
      if (cell === goal) return sofar;
      if (sofar < 0) continue;
      walked.set(cell, -1);
      const [x, y] = [cell % width, Math.floor(cell / width)];
      for (let dy = -1; dy <= 1; dy++) {
        for (let dx = -1; dx <= 1; dx++) {
          const length = sofar + (dx && dy ? Math.SQRT2 : 1);
          if ((walked.get(cell + dy * width + dx) ?? Infinity) <= length + 1e-9) continue;
          if (!this.patchAt(x + dx, y + dy) || (dx && dy && !(this.patchAt(x + dx, y) && this.patchAt(x, y + dy))))
            continue;
          [next[0], next[1]] = [x + dx, y + dy];
          const left = straightWalk(next, to);
          if (length + left > most) continue;
          walked.set(cell + dy * width + dx, length);
          // Of equally good cells, the one nearer the goal goes first.
          queue.push(cell + dy * width + dx, length + left * (1 + 1e-7));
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
