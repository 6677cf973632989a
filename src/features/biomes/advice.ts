import { type Diagnostic, warning } from '../../core/diagnostics.ts';
import { own } from '../../core/memo.ts';
import { placeOf } from '../../model/origin.ts';
import type { Plan } from '../../model/plan.ts';
import { ANY } from '../../model/setting.ts';
import { BIOME_OPTION } from './rules.ts';

export function adviseOnBiomes({ bundle, biomes = {} }: Plan): Diagnostic[] {
  const offered = own(bundle.options, BIOME_OPTION);
  if (!offered || offered.includes(ANY)) return [];
  return Object.keys(biomes)
    .filter((id) => !offered.includes(id))
    .map((id) =>
      warning('unused-biome', `no value of the option \`biome\` chooses \`${id}\``, {
        ...placeOf(biomes[id]),
        help: `add \`${id}\` to the option, or \`${ANY}\` to let the seed choose`,
      }),
    );
}
