import { type Diagnostic, impossible } from '../../core/diagnostics.ts';
import { sum } from '../../core/maths.ts';
import { counted, grouped, listed, rangeText } from '../../core/words.ts';
import { LIMITS } from '../../model/limits.ts';
import { placeOf } from '../../model/origin.ts';
import { classOf, explainLack, innerJoins, missingClasses, placeablePieces } from './classes.ts';
import type { Course } from './course.ts';
import { mostOf } from './kit.ts';
import { lengthsOf, roomOf } from './lengths.ts';
import type { Found } from './check.ts';

export function checkLength(course: Course): Found {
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
    return refuse(
      'out-of-bounds',
      `${asked}${branches} does not fit in ${room}: the longest that can is ${Math.max(0, most)}`,
      'lower `pieces`, or widen `bounds`, which is in cells',
    );
  }
  if (high < fewest)
    return refuse(
      'too-short',
      `${asked} cannot cross \`bounds\`, which takes ${fewest}`,
      'raise `pieces`, or set `across: false`',
    );
  const missing = missingClasses(course).filter((name) => name === 'corridor' || name === 'corner');
  if (!missing.length) {
    const help =
      'doors join when they lie at one point of the side and have one width and type: move one, or allow `mirror`';
    return refuse(
      'doors-never-meet',
      `the doors of ${listed(path.pool.pieces.map(({ id }) => id))} never meet in ${asked}`,
      help,
    );
  }
  const { help, notes } = explainLack(
    course,
    path.pool,
    innerJoins(course).filter(({ joins }) => missing.includes(classOf(joins) as 'corner')),
  );
  return refuse(
    'missing-class',
    `the kit has no ${missing.join(' or ')}, and without one its doors never meet in ${asked}`,
    help,
    notes,
  );
}

export function checkCounts(course: Course): Found {
  const { rules, required, bounds, fewestInBranches } = course;
  const placeable = placeablePieces(course);
  const lengths = lengthsOf(course).flat().sort((a, b) => a - b); // prettier-ignore
  const walked = lengths.at(-1)! + sum(rules.branches.map(({ count, pieces }) => count[1] * pieces[1]));
  const area = bounds ? bounds[0] * bounds[1] : Infinity;
  const [fewest, most] = [bounds && rules.fill ? area : lengths[0] + fewestInBranches, rules.fill ? area : walked];
  const [asked, stock] = [sum(required.map(({ min }) => min)), sum([...placeable].map(mostOf))];
  const branches = sum(rules.branches.map(({ count }) => count[0]));
  const at = (help: string) => ({ ...placeOf(rules, 'pieces'), help });
  return [
    ...required.map(
      (piece) =>
        !placeable.has(piece) &&
        impossible('min-unmet', `\`${piece.id}\` has a \`min\`, and no square can take it`, {
          ...placeOf(piece, 'min'),
          help: 'it must be in a `use`, fill a square and have doors that some square needs; or remove its `min`',
        }),
    ),
    asked > most &&
      impossible(
        'min-unmet',
        `${listed(required.map(({ id }) => id))} must appear ${asked} times, in at most ${counted(most, 'square')}`,
        at('raise `pieces`, or lower a `min`'),
      ),
    stock < fewest &&
      impossible(
        'max-reached',
        `${listed([...placeable].map(({ id }) => id))} may appear ${stock} times in all, and there are ${counted(fewest, 'square')} to fill`,
        at('lower `pieces`, or raise a `max`'),
      ),
    branches > 2 * (lengths.at(-1)! - 2) &&
      impossible(
        'too-short',
        `a walk of ${lengths.at(-1)} squares has no room for ${counted(branches, 'branch', 'branches')}`,
        at('raise `pieces`: the first and last square have none, and each other at most two'),
      ),
  ];
}
