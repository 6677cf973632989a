import { entryOf } from '../../../core/memo.ts';
import type { Range } from '../../../core/random.ts';

/** One piece of a chain, as counting sees it. */
export interface Stride {
  /** The kinds of the door before it and of its own exit. */
  from: number;
  to: number;
  size: number;
  /** How many of its other doors must, and can, take a branch or loop. */
  least: number;
  most: number;
}

/** Counts of side doors below this are kept exactly, one bit each; above it, only the fewest and the most. */
const BITS = 30;
const bitsTo = (count: number) => (2 << Math.min(count, BITS - 1)) - 1;

/** For each kind of door: the bits, the fewest and the most; the most is -1 where the chain cannot be finished. */
type Row = Int32Array;

/** Whether a chain can be finished, by the kind of its last door, the size still to go and the side doors still owed. */
export class Table {
  private readonly moves: Stride[];
  private readonly sideDoors: number;
  private readonly rows: Row[] = [];
  // Rows soon repeat, which keeps the table of a very long chain small.
  private readonly rowIds = new Map<string, number>();
  private readonly ids: number[] = [];
  private readonly windows = new Map<string, number>();
  private readonly window: number;
  private period = 0;

  /** `follows` marks the kinds of door at which the chain may end. */
  constructor(moves: Stride[], follows: number[], sideDoors: number) {
    this.moves = moves;
    this.sideDoors = sideDoors;
    this.window = moves.reduce((most, move) => Math.max(most, move.size), 1);
    this.keep(Int32Array.from(follows.flatMap((ends) => (ends ? [1, 0, 0] : [0, 0, -1]))));
  }

  private keep(row: Row): void {
    const size = this.rows.push(row) - 1;
    this.ids.push(entryOf(this.rowIds, row.join(), () => size));
    if (size >= this.window - 1)
      this.period = size - entryOf(this.windows, this.ids.slice(-this.window).join(), () => size);
  }

  private grow(): void {
    const { moves, rows, sideDoors } = this;
    const row = new Int32Array(rows[0].length);
    for (let at = 2; at < row.length; at += 3) row[at] = -1;
    moves.forEach(({ from, to, size, least, most }) => {
      const rest = rows[rows.length - size];
      if (!rest || rest[3 * to + 2] < 0) return;
      const fewest = rest[3 * to + 1] + least;
      const at = 3 * from;
      if (fewest > sideDoors) return;
      for (let count = least; count <= most && count < BITS; count++)
        row[at] |= (rest[3 * to] << count) & bitsTo(sideDoors);
      row[at + 1] = row[at + 2] < 0 ? fewest : Math.min(row[at + 1], fewest);
      row[at + 2] = Math.max(row[at + 2], Math.min(sideDoors, rest[3 * to + 2] + most));
    });
    this.keep(row);
  }

  allows(kind: number, size: number, least: number, most: number): boolean {
    const { rows } = this;
    while (size >= rows.length && !this.period) this.grow();
    const row = rows[size < rows.length ? size : rows.length - this.period + ((size - rows.length) % this.period)];
    if (least < 0) least = 0;
    if (most < least || row[3 * kind + 2] < least || row[3 * kind + 1] > most) return false;
    return most >= BITS || (row[3 * kind] & bitsTo(most)) >> least !== 0;
  }

  allowsSome(kind: number, [low, high]: Range, [least, most]: Range): boolean {
    for (let size = low; size <= high; size++) {
      if (this.allows(kind, size, least, most)) return true;
      if (this.period && size >= Math.max(low, this.rows.length) + this.period) break;
    }
    return false;
  }
}
