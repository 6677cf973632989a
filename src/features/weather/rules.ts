export const weatherModuleKeys = { weather: ['weather', 'skies', 'climate', 'biomes.*.weather'] };

export interface Spell {
  name: string;
  /** In seconds. */
  from: number;
  to: number;
  /** Where it holds, if not everywhere, and what the rest of the level has meanwhile. */
  regions?: string[];
  elsewhere?: string;
}

export interface WeatherLevelKeys {
  /** The hour at which the mission starts, and a schedule that repeats. */
  weather?: { hour: number; spells: Spell[] };
}
