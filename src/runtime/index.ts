export {
  type Change,
  createCulling,
  type Culling,
  type CullingOptions,
  type CullingState,
  type Members,
} from './culling.ts';
export type { Position, Positions } from './settings.ts';
export { Inventory } from '../play/progress/inventory.ts';
export type { PlacementRules } from './placement-rules.ts';
export {
  createRespawner,
  type Respawner,
  type RespawnerOptions,
  type RespawnerState,
  type Respawns,
} from './respawner.ts';
export { createDirector, type Director, type DirectorOptions } from './director/index.ts';
export type { DirectorReport, DirectorState, Enemy, Phase } from './director/state.ts';
export type { GameEvent } from './events.ts';
export { createMission, type MissionOptions, type MissionTracker } from './mission/index.ts';
export type { ObjectiveProgress } from './mission/progress.ts';
export type { StagePlay, StageType } from './mission/stages.ts';
export type { MissionReport, MissionState } from './mission/state.ts';
export type { Prompt } from './mission/terminal.ts';
export { type Sky, skyAt, type Weather, weatherAt } from './weather.ts';
