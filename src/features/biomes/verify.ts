import { own } from '../../core/memo.ts';
import { findPiece } from '../../model/plan.ts';
import { agrees, type Check, fault } from '../../verify/check.ts';
import { BIOME_OPTION, biomeAllows, biomeOf, type WeightedList } from './rules.ts';

/** The level has the biome that was chosen, holds only its pieces, and took all that it rolled from its pools. */
const checkBiome: Check = ({ plan, level }) => {
  if (!Object.keys(plan.biomes ?? {}).length && !level.biome) return [];
  const rules = biomeOf(plan, level.biome);
  const chosen = own(plan.options, BIOME_OPTION);
  const wrong = (code: string, message: string, key?: string) =>
    fault(code, message, rules ?? plan, rules ? key : 'biomes');
  if (!level.biome) return [wrong('wrong-biome', 'the level has no biome')];
  const { id, ground, sky, lighting } = level.biome;
  if (!rules) return [wrong('wrong-biome', `the level's biome is \`${id}\`, and the recipe has no such biome`)];
  if (chosen && chosen !== id && own(plan.biomes, chosen))
    return [wrong('wrong-biome', `the level's biome is \`${id}\`, and its options choose \`${chosen}\``)];

  const rolls: [key: string, pool: WeightedList | undefined, names: (string | undefined)[]][] = [
    ...Object.keys({ ...rules.ground, ...ground }).map((zone): (typeof rolls)[number] => [
      'ground',
      own(rules.ground, zone),
      [own(ground, zone)?.name],
    ]),
    ['sky', rules.sky, [sky?.name]],
    ['lighting', rules.lighting, [lighting?.name]],
    ['weather', rules.weather?.pool, level.biome.weather ?? []],
    ['creatures', rules.creatures?.pool, level.biome.creatures ?? []],
    ['extras', rules.extras?.pool, level.biome.extras ?? []],
  ];
  const strays = rolls.flatMap(([key, pool, names]) =>
    names
      .filter((name) => (pool ? !pool.some((entry) => entry.name === name) : name !== undefined))
      .map((name) =>
        wrong('not-in-pool', `the ${key} of \`${id}\` cannot be ${name ? `\`${name}\`` : 'missing'}`, key),
      ),
  );
  const isEntry = (found?: object, pool?: WeightedList) =>
    !found || pool?.some(({ weight, ...entry }) => agrees(found, entry));
  const isAsWritten =
    Object.values(ground ?? {}).every(({ name, ...material }) => agrees(material, own(plan.materials, name))) &&
    isEntry(sky, rules.sky) &&
    isEntry(lighting, rules.lighting) &&
    agrees({ data: level.biome.data }, { data: rules.data });
  if (!strays.length && !isAsWritten)
    return [wrong('wrong-biome', `the ground, sky, lighting or \`data\` of \`${id}\` is not the recipe's`)];
  const foreign = [...new Set(level.pieces.flatMap(({ piece }) => piece ?? []))].filter((name) => {
    const piece = findPiece(plan, name);
    return piece && !biomeAllows(plan, level.biome, piece);
  });
  return [
    ...strays,
    ...foreign.map((name) => wrong('outside-biome', `the biome \`${id}\` does not allow the piece \`${name}\``, 'use')),
  ];
};

export const biomeVerifier = { pieces: [checkBiome] };
