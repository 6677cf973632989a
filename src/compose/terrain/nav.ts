import { SIDES, TOLERANCE } from '../../core/geometry.ts';
import { own } from '../../core/memo.ts';
import type { Level, Link } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { walkingOn } from '../../play/land-reach.ts';
import { createNavGrid, type NavGrid, setBlocked } from '../nav/grid.ts';
import type { CellEdge } from '../thin-walls.ts';
import { heightAt, terrainOf } from './queries.ts';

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

/** The steps between samples that lead through a link of a level that lies inside a site. None if it is upstairs. */
export function edgesThrough(level: Level, { spacing }: NavGrid, { at, facing, width }: Link): CellEdge[] {
  if (at[2] - heightAt(level, at[0], at[1]) > 1 / level.unit) return [];
  // On the very line, a sample counts for the cell before it, as it does among solids.
  const offsetOf = (x: number, y: number) => [x * spacing - at[0] - TOLERANCE, y * spacing - at[1] - TOLERANCE];
  const isBeyond = ([x, y]: number[]) => x * facing[0] + y * facing[1] > 0;
  const reach = Math.ceil(width / 2 / spacing) + 1;
  const [column, row] = at.map((along) => Math.round(along / spacing));
  const edges: CellEdge[] = [];
  for (let y = row - reach; y <= row + reach; y++) {
    for (let x = column - reach; x <= column + reach; x++) {
      SIDES.forEach(([dx, dy], side) => {
        const [from, to] = [offsetOf(x, y), offsetOf(x + dx, y + dy)];
        const isInDoor = [from, to].some(
          ([across, down]) => Math.abs(down * facing[0] - across * facing[1]) <= width / 2,
        );
        if (isInDoor && !isBeyond(from) && isBeyond(to)) edges.push([x, y, side]);
      });
    }
  }
  return edges;
}
