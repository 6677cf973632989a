// Written by scripts/registry.mjs.
import { adviseOnDoors } from '../layouts/assemble/advice.ts';
import { adviseOnTerrain, adviseOnScatter } from '../layouts/terrain/advice.ts';
import { adviseOnTiles } from '../layouts/tiles/advice.ts';
import { adviseOnWalk } from '../layouts/walk/advice.ts';
import { adviseOnAbilities } from '../features/abilities/advice.ts';
import { adviseOnBiomes } from '../features/biomes/advice.ts';
import { adviseOnDecor } from '../features/decor/advice.ts';
import { adviseOnFoliage } from '../features/foliage/advice.ts';
import { adviseOnInsides } from '../features/inside/advice.ts';
import { adviseOnMasks } from '../features/masks/advice.ts';
import { adviseOnParts } from '../features/parts/advice.ts';
import { adviseOnPlayer } from '../features/player/advice.ts';
import { adviseOnResources } from '../features/resources/advice.ts';
import { adviseOnThreat } from '../features/threat/advice.ts';

export const advisers = [
  adviseOnDoors,
  adviseOnTerrain,
  adviseOnScatter,
  adviseOnTiles,
  adviseOnWalk,
  adviseOnAbilities,
  adviseOnBiomes,
  adviseOnDecor,
  adviseOnFoliage,
  adviseOnInsides,
  adviseOnMasks,
  adviseOnParts,
  adviseOnPlayer,
  adviseOnResources,
  adviseOnThreat,
] as const;
