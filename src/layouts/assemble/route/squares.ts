import { SIDES } from '../../../core/geometry.ts';
import { clamp } from '../../../core/maths.ts';
import { runsMatching } from '../../../play/movement/runs.ts';
import type { Kit } from '../kit.ts';
import type { Template, Port } from '../template.ts';

/** A piece's base squares, and how many of them lie between its doors. */
class Squares {
  /** By door. */
  readonly ofPort: number[];
  private readonly columns: number;
  private readonly held: Uint8Array;
  private readonly crossed: number[][] = [];

  constructor({ grid, overlap }: Kit, { variant, ports }: Template) {
    const [columns, rows] = grid.map((side, axis) => Math.max(1, (variant.size[axis] - overlap) / side));
    const squareAt = (x: number, y: number) =>
      clamp(Math.floor(y / grid[1]), 0, rows - 1) * columns + clamp(Math.floor(x / grid[0]), 0, columns - 1);
    this.columns = columns;
    this.held = new Uint8Array(columns * rows);
    variant.cells!.forEach((row, y, all) => {
      if (row === all[y - 1] && y % grid[1]) return;
      const runs = runsMatching(row, /[^ ]+/g);
      for (let i = 0; i < runs.length; i += 2)
        this.held.fill(1, squareAt(runs[i], y), squareAt(runs[i + 1] - 1, y) + 1);
    });
    const inside = ({ door: { at, facing } }: Port, axis: number) =>
      at[axis] - facing[axis] / 2 - (facing[axis] > 0 ? overlap : 0);
    this.ofPort = ports.map((port) => squareAt(inside(port, 0), inside(port, 1)));
  }

  between(from: Port, to: Port): number {
    const start = this.ofPort[from.index];
    return (this.crossed[start] ??= this.flood(start))[to.index];
  }

  private flood(start: number): number[] {
    const { columns, held } = this;
    const counts = new Int32Array(held.length);
    counts[start] = 1;
    const queue = [start];
    for (let i = 0; i < queue.length; i++) {
      const square = queue[i];
      for (let side = 0; side < SIDES.length; side++) {
        const x = (square % columns) + SIDES[side][0];
        const next = square + SIDES[side][1] * columns + SIDES[side][0];
        if (x < 0 || x >= columns || !held[next] || counts[next]) continue;
        counts[next] = counts[square] + 1;
        queue.push(next);
      }
    }
    return this.ofPort.map((square) => counts[square] || Infinity);
  }
}

const builtFor = new WeakMap<Template, Squares>();

/** A template belongs to one kit. */
export const squaresOf = (kit: Kit, template: Template) =>
  builtFor.get(template) ?? builtFor.set(template, new Squares(kit, template)).get(template)!;
