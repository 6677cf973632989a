import { clamp } from '../core/maths.ts';
import type { Random, Range } from '../core/random.ts';

/** A rolled count is kept for this many layouts. Over as many again it sinks to the least of its range, rather than fail. */
const PATIENCE = 16;

/** Rolls how many of something go into a layout, among the values up to `most`, which is all that any layout holds. */
export function rollCount(random: Random, [low, high]: Range, most: number, attempt: number): number {
  const rolled = random.roll([low, clamp(most, low, high)]);
  return low + Math.floor((rolled - low) * clamp(2 - attempt / PATIENCE, 0, 1));
}
