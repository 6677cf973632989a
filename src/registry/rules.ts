// Written by scripts/registry.mjs.
import { assembleModuleKeys } from '../layouts/assemble/rules.ts';
import { carveModuleKeys } from '../layouts/carve/rules.ts';
import { flowModuleKeys, type FlowLevelKeys } from '../layouts/flows/rules.ts';
import { terrainModuleKeys, type TerrainLevelKeys } from '../layouts/terrain/rules.ts';
import { tilesModuleKeys } from '../layouts/tiles/rules.ts';
import { walkModuleKeys } from '../layouts/walk/rules.ts';
import { abilityModuleKeys, type AbilityLevelKeys } from '../features/abilities/rules.ts';
import { apartModuleKeys } from '../features/apart/rules.ts';
import { biomeModuleKeys, type BiomeLevelKeys } from '../features/biomes/rules.ts';
import { creatureModuleKeys } from '../features/creatures/rules.ts';
import { decorModuleKeys, type DecorLevelKeys } from '../features/decor/rules.ts';
import { depthModuleKeys } from '../features/depth/rules.ts';
import { drawnModuleKeys } from '../features/drawn/rules.ts';
import { foliageModuleKeys } from '../features/foliage/rules.ts';
import { insideModuleKeys, type InsideLevelKeys } from '../features/inside/rules.ts';
import { lockModuleKeys, type LockLevelKeys } from '../features/locks/rules.ts';
import { maskModuleKeys, type MaskLevelKeys } from '../features/masks/rules.ts';
import { missionModuleKeys, type MissionLevelKeys } from '../features/missions/rules.ts';
import { partModuleKeys } from '../features/parts/rules.ts';
import { playerModuleKeys } from '../features/player/rules.ts';
import { portalModuleKeys, type PortalLevelKeys } from '../features/portals/rules.ts';
import { resourceModuleKeys, type ResourceLevelKeys } from '../features/resources/rules.ts';
import { spawnModuleKeys } from '../features/spawn/rules.ts';
import { spotModuleKeys } from '../features/spots/rules.ts';
import { threatModuleKeys } from '../features/threat/rules.ts';
import { weatherModuleKeys, type WeatherLevelKeys } from '../features/weather/rules.ts';
import type { ForceLevelKeys } from '../features/forces/rules.ts';

export const moduleKeys = {
  ...assembleModuleKeys,
  ...carveModuleKeys,
  ...flowModuleKeys,
  ...terrainModuleKeys,
  ...tilesModuleKeys,
  ...walkModuleKeys,
  ...abilityModuleKeys,
  ...apartModuleKeys,
  ...biomeModuleKeys,
  ...creatureModuleKeys,
  ...decorModuleKeys,
  ...depthModuleKeys,
  ...drawnModuleKeys,
  ...foliageModuleKeys,
  ...insideModuleKeys,
  ...lockModuleKeys,
  ...maskModuleKeys,
  ...missionModuleKeys,
  ...partModuleKeys,
  ...playerModuleKeys,
  ...portalModuleKeys,
  ...resourceModuleKeys,
  ...spawnModuleKeys,
  ...spotModuleKeys,
  ...threatModuleKeys,
  ...weatherModuleKeys,
};

export type LevelKeys =
  & FlowLevelKeys
  & TerrainLevelKeys
  & AbilityLevelKeys
  & BiomeLevelKeys
  & DecorLevelKeys
  & ForceLevelKeys
  & InsideLevelKeys
  & LockLevelKeys
  & MaskLevelKeys
  & MissionLevelKeys
  & PortalLevelKeys
  & ResourceLevelKeys
  & WeatherLevelKeys;
