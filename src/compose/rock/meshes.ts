// UNBUILT
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import type { MeshInstance } from '../mesh.ts';
/** Empty for a level that it does not concern. */
export const rockMeshes = (_plan: Plan, _level: Level): MeshInstance[] => [];
