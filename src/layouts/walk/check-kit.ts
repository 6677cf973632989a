import { impossible, invalid } from '../../core/diagnostics.ts';
import type { Piece } from '../../model/piece.ts';
import { variantsOf } from '../../space/variants.ts';
import { doorlessFaults } from '../assemble/reasons/doorless.ts';
import { at, type Found, noPieces } from '../shared/faults.ts';
import { nestedPiecesOf } from '../shared/supply.ts';
import { branchJoins, canFill, classOf, endJoins, explainLack, innerJoins, startJoins } from './classes.ts';
import { type Course, poolsOf, type Run } from './course.ts';
import type { Joins, Pool } from './kit.ts';
import { roomOf } from './lengths.ts';
import { extentOf } from './tiles.ts';

/** The pieces that the walk may use and that do not have the size of a square. */
export const misfitsOf = (course: Course) =>
  [...new Set(poolsOf(course).flatMap(({ pieces }) => pieces))].filter(
    (piece) => !course.kit.tilesOf(piece).length && !nestedPiecesOf(course.kit.plan).has(piece),
  );

export function sizeOf(piece: Piece): number[] {
  const { min, max } = extentOf(variantsOf(piece)[0]);
  return [max[0] - min[0], max[1] - min[1]];
}

export function* checkSquares(course: Course): Found {
  const { rules, fillPool } = course;
  const square = `a square of ${rules.grid.join('×')}`;
  const [misfit] = misfitsOf(course);
  if (misfit && poolsOf(course).every(({ tiles }) => !tiles.length)) {
    const message = `no piece fills ${square}: \`${misfit.id}\` is ${sizeOf(misfit).join('×')}`;
    yield invalid('off-grid', message, at(rules, 'grid', `set \`grid: [${sizeOf(misfit).join(', ')}]\``));
  } else if (fillPool && !fillPool.tiles.length)
    yield noPieces('in the `fill`', rules.fill, `name pieces that fill ${square}`);
}

export function checkDoorless(course: Course): Found {
  const { kit, rules, path, branches, startPool, fillPool } = course;
  const fewest = Math.max(roomOf(course)[0], rules.pieces?.[0] ?? 0);
  if (fewest < 2) return [];
  const place = (name: string, rule: Run['rule'], key: string, { pieces }: Pool) => ({
    name,
    rules: rule,
    key,
    pieces,
  });
  const needed = branches.filter(({ branch }) => rules.branches[branch].count[0] > 0);
  const places = [
    ...(rules.start ? [place('the first square', rules, 'start', startPool)] : []),
    ...(rules.goal ? [place('the last square', rules, 'goal', path.endPool)] : []),
    ...(fewest > 2 || !rules.start || !rules.goal ? [place('a square of the path', rules, 'use', path.pool)] : []),
    ...needed.flatMap(({ rule, pool, endPool }) => [
      place('the end of a branch', rule, 'end', endPool),
      ...(rule.pieces![0] > 1 && pool !== endPool ? [place('a square of a branch', rule, 'use', pool)] : []),
    ]),
  ];
  const pins = rules.pins?.filter(({ step }) => step !== undefined);
  return doorlessFaults(kit.plan, places, pins, fillPool?.pieces);
}

export function* checkClasses(course: Course): Found {
  const { rules, path, branches, startPool } = course;
  const lack = (what: string, pool: Pool, wanted: Joins[], rule: Run['rule'], key: string) => {
    if (!wanted.length || canFill(course, pool, wanted)) return undefined;
    const { text, help, notes } = explainLack(course, pool, wanted);
    return impossible('missing-class', `${text} for ${what}`, at(rule, key, help, notes));
  };
  const isFork = ({ joins }: Joins) => ['tee', 'crossing'].includes(classOf(joins));
  yield lack('the first square', startPool, startJoins(course), rules, 'start');
  yield lack('the last square', path.endPool, endJoins(path), rules, 'goal');
  // Without branches, some square at the rim of the walk has just two joins.
  if (rules.branches.every(({ count }) => !count[1]) && Math.max(roomOf(course)[0], rules.pieces?.[0] ?? 0) > 2) {
    const plain = innerJoins(course).filter((joins) => !isFork(joins));
    yield lack('the squares between the first and the last', path.pool, plain, rules, 'use');
  }
  const needed = branches.filter(({ branch }) => rules.branches[branch].count[0] > 0);
  if (needed.length)
    yield lack('a square that a branch leaves', path.pool, innerJoins(course).filter(isFork), needed[0].rule, 'count');
  for (const run of needed) {
    yield lack('the end of a branch', run.endPool, endJoins(run), run.rule, 'end');
    if (run.rule.pieces![0] > 1) yield lack('the squares of a branch', run.pool, branchJoins(run), run.rule, 'use');
  }
}
