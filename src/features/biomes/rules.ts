import type { Range } from '../../core/random.ts';
import type { Located } from '../../model/origin.ts';
import type { Selection } from '../../model/rules/common.ts';
import type { MissionBiomeKeys } from '../missions/rules.ts';
import type { CaveBiomeKeys } from '../player/rules.ts';

/** The zones that a designer paints, and that each level fills with materials of its biome. A biome may name more. */
export const ZONES = ['A', 'B', 'C'] as const;

export interface GroundMaterial {
  color: string;
  /** An image, by its path from the bundle's folder. */
  texture?: string;
  /** How many cells one copy of the texture spans. */
  repeat?: number;
  /** It gives off light, as lava does. */
  glows?: boolean;
  /** On a hazard it lies level, where any other material drops away. */
  liquid?: boolean;
  data?: unknown;
}

export interface Sky {
  name: string;
  color?: string;
  data?: unknown;
}

export interface Lighting {
  name: string;
  /** Of the sun, and of the light in its shadows. */
  color?: string;
  ambient?: string;
  /** Where the sun stands: degrees clockwise from +x, and degrees above the horizon. */
  direction?: number;
  elevation?: number;
  data?: unknown;
}

export type Pool<Entry = { name: string }> = (Entry & Located & { weight: number })[];

/** Several different entries of a pool; all of them without `count`. */
export interface Draw extends Located {
  pool: Pool;
  count?: Range;
}

export interface Biome extends Located, Selection, CaveBiomeKeys, MissionBiomeKeys {
  weight: number;
  ground?: Record<string, Pool>;
  sky?: Pool<Sky>;
  lighting?: Pool<Lighting>;
  weather?: Draw;
  creatures?: Draw;
  /** Ids, tags or sets whose pieces are usable only in the levels that draw them. */
  extras?: Draw;
  data?: unknown;
}

export interface BiomeRecipeKeys {
  materials?: Record<string, GroundMaterial & Located>;
  biomes?: Record<string, Biome>;
}

/** A level's biome, and all that was rolled for it. */
export interface RolledBiome {
  id: string;
  ground?: Record<string, GroundMaterial & { name: string }>;
  sky?: Sky;
  lighting?: Lighting;
  weather?: string[];
  creatures?: string[];
  extras?: string[];
  data?: unknown;
}

export interface BiomeLevelKeys {
  biome?: RolledBiome;
}
