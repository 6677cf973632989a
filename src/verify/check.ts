import { type Diagnostic, invalid, type Place } from '../core/diagnostics.ts';
import type { Range } from '../core/random.ts';
import type { Level } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';

/** One thing that a finished level must obey. It returns nothing for a level that it does not concern. */
export type Check = (plan: Plan, level: Level) => Diagnostic[];

/** Made one at a time, so that a level that is wrong everywhere costs no more than a sound one. */
export type Faults = Iterable<Diagnostic>;

export const fault = (code: string, message: string, place: Place = {}) =>
  invalid(code, message, { ...place, help: 'generate the level again from this recipe' });

export const within = (value: number, [low, high]: Range) => value >= low && value <= high;

/** All that `next` leads to, in the order found. */
export function reachedFrom<Node>(starts: Iterable<Node>, next: (node: Node) => Iterable<Node>): Set<Node> {
  const found = new Set(starts);
  for (const node of found) for (const other of next(node)) found.add(other);
  return found;
}
