import { gradeOf, walkableSlope } from '../model/land.ts';
import type { Level } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';
import { siteSolids } from './site-solids.ts';

/** Where a player can be on a terrain, sample by sample. */
export interface Footing {
  /** Dry, and in nothing solid. */
  canStand(sample: number): boolean;
  /** Between samples side by side. */
  canStep(from: number, to: number): boolean;
}

export function footingOf(plan: Plan, level: Level): Footing {
  const { heights, columns, rows, spacing, min, max, water = -Infinity } = level.terrain!;
  const perCell = 65535 / (max - min);
  const [rise, shore] = [gradeOf(walkableSlope(plan)) * spacing * perCell, (water - min) * perCell];
  const solid = new Uint8Array(heights.length);
  // Grown by half a cell, so that a thin wall does not slip between samples a cell apart.
  for (const { min, max, holds } of [...siteSolids(plan, level, 0.5).values()].flat()) {
    for (let row = Math.max(0, Math.ceil(min[1] / spacing)); row < rows && row * spacing <= max[1]; row++) {
      for (
        let column = Math.max(0, Math.ceil(min[0] / spacing));
        column < columns && column * spacing <= max[0];
        column++
      )
        if (holds(column * spacing, row * spacing)) solid[row * columns + column] = 1;
    }
  }
  return {
    canStand: (sample) => heights[sample] >= shore && !solid[sample],
    canStep: (from, to) => Math.abs(heights[from] - heights[to]) <= rise,
  };
}
