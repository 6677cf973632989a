import { biomePackages } from '../../compose/packages/biome.ts';
import { packagesOf } from '../../compose/packages/index.ts';
import { jsonFile, type Writer } from '../writer.ts';

/** What this level needs, and what any level of its biome may need under the same options. */
export const writePackages: Writer = async ({ name, plan, level }) => {
  const biome = level.biome && {
    id: level.biome.id,
    packages: biomePackages(plan.bundle, level.biome.id, level.options),
  };
  return [jsonFile(`${name}.packages.json`, { packages: packagesOf(plan.bundle, level), biome })];
};
