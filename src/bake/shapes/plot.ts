// The cells of one piece as numbers, for floods at bake time.
import type { Point } from '../../core/geometry.ts';
import { GridFlood } from '../../core/grid/flood.ts';
import { neighbourSteps } from '../../core/grid/regions.ts';
import { GLYPHS } from '../../model/shape.ts';

/** Rows of glyphs within a border of outside cells, so that no step leaves the grid. */
export class Plot {
  readonly width: number;
  readonly glyphs: string;
  /** To the four neighbours of a cell, clockwise from the right. */
  readonly steps: number[];

  constructor(rows: readonly string[]) {
    this.width = rows[0].length + 2;
    this.glyphs = ['', ...rows, ''].map((row) => ` ${row}`.padEnd(this.width)).join('');
    this.steps = neighbourSteps(this.width);
  }

  readonly cellAt = ([x, y]: Point) => (y + 1) * this.width + x + 1;
  readonly pointOf = (cell: number): Point => [(cell % this.width) - 1, Math.floor(cell / this.width) - 1];
  readonly isInside = (cell: number) => (this.glyphs[cell] ?? GLYPHS.outside) !== GLYPHS.outside;
  readonly isSolid = (cell: number) => this.glyphs[cell] === GLYPHS.solid;
  readonly isFloor = (cell: number) => this.isInside(cell) && !this.isSolid(cell);

  touches(cell: number, test: (other: number) => unknown): boolean {
    return this.steps.some((step) => test(cell + step));
  }

  where(test: (cell: number) => unknown): number[] {
    const cells: number[] = [];
    for (let cell = 0; cell < this.glyphs.length; cell++) if (this.isInside(cell) && test(cell)) cells.push(cell);
    return cells;
  }

  /** A byte for each cell: 1 for these. */
  flagsOf(cells: number[]): Uint8Array {
    const flags = new Uint8Array(this.glyphs.length);
    for (const cell of cells) flags[cell] = 1;
    return flags;
  }

  /** The groups of joined cells that pass the test and hold one of the starts. `byCorners` joins diagonals too. */
  regions(starts: number[], passes: (cell: number) => unknown, byCorners = false): number[][] {
    const flood = new GridFlood(this.width, this.glyphs.length / this.width);
    const enters = (cell: number) => this.isInside(cell) && passes(cell);
    return starts.flatMap((start) =>
      flood.reached[start] || !enters(start) ? [] : [[...flood.from([start], enters, byCorners)]],
    );
  }
}
