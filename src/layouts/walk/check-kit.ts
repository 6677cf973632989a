import { impossible, invalid } from '../../core/diagnostics.ts';
import type { Piece } from '../../model/piece.ts';
import { variantsOf } from '../../space/variants.ts';
import { doorlessFaults } from '../assemble/reasons/doorless.ts';
import { at, type Refusals, noPieces } from '../shared/faults.ts';
import { nestedPiecesOf } from '../shared/supply.ts';
import { branchJoins, canFill, classOf, endJoins, explainLack, innerJoins, startJoins } from './classes.ts';
import { type WalkSpec, poolsOf, type Run } from './spec.ts';
import type { Joins, WalkPool } from './kit.ts';
import { roomOf } from './lengths.ts';
import { extentOf } from './tiles.ts';

/** The pieces that the walk may use and that do not have the size of a square. */
export const misfitsOf = (spec: WalkSpec) =>
  [...new Set(poolsOf(spec).flatMap(({ pieces }) => pieces))].filter(
    (piece) => !spec.kit.tilesOf(piece).length && !nestedPiecesOf(spec.plan).has(piece),
  );

export function squareSizeOf(piece: Piece): number[] {
  const { min, max } = extentOf(variantsOf(piece)[0]);
  return [max[0] - min[0], max[1] - min[1]];
}

export function* checkSquares(spec: WalkSpec): Refusals {
  const { rules, fillPool } = spec;
  const square = `a square of ${rules.grid.join('×')}`;
  const [misfit] = misfitsOf(spec);
  if (misfit && poolsOf(spec).every(({ tiles }) => !tiles.length)) {
    const message = `no piece fills ${square}: \`${misfit.id}\` is ${squareSizeOf(misfit).join('×')}`;
    yield invalid('off-grid', message, at(rules, 'grid', `set \`grid: [${squareSizeOf(misfit).join(', ')}]\``));
  } else if (fillPool && !fillPool.tiles.length)
    yield noPieces('in the `fill`', rules.fill, `name pieces that fill ${square}`);
}

export function checkDoorless(spec: WalkSpec): Refusals {
  const { kit, rules, path, branches, startPool, fillPool } = spec;
  const fewest = Math.max(roomOf(spec)[0], rules.pieces?.[0] ?? 0);
  if (fewest < 2) return [];
  const place = (name: string, rule: Run['rule'], key: string, { pieces }: WalkPool) => ({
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

export function* checkClasses(spec: WalkSpec): Refusals {
  const { rules, path, branches, startPool } = spec;
  const lack = (what: string, pool: WalkPool, wanted: Joins[], rule: Run['rule'], key: string) => {
    if (!wanted.length || canFill(spec, pool, wanted)) return undefined;
    const { text, help, notes } = explainLack(spec, pool, wanted);
    return impossible('missing-class', `${text} for ${what}`, at(rule, key, help, notes));
  };
  const isFork = ({ joins }: Joins) => ['tee', 'crossing'].includes(classOf(joins));
  yield lack('the first square', startPool, startJoins(spec), rules, 'start');
  yield lack('the last square', path.endPool, endJoins(path), rules, 'goal');
  // Without branches, some square at the rim of the walk has just two joins.
  if (rules.branches.every(({ count }) => !count[1]) && Math.max(roomOf(spec)[0], rules.pieces?.[0] ?? 0) > 2) {
    const plain = innerJoins(spec).filter((joins) => !isFork(joins));
    yield lack('the squares between the first and the last', path.pool, plain, rules, 'use');
  }
  const needed = branches.filter(({ branch }) => rules.branches[branch].count[0] > 0);
  if (needed.length)
    yield lack('a square that a branch leaves', path.pool, innerJoins(spec).filter(isFork), needed[0].rule, 'count');
  for (const run of needed) {
    yield lack('the end of a branch', run.endPool, endJoins(run), run.rule, 'end');
    if (run.rule.pieces![0] > 1) yield lack('the squares of a branch', run.pool, branchJoins(run), run.rule, 'use');
  }
}
