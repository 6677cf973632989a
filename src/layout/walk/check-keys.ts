import { impossible, invalid } from '../../core/diagnostics.ts';
import { counted, grouped, listed } from '../../core/words.ts';
import { sideNames } from '../../model/directions.ts';
import { LIMITS } from '../../model/limits.ts';
import { placeOf } from '../../model/origin.ts';
import { sideOf } from '../../model/rules/walk.ts';
import type { Course } from './course.ts';
import type { Found } from './check.ts';

export function checkKeys({ rules, bounds, farSide, path, branches, kit }: Course): Found {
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
    !bounds &&
      !rules.pieces &&
      invalid('missing-key', 'a walk needs `pieces` or `bounds`', at('kind', 'add `pieces: 12`')),
    !bounds &&
      farSide !== undefined &&
      invalid('missing-key', '`across` needs `bounds` to cross', at('across', 'add `bounds`, in cells')),
    area !== undefined &&
      area < 2 &&
      impossible(
        'out-of-bounds',
        `\`bounds\` holds ${counted(area, 'square')} of ${rules.grid.join('×')} cells`,
        at('bounds', `\`bounds\` is in cells: for that many squares, write [${inCells}]`),
      ),
    !!rules.fill &&
      area! > LIMITS.levelPieces &&
      invalid(
        'too-large',
        `\`bounds\` holds ${grouped(area!)} squares, and at most ${grouped(LIMITS.levelPieces)} can be filled`,
        at('bounds', 'make `bounds` smaller'),
      ),
    farSide! >= 0 &&
      !path.sides.includes(farSide!) &&
      impossible(
        'no-way',
        'the walk must cross its bounds in a direction that it avoids',
        at('across', 'change `across` or `avoid`'),
      ),
  ];
}
