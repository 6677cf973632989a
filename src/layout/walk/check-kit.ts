import { impossible, warning } from '../../core/diagnostics.ts';
import { placeOf } from '../../model/origin.ts';
import { variantsOf } from '../../space/variants.ts';
import { nestedPiecesOf } from '../parts/slots.ts';
import {
  branchJoins,
  canFill,
  classOf,
  endJoins,
  explainLack,
  innerJoins,
  missingClasses,
  startJoins,
} from './classes.ts';
import { type Course, poolsOf, type Run } from './course.ts';
import { type Joins, type Pool } from './kit.ts';
import { roomOf } from './lengths.ts';
import { extentOf } from './tiles.ts';
import type { Found } from './check.ts';

const neededBranches = ({ branches, rules }: Course) =>
  branches.filter((run) => rules.branches[run.branch].count[0] > 0);

export function checkSquares(course: Course): Found {
  const { kit, rules, fillPool } = course;
  const pools = poolsOf(course);
  const strays = [...new Set(pools.flatMap(({ pieces }) => pieces))].filter(
    (piece) => !kit.tilesOf(piece).length && !nestedPiecesOf(kit.plan).has(piece),
  );
  const square = `a square is ${rules.grid.join('×')}`;
  const isFatal = pools.every(({ tiles }) => !tiles.length);
  return [
    ...strays.slice(0, isFatal ? 1 : undefined).map((piece) => {
      const { min, max } = extentOf(variantsOf(piece)[0]);
      const size = [max[0] - min[0], max[1] - min[1]];
      const fault = `\`${piece.id}\` is ${size.join('×')}, and ${square}`;
      if (isFatal)
        return impossible('wrong-size', `no piece fills a square: ${fault}`, {
          ...placeOf(rules, 'grid'),
          help: `set \`grid: [${size.join(', ')}]\``,
        });
      const help = 'draw it at the size of a square, or name it in `except`';
      return (
        piece.shape.doors.length > 0 &&
        warning('wrong-size', `${fault}, so the walk never uses it`, { ...placeOf(piece), help })
      );
    }),
    !isFatal &&
      fillPool &&
      !fillPool.tiles.length &&
      impossible('wrong-size', `no piece of \`fill\` fills a square, and ${square}`, {
        ...placeOf(rules, 'fill'),
        help: 'name pieces of that size',
      }),
  ];
}

export function checkClasses(course: Course): Found {
  const { rules, path, startPool } = course;
  const lack = (what: string, pool: Pool, wanted: Joins[], rule: Run['rule'], key: string) => {
    if (!wanted.length || canFill(course, pool, wanted)) return undefined;
    const classes = [...new Set(wanted.map(({ joins }) => classOf(joins)))].join(' or ');
    const details = { ...placeOf(rule, key), ...explainLack(course, pool, wanted) };
    return impossible('missing-class', `the kit has no ${classes} for ${what}`, details);
  };
  const inner = innerJoins(course);
  const isFork = ({ joins }: Joins) => ['tee', 'crossing'].includes(classOf(joins));
  const needed = neededBranches(course);
  // Without branches, some square at the rim of the walk has just two joins.
  const needsPlain =
    rules.branches.every(({ count }) => !count[1]) && Math.max(roomOf(course)[0], rules.pieces?.[0] ?? 0) > 2;
  return [
    lack('the first square', startPool, startJoins(course), rules, 'start'),
    lack('the last square', path.endPool, endJoins(path), rules, 'goal'),
    needsPlain &&
      lack(
        'the squares between the first and the last',
        path.pool,
        inner.filter((joins) => !isFork(joins)),
        rules,
        'use',
      ),
    needed.length > 0 &&
      lack('a square that a branch leaves', path.pool, inner.filter(isFork), needed[0].rule, 'count'),
    ...needed.flatMap((run) => [
      lack('the end of a branch', run.endPool, endJoins(run), run.rule, 'end'),
      run.rule.pieces![0] > 1 && lack('the squares of a branch', run.pool, branchJoins(run), run.rule, 'use'),
    ]),
  ];
}

export function noteDetours(course: Course): Found {
  return missingClasses(course).map((name) => {
    const wanted = innerJoins(course).filter(({ joins }) => classOf(joins) === name);
    const details = { ...placeOf(course.rules, 'use'), ...explainLack(course, course.path.pool, wanted) };
    return warning('missing-class', `the kit has no ${name}, so the walk steers around squares that need one`, details);
  });
}
