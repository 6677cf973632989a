import { impossible, type Note } from '../../core/diagnostics.ts';
import { counted, grouped, rangeText } from '../../core/words.ts';
import { LIMITS } from '../../model/limits.ts';
import { at, type Refusals, namesOf } from '../shared/faults.ts';
import { explainMissing, missingClasses } from './classes.ts';
import { whyNoSuchSize } from './counts.ts';
import type { WalkSpec } from './spec.ts';
import { lengthsOf, roomOf, spanOf } from './lengths.ts';

export function checkLength(spec: WalkSpec): Refusals {
  const { rules, bounds, fewestInBranches, path } = spec;
  if (lengthsOf(spec).some((list) => list.length)) return [];
  const [fewest, most] = roomOf(spec);
  const [low, high] = rules.pieces ?? [fewest, most];
  const walk = rules.pieces ? `a walk of ${rangeText(rules.pieces)} squares` : 'a walk';
  const refuse = (code: string, message: string, help: string, notes?: Note[]) => [
    impossible(code, message, at(rules, rules.pieces ? 'pieces' : 'bounds', help, notes)),
  ];
  if (high < 2) return refuse('too-short', 'a walk has a first and a last square', 'make `pieces` 2 or more');
  if (Math.max(low, fewest) > most) {
    const room = bounds ? `the ${bounds.join('×')} squares of \`bounds\`` : `${grouped(LIMITS.levelPieces)} squares`;
    const branches = fewestInBranches ? `, with ${counted(fewestInBranches, 'square')} of branches,` : '';
    const message = `${walk}${branches} does not fit in ${room}: the longest that can is ${Math.max(0, most)}`;
    return refuse('out-of-bounds', message, 'lower `pieces`, or widen `bounds`, which is in cells');
  }
  if (high < fewest) {
    const message = `${walk} cannot cross \`bounds\`, which takes ${fewest}`;
    return refuse('too-short', message, 'raise `pieces`, or set `across: false`');
  }
  const missing = missingClasses(spec).filter((name) => name === 'corridor' || name === 'corner');
  if (missing.length) {
    const { text, help, notes } = explainMissing(spec, missing);
    return refuse('missing-class', `${text}, and without one its doors never meet in ${walk}`, help, notes);
  }
  const help =
    'doors join when they lie at one point of the side and have one width and type: move one, or allow `mirror`';
  return refuse('doors-do-not-meet', `the doors of ${namesOf(path.pool.pieces)} never meet in ${walk}`, help);
}

export const checkNumbers = (spec: WalkSpec): Refusals => [whyNoSuchSize(spec, spanOf(spec))];
