import { own } from '../core/memo.ts';
import { byText } from '../core/words.ts';
import type { Piece } from './piece.ts';
import { allows, type Plan } from './plan.ts';
import { type Biome, type RolledBiome, ZONES } from '../features/biomes/rules.ts';
import { withOnly } from './setting.ts';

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
