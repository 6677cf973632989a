import type { Plan } from '../model/plan.ts';
import { openCrossings } from './open-crossings.ts';
import type { Variant } from './variants.ts';

/**
 * How the player gets about within one variant, by the indexes of its doors. A piece entered by `entry`, whose way to
 * the goal is `onward` (on a dead-end branch, `entry` again), is sound when `reaches(entry, door)` and
 * `safe(door, onward)` hold for every door in use. Without a `player`, both say whether open cells join the two doors.
 */
export interface Crossings {
  /** True when every door reaches every other safely, so that a solver need not ask. */
  free: boolean;
  /** Having come in by `from`, the player can get to `to` and out through it. */
  reaches(from: number, to: number): boolean;
  /** Having come in by `from`, the player can get nowhere from which `to` is out of reach. */
  safe(from: number, to: number): boolean;
}

export function crossingsOf(_plan: Plan, variant: Variant): Crossings {
  return openCrossings(variant);
}
