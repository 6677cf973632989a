// UNBUILT
import type { Job } from '../model/job.ts';
import type { Level } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';
/** Rolls the level's biome, and narrows the plan to the pieces that it can use (with derivePlan). */
export function rollBiome(job: Job): { plan: Plan; biome?: Level['biome'] } {
  return { plan: job.plan };
}
