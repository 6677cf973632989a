import type { Random } from '../../core/random.ts';
import type { TileBoard } from './board.ts';
import { RANKS } from './domains.ts';

/** Says which square to decide next. */
export interface SquareOrder {
  /** Told of each square that is open and has changed. */
  changed(square: number): void;
  /** Told of the squares of a block that was cleared, row by row. */
  cleared(block: number[]): void;
  /** There must be an open square. */
  next(): number;
}

/** The least uncertain square first. This keeps the mix of tiles true to their weights, and can leave holes that nothing fills. */
export class SurestFirst implements SquareOrder {
  private readonly board: TileBoard;
  private readonly random: Random;
  /** By rank. A square stays listed under its earlier ranks, and is passed over there. */
  private readonly lists: number[][] = Array.from({ length: RANKS + 1 }, () => []);
  private lowest = 0;

  constructor(board: TileBoard, random: Random) {
    this.board = board;
    this.random = random;
    for (let square = 0; square < board.squares.length; square++)
      if (board.squares[square] > board.lastSingle) this.changed(square);
  }

  changed(square: number): void {
    const rank = this.board.domains.ranks[this.board.squares[square]];
    this.lists[rank].push(square);
    if (rank < this.lowest) this.lowest = rank;
  }

  cleared(): void {}

  next(): number {
    const { squares, lastSingle, domains } = this.board;
    for (;;) {
      while (!this.lists[this.lowest].length) this.lowest++;
      const list = this.lists[this.lowest];
      const index = list.length > 1 ? this.random.below(list.length) : 0;
      const square = list[index];
      list[index] = list[list.length - 1];
      list.pop();
      if (squares[square] > lastSingle && domains.ranks[squares[square]] === this.lowest) return square;
    }
  }
}

/** Row by row. This encloses no holes, and favours the tiles that lead down and to the right. */
export class RowByRow implements SquareOrder {
  private readonly board: TileBoard;
  private reached = 0;
  /** Squares before `reached` that were cleared, the next one last. */
  private readonly behind: number[] = [];

  constructor(board: TileBoard) {
    this.board = board;
  }

  changed(): void {}

  cleared(block: number[]): void {
    for (let i = block.length - 1; i >= 0; i--) if (block[i] < this.reached) this.behind.push(block[i]);
  }

  next(): number {
    const { squares, lastSingle } = this.board;
    const { behind } = this;
    for (; behind.length; behind.pop()) if (squares[behind.at(-1)!] > lastSingle) return behind.at(-1)!;
    while (squares[this.reached] <= lastSingle) this.reached++;
    return this.reached;
  }
}
