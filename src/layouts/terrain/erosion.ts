import type { Stepper } from '../../core/stepper.ts';
import { blurred, fallsOf, type Field, type NodeGrid } from './field.ts';

interface Drainage {
  /** For each node, the step to the one that it drains into: the steepest way down. 0 in a pit or at the edge. */
  steps: Int32Array;
  /** How many drain straight into it. */
  feeders: Int8Array;
}

function drainageOf({ columns, rows }: NodeGrid, land: Field): Drainage {
  const [steps, feeders] = [new Int32Array(land.length), new Int8Array(land.length)];
  for (let row = 1; row < rows - 1; row++) {
    for (let i = row * columns + 1; i < (row + 1) * columns - 1; i++) {
      // Which way is down is a toss-up for the processor, so this has no branches.
      const across = i + 1 - 2 * +(land[i - 1] < land[i + 1]);
      const along = i + columns - 2 * columns * +(land[i - columns] < land[i + columns]);
      const side = along + (across - along) * +(land[across] < land[along]);
      const corner = across + along - i;
      const drain = side + (corner - side) * +((land[i] - land[corner]) * Math.SQRT1_2 > land[i] - land[side]);
      const isLower = +(land[drain] < land[i]);
      steps[i] = (drain - i) * isLower;
      feeders[drain] += isLower;
    }
  }
  return { steps, feeders };
}

/** How many nodes drain through each. */
function flowOf({ steps, feeders }: Drainage): Field {
  const flow = new Float32Array(steps.length).fill(1);
  for (let source = 0; source < steps.length; source++) {
    for (let i = source; feeders[i] === 0 && steps[i] !== 0; i += steps[i]) {
      feeders[i] = -1;
      flow[i + steps[i]] += flow[i];
      feeders[i + steps[i]]--;
    }
  }
  return flow;
}

// Each loop has a function of its own, which is quicker to compile. These two write over the field that they give back.

/** On an even slope water would run in straight lines along the grid. Bumps that grow with the slope make it wind. */
function roughen(land: Field, falls: Field, wander: Field): Field {
  for (let i = 0; i < land.length; i++) wander[i] = land[i] + 3 * wander[i] * falls[i];
  return wander;
}

/** Slope and flow are capped, so that neither a cliff nor a main valley is cut to a slot. */
function cutsOf(flow: Field, falls: Field, strength: number, steepest: number): Field {
  for (let i = 0; i < flow.length; i++)
    flow[i] = 0.9 * strength * Math.min(falls[i], steepest) * (Math.sqrt(Math.min(flow[i], 200)) - 1);
  return flow;
}

function lower(land: Field, cuts: Field, banks: Field): void {
  for (let i = 0; i < land.length; i++) land[i] -= 1.3 * banks[i] + 0.06 * cuts[i];
}

const ERODING = { stage: 'land', share: 0.8 };

/** Cuts gullies where much water runs down steep ground. The land spans 0..1, and a region is `width` cells wide. */
export function* erode(grid: NodeGrid, land: Field, strength: number, width: number, wander: Field): Stepper<void> {
  if (strength === 0) return;
  const falls = fallsOf(grid, land);
  yield ERODING;
  const rough = roughen(land, falls, wander);
  yield ERODING;
  const drainage = drainageOf(grid, rough);
  yield ERODING;
  const flow = flowOf(drainage);
  yield ERODING;
  const cuts = cutsOf(flow, falls, strength, (0.9 * grid.spacing) / width);
  yield ERODING;
  lower(land, cuts, blurred(grid, cuts, 1, 2));
}
