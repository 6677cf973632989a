// UNBUILT
import type { Located } from '../origin.ts';
import type { Selection } from './common.ts';
import type { MissionBiomeKeys } from './missions.ts';
import type { CaveBiomeKeys } from './player.ts';

export interface Biome extends Located, Selection, CaveBiomeKeys, MissionBiomeKeys {}
export interface BiomeRecipeKeys {
  biomes?: Record<string, Biome>;
}
export interface BiomeLevelKeys {
  biome?: { id: string };
}
