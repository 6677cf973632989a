import type { Diagnostic } from '../core/diagnostics.ts';
import type { Level } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';

/** One thing that a finished level must obey. It returns nothing for a level that it does not concern. */
export type Check = (plan: Plan, level: Level) => Diagnostic[];
