// The rules that let any chunk of rock join any other without a seam.
import { type Diagnostic, warning } from '../../core/diagnostics.ts';
import type { Point } from '../../core/geometry.ts';
import { sideFacing } from '../../core/sides.ts';
import { baseSquaresOf } from '../../model/base-squares.ts';
import { UNTYPED } from '../../model/door-types.ts';
import { placeOf } from '../../model/origin.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import type { Door } from '../../model/shape.ts';
import { pointText } from '../../play/reach.ts';
import { isBlocked, strayGapsOf } from '../../space/shell.ts';

/** A door wider than a square is centred on the squares that it spans. */
function isCentred({ at, facing, width }: Door, grid: Point): boolean {
  const axis = Number(facing[0] !== 0);
  return (at[axis] - (Math.ceil(width / grid[axis]) * grid[axis]) / 2) % grid[axis] === 0;
}

/** A type's own width, or for a door of no type that of any type. */
function standardWidths({ doors }: Plan, { type = UNTYPED }: Door): number[] {
  return Object.entries(doors).flatMap(([name, { width }]) =>
    width && (type === name || type === UNTYPED) ? width : [],
  );
}

export function checkChunk(plan: Plan, piece: Piece): Diagnostic[] {
  const { shape, id } = piece;
  // A piece with no doors is a part, and has no shell.
  if (!shape.rock || !shape.doors.length) return [];
  const found: Diagnostic[] = [];
  const warn = (code: string, message: string, help: string) =>
    found.push(warning(code, message, { ...placeOf(piece), help }));
  const { grid = [1, 1] } = regionOf(plan);
  if (!baseSquaresOf(shape, grid))
    warn(
      'shell-off-grid',
      `the shell of \`${id}\` is off the base grid`,
      `make it of whole squares of ${grid.join('×')}`,
    );

  for (const door of shape.doors.filter(({ optional }) => !optional)) {
    const name = `the door of \`${id}\` at ${pointText(door.at)}`;
    const widths = standardWidths(plan, door);
    if (grid[0] * grid[1] > 1 && !isCentred(door, grid))
      warn('door-off-centre', `${name} is not centred on a square's side`, 'move it and the rock beside it');
    if (widths.length && !widths.includes(door.width))
      warn(
        'door-width',
        `${name} is ${door.width} wide`,
        `make it ${widths.join(' or ')} wide, as in the recipe's \`doors\``,
      );
    if (isBlocked(shape, door))
      warn('door-blocked', `there is rock in ${name}`, `leave its whole width of ${door.width} open`);
  }
  for (const gap of strayGapsOf(shape, true).filter(({ facing }) => !shape.air?.includes(sideFacing(facing)))) {
    warn(
      'shell-gap',
      `the shell of \`${id}\` is open around ${pointText(gap.at)}, beyond any door`,
      'close it with rock, or make it a door',
    );
  }
  return found;
}
