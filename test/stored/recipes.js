import { fileURLToPath } from 'node:url';
import { globSync } from 'tinyglobby';

const cwd = fileURLToPath(new URL('../..', import.meta.url));

/** Every shipped recipe, by its path from the root. A campaign is left out, since it is made of the others. */
export const SHIPPED = globSync(['examples/*/*.yaml', 'starters/*/level.yaml'], { cwd })
  .filter((path) => /\/([^/]+)\/\1\.yaml$|\/level\.yaml$/.test(path) && !path.includes('campaign'))
  .sort();

/** One request with the default options, and one with the last value of each. */
export const requestsFor = ({ options }) => [
  { seed: 1 },
  { seed: 'é 種', options: Object.fromEntries(Object.entries(options).map(([name, values]) => [name, values.at(-1)])) },
];

export const FINGERPRINTS = fileURLToPath(new URL('fixtures/fingerprints.json', import.meta.url));

/** Each folder holds a `level.yaml` of format 1, with the `bundle.json` and `level.json` that it once gave. */
export const FORMAT_1 = globSync('test/stored/fixtures/format-1/*', {
  cwd,
  onlyDirectories: true,
  absolute: true,
}).sort();

/** That of a level, and those of the levels behind its portals. */
export const fingerprintsIn = ({ fingerprint, portals = [] }) =>
  [fingerprint, ...portals.map(({ level }) => fingerprintsIn(level))].join(' ');
