import { type Diagnostic, isFailure } from '../../core/diagnostics.ts';
import type { Point } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import type { Range } from '../../core/random.ts';
import { type Job, LayoutError, type LayoutKind } from '../../model/job.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import type { TilesRules } from '../../model/rules/tiles.ts';
import { checkLabels, checkPieces } from './check.ts';
import { prepare } from './prepare.ts';
import type { Puzzle } from './puzzle.ts';
import { solve } from './solve.ts';
import { buildTileset, type Tileset } from './tileset.ts';

const PUZZLES_KEPT = 16;
const SIZES_ROLLED = 64;

const tilesets = memo((_: Plan) => new Map<number, Tileset>());
const puzzles = memo((_: Tileset) => new Map<string, Puzzle | Diagnostic>());

/** `favour` multiplies the weight of a piece for each socket that it has. */
function tilesetOf(plan: Plan<TilesRules>, favour: number): Tileset {
  const weightOf = ({ weight, shape }: Piece) => weight * (1 + favour * shape.sockets.length);
  return entryOf(tilesets(plan), favour, () => buildTileset(plan, weightOf));
}

function puzzleOf(plan: Plan<TilesRules>, size: Point, favour = 0): Puzzle | Diagnostic {
  const set = tilesetOf(plan, favour);
  return entryOf(puzzles(set), String(size), () => prepare(plan, set, size), PUZZLES_KEPT);
}

/** The sizes that hold every pin. */
const sizesOf = ({ size, pins }: TilesRules) =>
  size.map(([low, high], axis): Range => [pins.reduce((least, { at }) => Math.max(least, at[axis] + 1), low), high]);

function check(plan: Plan<TilesRules>): Diagnostic[] {
  const found = checkPieces(plan);
  if (found.some(isFailure)) return found;
  found.push(...checkLabels(plan, tilesetOf(plan, 0)));
  const [[columns, mostColumns], [rows, mostRows]] = sizesOf(plan.layout);
  if (found.some(isFailure) || columns < mostColumns || rows < mostRows) return found;
  const puzzle = puzzleOf(plan, [columns, rows]);
  return 'code' in puzzle ? [puzzle, ...found] : found;
}

/** Rolls a size that counting cannot rule out. When what goes in the map keeps not fitting, tiles with sockets get likelier. */
function rollPuzzle({ plan, stream, attempt }: Job<TilesRules>): Puzzle {
  const random = stream('layout', 'size');
  const favour = Math.min(attempt >> 3, 4);
  const sizes = sizesOf(plan.layout);
  for (let rolls = 0; ; rolls++) {
    // Pins against the border leave one size, which lies at or just past the smallest.
    const past = rolls - SIZES_ROLLED;
    const size = sizes.map(([low, high], axis) =>
      past < 0 ? random.roll([low, high]) : Math.min(high, low + ((past >> (3 * axis)) & 7)),
    );
    const puzzle = puzzleOf(plan, size as Point, favour * favour * favour);
    if (!('code' in puzzle)) return puzzle;
    if (past === 63)
      throw new LayoutError({
        ...puzzle,
        kind: 'budget',
        message: `${puzzle.message}, and no other size that was rolled fits`,
      });
  }
}

export const tiles: LayoutKind<TilesRules> = { check, layOut: (job) => solve(rollPuzzle(job), job) };
