import { boundsAround } from '../../core/geometry.ts';
import { scramble } from '../../core/hash.ts';
import { tidy } from '../../core/maths.ts';
import { type Job, passDown } from '../../model/job.ts';
import type { Layout, Placement } from '../../model/level.ts';
import { bareLayout } from '../shared/result.ts';
import type { TileBoard } from './board.ts';
import { NONE } from './domains.ts';
import type { Filler } from './filler.ts';
import type { TileProblem } from './problem.ts';
import type { TilesRules } from './schema.ts';
import { isFirst, type TileLook, piecesOf, type TileClass } from './tileset.ts';

/** Turns the tiles of a board into placed pieces. */
export class Placer {
  private readonly problem: TileProblem;
  private readonly salt: number;
  /** Looks that `screen` preferred to the one drawn, by square. */
  private readonly swapped = new Map<number, TileLook>();

  constructor(problem: TileProblem, job: Job<TilesRules>) {
    this.problem = problem;
    this.salt = job.stream('layout', 'looks', job.attempt).word();
  }

  /** Drawn from the square alone, so that it stays while others are cleared and filled again. */
  private lookAt(square: number, { looks, weight }: TileClass): TileLook {
    if (looks.length === 1) return looks[0];
    let left = ((scramble(this.salt + Math.imul(square, 0x9e3779b1)) >>> 0) / 0x100000000) * weight;
    for (const look of looks) if ((left -= look.weight) < 0) return look;
    return looks[0];
  }

  private place(square: number, { piece, at, turn, mirror }: TileLook): Placement {
    const { grid } = this.problem.plan.layout;
    const stride = this.problem.size[0] + 1;
    const x = (square % stride) * grid[0] + at[0];
    const y = (Math.floor(square / stride) - 1) * grid[1] + at[1];
    return passDown(
      { piece: piece.id, at: piece.shape.cells ? [x, y, 0] : [tidy(x), tidy(y), 0], turn, mirror, role: 'fill' },
      piece,
    );
  }

  /** The first square of each tile, row by row. */
  private firstSquares(board: TileBoard): number[] {
    const firsts: number[] = [];
    for (let square = 0; square < board.squares.length; square++) {
      const state = board.stateAt(square);
      if (state && isFirst(state)) firsts.push(square);
    }
    return firsts;
  }

  /** Row by row, or in the order of `decidedAt`. */
  placements(board: TileBoard, decidedAt?: Int32Array): Placement[] {
    const firsts = this.firstSquares(board);
    if (decidedAt) firsts.sort((a, b) => decidedAt[a] - decidedAt[b]);
    return firsts.map((square) => {
      const swapped = this.swapped.size > 0 && this.swapped.get(square);
      const { tile } = board.stateAt(square)!;
      return this.place(square, swapped && tile.looks.includes(swapped) ? swapped : this.lookAt(square, tile));
    });
  }

  /** Meshes keep their heights against each other, and the lowest of them is at 0. */
  layoutOf(board: TileBoard): Layout {
    const { plan, set, size } = this.problem;
    const pieces = this.placements(board);
    const boxed = piecesOf(set.tiles).filter(({ shape }) => shape.boxes);
    let height = 0;
    if (boxed.length) {
      const used = new Set(pieces.map(({ piece }) => piece));
      const corners = boxed.flatMap(({ id, shape }) =>
        used.has(id) ? shape.boxes!.flatMap(({ min, max }) => [min, max]) : [],
      );
      const { min, max } = boundsAround(corners.length ? corners : [[0, 0, 0]]);
      const ids = new Set(boxed.map(({ id }) => id));
      for (const placement of pieces) if (ids.has(placement.piece!)) placement.at[2] = tidy(-min[2]);
      height = tidy(max[2] - min[2]);
    }
    const [width, depth] = size.map((count, axis) => count * plan.layout.grid[axis]);
    return bareLayout([width, depth, height], pieces);
  }

  /**
   * Puts each tile of a filled board to `accept`, in the level's order, and takes from their squares all that it
   * rejects. Gives how many it rejected, or -1 if some square is left with nothing.
   */
  screen(filler: Filler, accept: NonNullable<Job['accept']>): number {
    const { board } = filler;
    const placed: Placement[] = [];
    const acceptedLook = (square: number, tile: TileClass) => {
      board.work++;
      return [this.lookAt(square, tile), ...tile.looks].find((look) => accept(this.place(square, look), placed));
    };
    const rejected: [square: number, allowed: number][] = [];
    for (const square of this.firstSquares(board)) {
      const look = acceptedLook(square, board.stateAt(square)!.tile);
      if (look) {
        this.swapped.set(square, look);
        placed.push(this.place(square, look));
        continue;
      }
      const states = board.domains.statesOf(filler.floor[square]);
      rejected.push([
        square,
        board.domains.of(states.filter((state) => !isFirst(state) || acceptedLook(square, state.tile))),
      ]);
    }
    if (rejected.length && filler.floor === this.problem.start.squares) filler.floor = filler.floor.slice();
    const widest = Math.max(board.columns, board.rows);
    for (const [square, allowed] of rejected) {
      filler.trouble = square;
      for (let reach = 1; !filler.narrow(square, allowed); reach *= 2) {
        if (allowed === NONE || reach > widest * 2) return -1;
        filler.clear(board.around(square, reach), reach < 2);
      }
      filler.floor[square] = allowed;
    }
    return rejected.length;
  }
}
