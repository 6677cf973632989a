import { hypot } from '../core/maths.ts';
import type { Door } from '../model/shape.ts';

/** On the page, from a point to the nearest point of a door's opening. */
export function distanceToDoor(
  [x, y]: readonly number[],
  { at, facing, width }: Pick<Door, 'at' | 'facing' | 'width'>,
) {
  const [dx, dy] = [x - at[0], y - at[1]];
  return hypot(dx * facing[0] + dy * facing[1], Math.max(0, Math.abs(dx * facing[1] - dy * facing[0]) - width / 2));
}
