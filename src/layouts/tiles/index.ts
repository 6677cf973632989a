import type { Diagnostic } from '../../core/diagnostics.ts';
import type { Point } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import type { Random, Range } from '../../core/random.ts';
import type { Stepper } from '../../core/stepper.ts';
import { type Job, LayoutError, type LayoutKind, type Tables } from '../../model/job.ts';
import type { Layout } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { tileSpace } from '../../space/modules.ts';
import { rangeStream } from '../shared/ranges.ts';
import { checkTiles } from './check.ts';
import { markEnds } from './ends.ts';
import { checkBorder, prepare } from './prepare.ts';
import type { TileProblem } from './problem.ts';
import type { TilesRules } from './schema.ts';
import { solveTiles, type TileEffort } from './solve.ts';
import { type TileKit, tilesetOf } from './tileset.ts';

/** Each holds a board, so few are kept. */
const PROBLEMS_KEPT = 16;
/** A range may hold too many sizes to refute them all. */
const SIZES_ROLLED = 64;
/** Of the budget, for one size. The first gets most, so that easy sizes are not favoured. */
const SHARE = { first: 0.3, later: 0.01 };

const problems = memo((_: TileKit) => new Map<string, TileProblem | Diagnostic>());

function problemOf(plan: Plan<TilesRules>, size: Point, favour = 0): TileProblem | Diagnostic {
  const set = tilesetOf(plan, favour);
  return entryOf(problems(set), String(size), () => prepare(plan, set, size), PROBLEMS_KEPT);
}

/** The columns and the rows that hold every pin. */
const sizesOf = ({ size, pins }: TilesRules) =>
  size.map(([low, high], axis): Range => [pins.reduce((least, { at }) => Math.max(least, at[axis] + 1), low), high]);

const countOf = ([columns, rows]: Range[]) => (columns[1] - columns[0] + 1) * (rows[1] - rows[0] + 1);

function check(plan: Plan<TilesRules>): Diagnostic[] {
  const faults = checkTiles(plan);
  if (faults.length) return faults;
  const sizes = sizesOf(plan.layout);
  const outcome =
    checkBorder(plan, tilesetOf(plan)) ?? (countOf(sizes) === 1 && problemOf(plan, [sizes[0][0], sizes[1][0]]));
  return outcome && 'code' in outcome ? [outcome] : [];
}

function* tablesForCheck(plan: Plan<TilesRules>): Tables {
  if (checkTiles(plan).length) return;
  yield;
  yield tilesetOf(plan);
}

function* sizesToTry([columns, rows]: Range[], random: Random): Generator<Point> {
  for (let rolls = 0; rolls < SIZES_ROLLED; rolls++) yield [random.roll(columns), random.roll(rows)];
  // Pins against the border leave one size, which lies at or just past the smallest.
  for (let y = rows[0]; y <= Math.min(rows[1], rows[0] + 7); y++)
    for (let x = columns[0]; x <= Math.min(columns[1], columns[0] + 7); x++) yield [x, y];
}

/** Each size once, and then those that are put back, for as long as there are any. */
function* inTurn(sizes: Iterable<Point>, waiting: Point[]): Generator<Point> {
  const seen = new Set<string>();
  for (const size of sizes) if (seen.size < seen.add(`${size}`).size) yield size;
  yield* waiting;
}

/** A size is kept until it is proved to have no level, or has had a large share of the steps. */
function* layOut(job: Job<TilesRules>): Stepper<Layout> {
  // When what goes in the map keeps not fitting, tiles with sockets get likelier.
  const favour = Math.min(job.attempt >> 3, 4);
  const sizes = sizesOf(job.plan.layout);
  const refuted = new Map<string, LayoutError>();
  const effort: TileEffort = { work: 0, tries: new Map() };
  const waiting: Point[] = [];
  for (const size of inTurn(sizesToTry(sizes, rangeStream(job)), waiting)) {
    const share = countOf(sizes) === 1 ? Infinity : waiting.length ? SHARE.later : SHARE.first;
    const problem = problemOf(job.plan, size, favour * favour * favour);
    const outcome = 'code' in problem ? new LayoutError(problem) : yield* solveTiles(problem, job, effort, share);
    if (!outcome) waiting.push(size);
    else if (outcome instanceof LayoutError) refuted.set(`${size}`, outcome);
    else return outcome;
  }
  const [{ diagnostics, layout }] = refuted.values();
  const [proof] = diagnostics;
  const message = `${proof.message}${refuted.size > 1 ? '; and no other size that was tried has a level' : ''}`;
  throw new LayoutError({ ...proof, message, kind: refuted.size < countOf(sizes) ? 'budget' : 'impossible' }, layout);
}

const layout: LayoutKind<TilesRules> = { check, tablesForCheck, layOut, markEnds };

export const tiles = { layout, space: tileSpace };
