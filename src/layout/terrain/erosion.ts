import type { Stepper } from '../../core/stepper.ts';
import { blurred, fallsOf, type Field, fieldOf, type Grid } from './field.ts';

const RAINS = 2;

/** The node that each node drains into: the steepest way down, or itself in a pit or at the edge. */
function drainsOf({ columns, rows }: Grid, land: Field): Int32Array {
  const drains = new Int32Array(land.length);
  for (let i = 0; i < drains.length; i++) drains[i] = i;
  for (let row = 1; row < rows - 1; row++) {
    for (let i = row * columns + 1; i < (row + 1) * columns - 1; i++) {
      const across = land[i - 1] < land[i + 1] ? i - 1 : i + 1;
      const along = land[i - columns] < land[i + columns] ? i - columns : i + columns;
      const side = land[across] < land[along] ? across : along;
      const corner = across + along - i;
      const drain = (land[i] - land[corner]) * Math.SQRT1_2 > land[i] - land[side] ? corner : side;
      if (land[drain] < land[i]) drains[i] = drain;
    }
  }
  return drains;
}

/** How many nodes drain through each. */
function flowOf(drains: Int32Array): Field {
  const flow = new Float32Array(drains.length).fill(1);
  const waiting = new Int8Array(drains.length);
  for (let i = 0; i < drains.length; i++) waiting[drains[i]]++;
  for (let source = 0; source < drains.length; source++) {
    for (let i = source; waiting[i] === 0; i = drains[i]) {
      waiting[i] = -1;
      flow[drains[i]] += flow[i];
      waiting[drains[i]]--;
    }
  }
  return flow;
}

/** Cuts gullies where much water runs down steep ground. The land spans 0..1, and a region is `width` cells wide. */
export function* erode(grid: Grid, land: Field, strength: number, width: number, wander: Field): Stepper<void> {
  const nodes = width / grid.spacing;
  const [cuts, bumpy] = [fieldOf(grid), fieldOf(grid)];
  const falls = fallsOf(grid, land);
  for (let rain = 0; rain < RAINS && strength > 0; rain++) {
    // On an even slope water would run in straight lines along the grid. Bumps that grow with the slope make it wind.
    for (let i = 0; i < land.length; i++) bumpy[i] = land[i] + 1.5 * wander[i] * falls[i];
    const drains = drainsOf(grid, bumpy);
    const flow = flowOf(drains);
    for (let i = 0; i < land.length; i++) {
      const grade = Math.min(falls[i] * nodes, 0.9);
      cuts[i] = (strength * 0.55 * grade * (Math.sqrt(Math.min(flow[i], 200)) - 1)) / nodes;
    }
    const banks = blurred(grid, cuts, 1, 1);
    for (let i = 0; i < land.length; i++) land[i] -= banks[i] + 0.15 * cuts[i];
    yield { stage: 'land', share: 0.75 };
  }
}
