import { GLYPHS } from '../../model/shape.ts';
import { keepsCrossings } from '../crossings.ts';
import type { Occupancy } from '../spots/ground.ts';
import type { Interior } from '../spots/interior.ts';
import type { Spot } from '../spots/table.ts';
import type { Variant } from '../variants.ts';
import { canTouch, playerCrossings } from './crossings.ts';

function withBlockers({ variant, width }: Interior, blocked: number[]): Variant {
  if (!blocked.length) return variant;
  const cells = [...variant.cells!];
  for (const cell of blocked) {
    const [x, y] = [(cell % width) - 1, Math.floor(cell / width) - 1];
    cells[y] = cells[y].slice(0, x) + GLYPHS.solid + cells[y].slice(x + 1);
  }
  return { ...variant, cells };
}

/** A `player` has to jump or squeeze past a blocker. Whether, with this actor too, all can still be got to that could be without any. */
export function keepsPlayerMoving(interior: Interior, { blocked, spots }: Occupancy, spot: Spot, blocking: boolean) {
  const { plan, variant, used = [] } = interior;
  if (!variant.cells || !spot.cells.length || !(blocking || blocked.length)) return true;
  const changed = withBlockers(interior, blocking ? [...blocked, ...spot.cells] : blocked);
  const stillTouched = ({ at, cells }: Spot) => {
    // A blocker is touched from on top or from beside it.
    const isBlocker = cells.some((cell) => blocked.includes(cell) || (blocking && spot.cells.includes(cell)));
    const points = isBlocker ? [[-1, 0], [1, 0], [0, -1], [0, 1]] : [[0, 0]]; // prettier-ignore
    return used.every(
      (door) =>
        !canTouch(plan, variant, door, at) ||
        points.some(([dx, dy]) => canTouch(plan, changed, door, [at[0] + dx, at[1] + dy, at[2]])),
    );
  };
  if (!blocking) return stillTouched(spot);
  return (
    keepsCrossings(playerCrossings(plan, variant), playerCrossings(plan, changed), used) &&
    [...spots, spot].every(stillTouched)
  );
}
