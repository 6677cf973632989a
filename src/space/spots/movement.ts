import { GLYPHS } from '../../model/shape.ts';
import { crossingsOf } from '../crossings.ts';
import type { Variant } from '../variants.ts';
import type { Occupancy } from './ground.ts';
import type { Interior } from './interior.ts';
import type { Spot } from './table.ts';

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
export function keepsPlayerMoving(interior: Interior, { blocked }: Occupancy, spot: Spot, blocking: boolean) {
  const { plan, variant, used = [] } = interior;
  if (!plan.player || !variant.cells || !spot.cells.length || !blocking) return true;
  const changed = withBlockers(interior, blocking ? [...blocked, ...spot.cells] : blocked);
  const [before, after] = [crossingsOf(plan, variant), crossingsOf(plan, changed)];
  const kept = (from: number, to: number) =>
    (after.reaches(from, to) || !before.reaches(from, to)) && (after.safe(from, to) || !before.safe(from, to));
  return used.every((from) => used.every((to) => kept(from, to)));
}
