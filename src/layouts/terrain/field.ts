import { clamp, hypot } from '../../core/maths.ts';
import type { Capsule } from '../../core/segments.ts';
import { sampleGrid } from '../../model/land.ts';
import type { TerrainRules } from './schema.ts';

/** The land is shaped on a grid of nodes coarser than its height samples, and only the last pass visits every sample. */
export interface NodeGrid {
  columns: number;
  rows: number;
  /** Samples from node to node. */
  step: number;
  /** Cells from node to node. */
  spacing: number;
}

/** A value for each node, row by row. */
export type Field = Float32Array;

/** The distance between two points on the page, whatever their heights. */
export const flatDistance = (a: readonly number[], b: readonly number[]) => hypot(a[0] - b[0], a[1] - b[1]);

export const samplesOf = ({ size, spacing }: TerrainRules) => size.map((side) => Math.round(side / spacing) + 1);

export function gridOf(rules: TerrainRules): NodeGrid {
  const [columns, rows] = samplesOf(rules);
  const step = clamp(Math.round(Math.sqrt(columns * rows) / 256), 1, 4);
  const nodes = (samples: number) => Math.ceil((samples - 1) / step) + 1;
  return { columns: nodes(columns), rows: nodes(rows), step, spacing: step * rules.spacing };
}

export const fieldOf = (grid: NodeGrid, value = 0): Field => {
  const field = new Float32Array(grid.columns * grid.rows);
  return value === 0 ? field : field.fill(value);
};

export const valueAt = ({ columns, rows, spacing }: NodeGrid, field: Field, x: number, y: number) =>
  sampleGrid(field, columns, rows, x / spacing, y / spacing);

export function extremesOf(field: Field): [low: number, high: number] {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < field.length; i++) {
    if (field[i] < low) low = field[i];
    if (field[i] > high) high = field[i];
  }
  return [low, high];
}

/** Stretches a field to span 0..top. */
export function normalize(field: Field, top: number): Field {
  const [low, high] = extremesOf(field);
  const scale = high > low ? top / (high - low) : 0;
  for (let i = 0; i < field.length; i++) field[i] = (field[i] - low) * scale;
  return field;
}

/** A grid with every second node of another, or fewer, for what is smooth enough to do without the rest. */
export const halfOf = ({ columns, rows, step, spacing }: NodeGrid, stride = 2): NodeGrid => ({
  columns: Math.ceil((columns - 1) / stride) + 1,
  rows: Math.ceil((rows - 1) / stride) + 1,
  step: stride * step,
  spacing: stride * spacing,
});

/** A field of a grid, on `halfOf` that grid. */
export function halved(grid: NodeGrid, field: Field, stride = 2): Field {
  const { columns, rows } = halfOf(grid, stride);
  const half = new Float32Array(columns * rows);
  for (let row = 0, i = 0; row < rows; row++) {
    const first = Math.min(stride * row, grid.rows - 1) * grid.columns;
    for (let column = 0; column < columns; column++)
      half[i++] = field[first + Math.min(stride * column, grid.columns - 1)];
  }
  return half;
}

/** The reverse of `halved`. */
export function doubled(grid: NodeGrid, half: Field): Field {
  const field = new Float32Array(grid.columns * grid.rows);
  const { columns } = halfOf(grid);
  for (let row = 0, i = 0; row < grid.rows; row++) {
    const above = (row >> 1) * columns;
    const below = ((row + 1) >> 1) * columns;
    for (let column = 0; column < grid.columns; column++) {
      const left = column >> 1;
      const right = (column + 1) >> 1;
      field[i++] = (half[above + left] + half[above + right] + half[below + left] + half[below + right]) / 4;
    }
  }
  return field;
}

/** How far the ground falls from each node to the next, the steepest way. */
export function fallsOf(grid: NodeGrid, land: Field): Field {
  const { columns, rows } = grid;
  const falls = fieldOf(grid);
  for (let row = 0, i = 0; row < rows; row++) {
    const down = columns * (row < rows - 1 ? 1 : -1);
    for (let column = 0; column < columns; column++, i++)
      falls[i] = hypot(land[column < columns - 1 ? i + 1 : i - 1] - land[i], land[i + down] - land[i]);
  }
  return falls;
}

/** A running mean along a row, written as a column. */
function blurRow(from: Field, to: Field, columns: number, rows: number, radius: number, row: number): void {
  const share = 1 / (2 * radius + 1);
  const first = row * columns;
  const last = first + columns - 1;
  let total = 0;
  for (let i = first - radius; i <= first + radius; i++) total += from[clamp(i, first, last)];
  for (let i = first, out = row; i <= last; i++, out += rows) {
    to[out] = total * share;
    total += from[i + radius < last ? i + radius + 1 : last] - from[i - radius > first ? i - radius : first];
  }
}

/** A copy, averaged `passes` times over `radius` nodes each way. */
export function blurred({ columns, rows }: NodeGrid, field: Field, radius: number, passes = 2): Field {
  const turned = new Float32Array(field.length);
  const result = new Float32Array(field.length);
  const reach = Math.round(radius) | 0;
  for (let pass = 0, from = field; pass < passes; pass++, from = result) {
    for (let row = 0; row < rows; row++) blurRow(from, turned, columns, rows, reach, row);
    for (let column = 0; column < columns; column++) blurRow(turned, result, rows, columns, reach, column);
  }
  return result;
}

/** Visits the nodes within a capsule, with their distance from its axis and the share of the way along that. */
export function eachNodeIn(
  { columns, rows, spacing }: NodeGrid,
  { from, to, radius }: Capsule,
  visit: (node: number, distance: number, share: number, x: number, y: number) => void,
): void {
  const startX = from[0];
  const startY = from[1];
  const runX = to[0] - startX;
  const runY = to[1] - startY;
  const squared = runX * runX + runY * runY || 1;
  const left = Math.max(0, Math.ceil((Math.min(startX, to[0]) - radius) / spacing)) | 0;
  const top = Math.max(0, Math.ceil((Math.min(startY, to[1]) - radius) / spacing)) | 0;
  const right = Math.min(columns - 1, (Math.max(startX, to[0]) + radius) / spacing);
  const bottom = Math.min(rows - 1, (Math.max(startY, to[1]) + radius) / spacing);
  for (let row = top; row <= bottom; row++) {
    for (let column = left, y = row * spacing; column <= right; column++) {
      const x = column * spacing;
      const share = Math.min(1, Math.max(0, ((x - startX) * runX + (y - startY) * runY) / squared));
      const dx = startX + runX * share - x;
      const dy = startY + runY * share - y;
      const distance = Math.sqrt(dx * dx + dy * dy);
      if (distance <= radius) visit(row * columns + column, distance, share, x, y);
    }
  }
}
