export {
  type Change,
  createCulling,
  type Culling,
  type CullingOptions,
  type CullingState,
  type Members,
} from './culling.ts';
export type { PlacementRules } from './placement-rules.ts';
export {
  createRespawner,
  type Respawner,
  type RespawnerOptions,
  type RespawnerState,
  type Respawns,
} from './respawner.ts';
