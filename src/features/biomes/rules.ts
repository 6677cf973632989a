import { own } from '../../core/memo.ts';
import { byText } from '../../core/words.ts';
import type { Located } from '../../model/origin.ts';
import type { Piece } from '../../model/piece.ts';
import { allows, type Plan } from '../../model/plan.ts';
import { withOnly } from '../../model/setting.ts';
import type { Biome, GroundMaterial } from './schema.ts';

export const biomeModuleKeys = { biomes: ['biomes'] };

/** The zones that a designer paints, and that each level fills with materials of its biome. A biome may name more. */
const ZONES = ['A', 'B', 'C'] as const;

export type WeightedList<Entry = { name: string }> = (Entry & Located & { weight: number })[];

type Drawn<Key extends 'sky' | 'lighting'> = Omit<NonNullable<Biome[Key]>[number], '$at' | 'weight'>;
export type Lighting = Drawn<'lighting'>;

/** A level's biome, and all that was rolled for it. */
export interface RolledBiome {
  id: string;
  ground?: Record<string, Omit<GroundMaterial, '$at'> & { name: string }>;
  sky?: Drawn<'sky'>;
  lighting?: Lighting;
  weather?: string[];
  creatures?: string[];
  extras?: string[];
  data?: unknown;
}

export interface BiomeLevelKeys {
  biome?: RolledBiome;
}

/** The option with which a player chooses the biome. */
export const BIOME_OPTION = 'biome';

type Rolled = Pick<RolledBiome, 'id' | 'extras'>;

/** The rules of a level's biome. */
export const biomeOf = (plan: Plan, rolled: Rolled | undefined): Biome | undefined =>
  rolled && own(plan.biomes, rolled.id);

/** A, B and C, then the zones that any biome adds. */
export const zonesIn = ({ biomes = {} }: Plan): string[] => [
  ...new Set([
    ...ZONES,
    ...Object.values(biomes)
      .flatMap(({ ground = {} }) => Object.keys(ground))
      .sort(byText),
  ]),
];

export function biomeAllows(plan: Plan, rolled: Rolled | undefined, piece: Piece): boolean {
  const biome = biomeOf(plan, rolled);
  if (!biome) return true;
  const extras = biome.extras?.pool.map(({ name }) => name) ?? [];
  const use = allows(plan, { use: extras }, piece) ? (rolled?.extras ?? []) : biome.use;
  return allows(plan, { use, except: biome.except }, piece);
}

export function narrowToBiome<P extends Plan>(plan: P, rolled: Rolled | undefined): P {
  const biome = biomeOf(plan, rolled);
  if (!biome || !(biome.use || biome.except || biome.extras)) return plan;
  const key = JSON.stringify(['biome', rolled!.id, rolled!.extras]);
  return withOnly(plan, key, (piece) => biomeAllows(plan, rolled, piece));
}
