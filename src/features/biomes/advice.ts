import { type Diagnostic, warning } from '../../core/diagnostics.ts';
import { own } from '../../core/memo.ts';
import { BIOME_OPTION } from '../../model/biome.ts';
import { placeOf } from '../../model/origin.ts';
import type { Plan } from '../../model/plan.ts';
import { START_TAG } from '../resources/rules.ts';
import { ANY } from '../../model/setting.ts';
import { mostStarts } from '../resources/check.ts';

function unusedBiomes({ bundle, biomes = {} }: Plan): Diagnostic[] {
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

const strandedSpecies = ({ layout, scatter = {} }: Plan): Diagnostic[] =>
  Object.entries(scatter)
    .filter(([, { underwater }]) => underwater && layout.kind === 'terrain' && !layout.water)
    .map(([actor, species]) =>
      warning('unused-species', `\`${actor}\` grows under water, and there is none`, {
        ...placeOf(species, 'underwater'),
        help: 'give the layout `water`',
      }),
    );

function missingStart(plan: Plan): Diagnostic[] {
  const [id, rule] = Object.entries(plan.resources ?? {}).find(([, { basic }]) => basic) ?? [];
  if (!rule || plan.layout.kind !== 'tiles' || mostStarts(plan)) return [];
  const message = `\`${id}\` is basic, and no piece has a socket to start on`;
  return [warning('no-start', message, { ...placeOf(rule, 'basic'), help: `add sockets tagged \`${START_TAG}\`` })];
}

export const adviseOnWorld = (plan: Plan) => [...unusedBiomes(plan), ...strandedSpecies(plan), ...missingStart(plan)];
