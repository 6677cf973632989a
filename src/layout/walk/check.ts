// What counting can tell of a walk. Each check may assume that those before it found nothing.
import { type Diagnostic, impossible, invalid, isFailure, warning } from '../../core/diagnostics.ts';
import { sum } from '../../core/maths.ts';
import { counted, grouped, listed, rangeText } from '../../core/words.ts';
import { sideNames } from '../../model/directions.ts';
import { LIMITS } from '../../model/limits.ts';
import { placeOf } from '../../model/origin.ts';
import type { Plan } from '../../model/plan.ts';
import { sideOf, type WalkRules } from '../../model/rules/walk.ts';
import { variantsOf } from '../../space/variants.ts';
import { nestedPiecesOf } from '../parts/slots.ts';
import { canFill, classOf, explainLack, innerJoins, missingClasses } from './classes.ts';
import { type Course, courseOf, type Run } from './course.ts';
import { type Joins, mostOf, type Pool } from './kit.ts';
import { lengthsOf, roomOf } from './lengths.ts';
import { extentOf } from './tiles.ts';

type Found = (Diagnostic | false | undefined)[];

const neededBranches = ({ branches, rules }: Course) => branches.filter((run) => rules.branches[run.branch].count[0] > 0); // prettier-ignore

function poolsOf({ startPool, path, branches, fillPool }: Course): Pool[] {
  return [startPool, ...[path, ...branches].flatMap((run) => [run.pool, run.endPool]), ...(fillPool ? [fillPool] : [])];
}

function checkKeys({ rules, bounds, farSide, path, branches, kit }: Course): Found {
  const at = (key: string, help: string) => ({ ...placeOf(rules, key), help });
  const ways = `use ${listed(sideNames(kit.plan.view), 'or')}`;
  const area = bounds && bounds[0] * bounds[1];
  const inCells = rules.bounds?.map((span, axis) => span * rules.grid[axis]).join(', ');
  return [
    ...[path, ...branches].map(({ rule, sides }) => {
      const place = { ...placeOf(rule, 'avoid'), help: sides.length ? ways : 'take a direction out of `avoid`' };
      if (rule.avoid?.some((direction) => sideOf(direction) < 0))
        return invalid('bad-direction', 'a walk steps only to the four sides of a square', place);
      return !sides.length && impossible('no-way', '`avoid` leaves no direction to step in', place);
    }),
    farSide === -1 && invalid('bad-direction', 'a walk crosses only toward a side of its bounds', at('across', ways)),
    !bounds && !rules.pieces && invalid('missing-key', 'a walk needs `pieces` or `bounds`', at('kind', 'add `pieces: 12`')), // prettier-ignore
    !bounds && farSide !== undefined && invalid('missing-key', '`across` needs `bounds` to cross', at('across', 'add `bounds`, in cells')), // prettier-ignore
    area !== undefined && area < 2 && impossible('out-of-bounds', `\`bounds\` holds ${counted(area, 'square')} of ${rules.grid.join('×')} cells`, at('bounds', `\`bounds\` is in cells: for that many squares, write [${inCells}]`)), // prettier-ignore
    !!rules.fill && area! > LIMITS.levelPieces && invalid('too-large', `\`bounds\` holds ${grouped(area!)} squares, and at most ${grouped(LIMITS.levelPieces)} can be filled`, at('bounds', 'make `bounds` smaller')), // prettier-ignore
    farSide! >= 0 && !path.sides.includes(farSide!) && impossible('no-way', 'the walk must cross its bounds in a direction that it avoids', at('across', 'change `across` or `avoid`')), // prettier-ignore
  ];
}

function checkSquares(course: Course): Found {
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
        return impossible('wrong-size', `no piece fills a square: ${fault}`, { ...placeOf(rules, 'grid'), help: `set \`grid: [${size.join(', ')}]\`` }); // prettier-ignore
      const help = 'draw it at the size of a square, or name it in `except`';
      return piece.shape.doors.length > 0 && warning('wrong-size', `${fault}, so the walk never uses it`, { ...placeOf(piece), help }); // prettier-ignore
    }),
    !isFatal && fillPool && !fillPool.tiles.length && impossible('wrong-size', `no piece of \`fill\` fills a square, and ${square}`, { ...placeOf(rules, 'fill'), help: 'name pieces of that size' }), // prettier-ignore
  ];
}

function checkClasses(course: Course): Found {
  const { rules, path, startPool } = course;
  const lack = (what: string, pool: Pool, wanted: Joins[], rule: Run['rule'], key: string) => {
    if (!wanted.length || canFill(course, pool, wanted)) return undefined;
    const classes = [...new Set(wanted.map(({ joins }) => classOf(joins)))].join(' or ');
    const details = { ...placeOf(rule, key), ...explainLack(course, pool, wanted) };
    return impossible('missing-class', `the kit has no ${classes} for ${what}`, details);
  };
  const endsOf = ({ sides, branch }: Run) =>
    sides.map((side) => ({ joins: 1 << (side ^ 2), entry: side ^ 2, onward: branch < 0 ? -1 : side ^ 2 }));
  const starts = path.sides.map((onward) => ({ joins: 1 << onward, entry: -1, onward }));
  const inner = innerJoins(course);
  const isFork = ({ joins }: Joins) => ['tee', 'crossing'].includes(classOf(joins));
  const needed = neededBranches(course);
  // Without branches, some square at the rim of the walk has just two joins.
  const needsPlain = rules.branches.every(({ count }) => !count[1]) && Math.max(roomOf(course)[0], rules.pieces?.[0] ?? 0) > 2; // prettier-ignore
  return [
    lack('the first square', startPool, starts, rules, 'start'),
    lack('the last square', path.endPool, endsOf(path), rules, 'goal'),
    needsPlain && lack('the squares between the first and the last', path.pool, inner.filter((joins) => !isFork(joins)), rules, 'use'), // prettier-ignore
    needed.length > 0 &&
      lack('a square that a branch leaves', path.pool, inner.filter(isFork), needed[0].rule, 'count'),
    ...needed.flatMap((run) => {
      const plain = run.sides.flatMap(
        (step) =>
        run.sides.filter((next) => next !== (step ^ 2)).map((next) => ({ joins: (1 << (step ^ 2)) | (1 << next), entry: step ^ 2, onward: step ^ 2 })), // prettier-ignore
      );
      return [
        lack('the end of a branch', run.endPool, endsOf(run), run.rule, 'end'),
        run.rule.pieces![0] > 1 && lack('the squares of a branch', run.pool, plain, run.rule, 'use'),
      ];
    }),
  ];
}

function checkLength(course: Course): Found {
  const { rules, bounds, fewestInBranches, path } = course;
  if (lengthsOf(course).some((list) => list.length)) return [];
  const [fewest, most] = roomOf(course);
  const [low, high] = rules.pieces ?? [fewest, most];
  const asked = rules.pieces ? `a walk of ${rangeText(rules.pieces)} squares` : 'a walk';
  const refuse = (code: string, message: string, help: string, notes?: Diagnostic['notes']) => [
    impossible(code, message, { ...placeOf(rules, rules.pieces ? 'pieces' : 'bounds'), help, notes }),
  ];
  if (high < 2) return refuse('too-short', 'a walk has a first and a last square', 'make `pieces` 2 or more');
  if (Math.max(low, fewest) > most) {
    const room = bounds ? `the ${bounds.join('×')} squares of \`bounds\`` : `${grouped(LIMITS.levelPieces)} squares`;
    const branches = fewestInBranches ? `, with ${counted(fewestInBranches, 'square')} of branches,` : '';
    return refuse('out-of-bounds', `${asked}${branches} does not fit in ${room}: the longest that can is ${Math.max(0, most)}`, 'lower `pieces`, or widen `bounds`, which is in cells'); // prettier-ignore
  }
  if (high < fewest)
    return refuse('too-short', `${asked} cannot cross \`bounds\`, which takes ${fewest}`, 'raise `pieces`, or set `across: false`'); // prettier-ignore
  const missing = missingClasses(course).filter((name) => name === 'corridor' || name === 'corner');
  if (!missing.length) {
    const help =
      'doors join when they lie at one point of the side and have one width and type: move one, or allow `mirror`';
    return refuse('doors-never-meet', `the doors of ${listed(path.pool.pieces.map(({ id }) => id))} never meet in ${asked}`, help); // prettier-ignore
  }
  const { help, notes } = explainLack(course, path.pool, innerJoins(course).filter(({ joins }) => missing.includes(classOf(joins) as 'corner'))); // prettier-ignore
  return refuse('missing-class', `the kit has no ${missing.join(' or ')}, and without one its doors never meet in ${asked}`, help, notes); // prettier-ignore
}

function checkCounts(course: Course): Found {
  const { rules, required, bounds, fewestInBranches } = course;
  const placeable = new Set(poolsOf(course).flatMap(({ tiles }) => tiles.map(({ piece }) => piece)));
  const lengths = lengthsOf(course).flat().sort((a, b) => a - b); // prettier-ignore
  const walked = lengths.at(-1)! + sum(rules.branches.map(({ count, pieces }) => count[1] * pieces[1]));
  const area = bounds ? bounds[0] * bounds[1] : Infinity;
  const [fewest, most] = [bounds && rules.fill ? area : lengths[0] + fewestInBranches, rules.fill ? area : walked];
  const [asked, stock] = [sum(required.map(({ min }) => min)), sum([...placeable].map(mostOf))];
  const branches = sum(rules.branches.map(({ count }) => count[0]));
  const at = (help: string) => ({ ...placeOf(rules, 'pieces'), help });
  return [
    ...required.map((piece) => !placeable.has(piece) && impossible('min-unmet', `\`${piece.id}\` has a \`min\`, and no square can take it`, { ...placeOf(piece, 'min'), help: 'name it in a `use`, draw it at the size of a square, or remove its `min`' })), // prettier-ignore
    asked > most && impossible('min-unmet', `${listed(required.map(({ id }) => id))} must appear ${asked} times, in at most ${counted(most, 'square')}`, at('raise `pieces`, or lower a `min`')), // prettier-ignore
    stock < fewest && impossible('max-reached', `${listed([...placeable].map(({ id }) => id))} may appear ${stock} times in all, and there are ${counted(fewest, 'square')} to fill`, at('lower `pieces`, or raise a `max`')), // prettier-ignore
    branches > 2 * (lengths.at(-1)! - 2) && impossible('too-short', `a walk of ${lengths.at(-1)} squares has no room for ${counted(branches, 'branch', 'branches')}`, at('raise `pieces`: the first and last square have none, and each other at most two')), // prettier-ignore
  ];
}

function noteDetours(course: Course): Found {
  return missingClasses(course).map((name) => {
    const wanted = innerJoins(course).filter(({ joins }) => classOf(joins) === name);
    const details = { ...placeOf(course.rules, 'use'), ...explainLack(course, course.path.pool, wanted) };
    return warning('missing-class', `the kit has no ${name}, so the walk steers around squares that need one`, details);
  });
}

export function checkWalk(plan: Plan<WalkRules>): Diagnostic[] {
  const found: Diagnostic[] = [];
  for (const check of [checkKeys, checkSquares, checkClasses, checkLength, checkCounts, noteDetours]) {
    found.push(...check(courseOf(plan)).filter((each) => !!each));
    if (found.some(isFailure)) break;
  }
  return found;
}
