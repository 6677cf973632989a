import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { parseXml } from '@rgrove/parse-xml';

const { SimpleTiledModel } = createRequire(import.meta.url)('wavefunctioncollapse');

/** The npm package wavefunctioncollapse, set up from a rule file with none of our own reading. */
export function wfcPeer(file, subset, side) {
  const elements = (parent, name) => parent?.children.filter((child) => child.name === name) ?? [];
  const { root } = parseXml(readFileSync(file, 'utf8'));
  const list = (name) => elements(elements(root, `${name}s`)[0], name);
  const tiles = list('tile').map(({ attributes }) => ({
    ...attributes,
    weight: Number(attributes.weight ?? 1),
    bitmap: [0, 0, 0, 0],
  }));
  const subsets = Object.fromEntries(
    list('subset').map((each) => [each.attributes.name, elements(each, 'tile').map((tile) => tile.attributes.name)]),
  );
  const neighbors = list('neighbor').map(({ attributes }) => attributes);
  const model = new SimpleTiledModel({ tilesize: 1, tiles, subsets, neighbors }, subset, side, side, false);
  const variants = { L: 4, T: 4, I: 2, '\\': 2, F: 8 };
  const names = tiles
    .filter(({ name }) => !subset || subsets[subset].includes(name))
    .flatMap(({ name, symmetry }) => Array(variants[symmetry] ?? 1).fill(name));
  return {
    model,
    /** The tile of each of the model's states. */
    names,
    /** One try: the name of the tile on each square, or undefined after a contradiction. */
    run(seed) {
      let state = Math.imul(seed, 0x9e3779b1) | 1;
      const random = () => {
        state ^= state << 13;
        state ^= state >>> 17;
        state ^= state << 5;
        return (state >>> 0) / 2 ** 32;
      };
      return model.generate(random) ? model.observed.map((index) => names[index]) : undefined;
    },
  };
}
