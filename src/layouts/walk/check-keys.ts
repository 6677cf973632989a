import { impossible, invalid } from '../../core/diagnostics.ts';
import { counted, grouped, listed } from '../../core/words.ts';
import { sideNames } from '../../model/directions.ts';
import { LIMITS } from '../../model/limits.ts';
import { at, type Refusals, tooLarge } from '../shared/faults.ts';
import type { WalkSpec } from './spec.ts';
import { sideOf } from './rules.ts';

function* checkDirections({ rules, farSide, path, branches, kit }: WalkSpec): Refusals {
  const slanted = 'a walk steps only to the four sides of a square';
  const ways = `use ${listed(sideNames(kit.plan.view), 'or')}`;
  for (const { rule, sides } of [path, ...branches]) {
    if (rule.avoid?.some((direction) => sideOf(direction) < 0))
      yield invalid('bad-direction', slanted, at(rule, 'avoid', ways));
    else if (!sides.length)
      yield impossible('no-way', '`avoid` leaves no direction to step in', at(rule, 'avoid', 'take one out'));
  }
  if (farSide === -1) yield invalid('bad-direction', slanted, at(rules, 'across', ways));
  else if (farSide !== undefined && !path.sides.includes(farSide)) {
    const message = 'the walk must cross its bounds in a direction that it avoids';
    yield impossible('no-way', message, at(rules, 'across', 'change `across` or `avoid`'));
  }
}

function* checkBounds({ rules, bounds, farSide }: WalkSpec): Refusals {
  if (!bounds) {
    if (!rules.pieces)
      yield invalid('missing-key', 'a walk needs `pieces` or `bounds`', at(rules, 'kind', 'add `pieces: 12`'));
    if (farSide !== undefined)
      yield invalid('missing-key', '`across` needs `bounds` to cross', at(rules, 'across', 'add `bounds`, in cells'));
    return;
  }
  const area = bounds[0] * bounds[1];
  if (area < 2) {
    const message = `\`bounds\` holds ${counted(area, 'square')} of ${rules.grid.join('×')} cells`;
    const inCells = rules.bounds!.map((span, axis) => span * rules.grid[axis]).join(', ');
    yield impossible(
      'out-of-bounds',
      message,
      at(rules, 'bounds', `\`bounds\` is in cells: for that many squares, write [${inCells}]`),
    );
  }
  if (rules.fill && area > LIMITS.levelPieces)
    yield tooLarge(
      `there are ${grouped(area)} squares to fill`,
      LIMITS.levelPieces,
      at(rules, 'bounds', 'make `bounds` smaller'),
    );
}

export const checkKeys = (spec: WalkSpec): Refusals => [...checkDirections(spec), ...checkBounds(spec)];
