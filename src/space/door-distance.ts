import { hypot } from '../core/maths.ts';
import type { Door } from '../model/shape.ts';

/** On the page, from a point to the nearest point of a door's opening. */
export function distanceToDoor(point: readonly number[], { at, facing, width }: Pick<Door, 'at' | 'facing' | 'width'>) {
  const dx = point[0] - at[0];
  const dy = point[1] - at[1];
  return hypot(dx * facing[0] + dy * facing[1], Math.max(0, Math.abs(dx * facing[1] - dy * facing[0]) - width / 2));
}

/** How much of the outline two doors of one piece have in common. */
export function sharedWidth(a: Door, b: Door): number {
  const along = Number(a.facing[0] !== 0);
  const inLine = a.facing[0] === b.facing[0] && a.facing[1] === b.facing[1] && a.at[1 - along] === b.at[1 - along];
  const shared = Math.min(a.width, b.width, (a.width + b.width) / 2 - Math.abs(a.at[along] - b.at[along]));
  return inLine ? Math.max(0, shared) : 0;
}
