import { own } from '../../core/memo.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { walkingOn } from '../../play/land-reach.ts';
import { createNavGrid, type NavGrid, setBlocked } from '../nav/grid.ts';
import { terrainOf } from './queries.ts';

/** A cell for each height sample. Water, solid parts, steps that are too steep and scatter that `blocks` bar the way. */
export function terrainNav(plan: Plan, level: Level, blockers = true): NavGrid {
  const { columns, rows, spacing } = terrainOf(level);
  const { canStand, canStep } = walkingOn(plan, level);
  const grid = createNavGrid({ width: columns, height: rows, origin: [0, 0], spacing }, canStand, canStep);
  for (const { actor, points } of blockers ? (level.scatter ?? []) : []) {
    if (!own(plan.actors, actor)?.blocks) continue;
    for (let i = 0; i < points.length; i += 5) setBlocked(grid, [points[i], points[i + 1]]);
  }
  return grid;
}
