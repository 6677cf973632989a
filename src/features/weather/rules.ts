import type { Range } from '../../core/random.ts';
import type { Located } from '../../model/origin.ts';

export interface SkyValues {
  color: string;
  /** Scattering by air, and by dust and droplets; 1 is a clear day on Earth. */
  rayleigh: number;
  mie: number;
  fog: number;
  fogColor: string;
  cloud: number;
  cloudColor: string;
  wetness: number;
  stars: number;
  /** The game's own numbers, which blend like the others. */
  values: Record<string, number>;
}

export type SkyLook = Partial<SkyValues> & Located;

export interface SkyRule extends Located {
  day?: SkyLook;
  dusk?: SkyLook;
  night?: SkyLook;
}

export interface WeatherRule extends Located {
  weight: number;
  biomes?: string[];
  regions?: string[];
  lasts: Range;
  sky?: SkyLook;
  data?: unknown;
}

export interface Climate extends Located {
  hour?: Range;
  day?: number;
  period?: number;
  blend?: number;
}

export interface Spell {
  name: string;
  /** In seconds. */
  from: number;
  to: number;
  /** Where it holds, if not everywhere, and what the rest of the level has meanwhile. */
  regions?: string[];
  elsewhere?: string;
}

export interface WeatherRecipeKeys {
  weather?: Record<string, WeatherRule>;
  skies?: Record<string, SkyRule>;
  climate?: Climate;
}

export interface WeatherLevelKeys {
  /** The hour at which the mission starts, and a schedule that repeats. */
  weather?: { hour: number; spells: Spell[] };
}
