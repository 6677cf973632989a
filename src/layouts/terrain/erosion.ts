import type { Stepper } from '../../core/stepper.ts';
import { blurred, fallsOf, type Field, type NodeGrid } from './field.ts';

/** The node that each node drains into: the steepest way down, or itself in a pit or at the edge. */
function drainsOf({ columns, rows }: NodeGrid, land: Field): Int32Array {
  const drains = new Int32Array(land.length);
  for (let i = 0; i < drains.length; i++) drains[i] = i;
  for (let row = 1; row < rows - 1; row++) {
    for (let i = row * columns + 1; i < (row + 1) * columns - 1; i++) {
      // Which way is down is a toss-up for the processor, so this has no branches.
      const across = i + 1 - 2 * +(land[i - 1] < land[i + 1]);
      const along = i + columns - 2 * columns * +(land[i - columns] < land[i + columns]);
      const side = along + (across - along) * +(land[across] < land[along]);
      const corner = across + along - i;
      const drain = side + (corner - side) * +((land[i] - land[corner]) * Math.SQRT1_2 > land[i] - land[side]);
      drains[i] += (drain - i) * +(land[drain] < land[i]);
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

const ERODING = { stage: 'land', share: 0.8 };

/** Cuts gullies where much water runs down steep ground. The land spans 0..1, and a region is `width` cells wide. */
export function* erode(grid: NodeGrid, land: Field, strength: number, width: number, wander: Field): Stepper<void> {
  if (strength === 0) return;
  const falls = fallsOf(grid, land);
  yield ERODING;
  const cuts = new Float32Array(land.length);
  // On an even slope water would run in straight lines along the grid. Bumps that grow with the slope make it wind.
  for (let i = 0; i < land.length; i++) cuts[i] = land[i] + 3 * wander[i] * falls[i];
  yield ERODING;
  const drains = drainsOf(grid, cuts);
  yield ERODING;
  const flow = flowOf(drains);
  yield ERODING;
  // Slope and flow are capped, so that neither a cliff nor a main valley is cut to a slot.
  const steepest = (0.9 * grid.spacing) / width;
  for (let i = 0; i < land.length; i++)
    cuts[i] = 0.9 * strength * Math.min(falls[i], steepest) * (Math.sqrt(Math.min(flow[i], 200)) - 1);
  yield ERODING;
  const banks = blurred(grid, cuts, 1, 2);
  for (let i = 0; i < land.length; i++) land[i] -= 1.3 * banks[i] + 0.06 * cuts[i];
}
