import { expect, onTestFinished, test } from 'vitest';
import { diagram, diagramOf } from '../../src/formats/index.ts';
import { rasterize } from '../../src/formats/png/diagram.ts';
import { generate, planFor } from '../../src/index.ts';
import { bakeRecipe } from '../helpers.js';

const bundle = await bakeRecipe({
  pieces: [{ id: 'room', map: ['###+###', '#.....#', '#.#...#', '+.....+', '#.....#', '#.....#', '###+###'] }],
  actors: { rat: {} },
  spawn: { rat: 3 },
  layout: {
    kind: 'graph',
    rooms: { hall: {}, store: {}, vault: {} },
    links: [['hall', 'store'], { from: 'hall', to: 'vault', lock: 'gold' }],
    start: 'hall',
    goal: 'vault',
  },
});
const level = generate(bundle, { seed: 1 });
const layers = diagram.layersOf({ plan: planFor(bundle, level), level, palette: new diagram.Palette() });

test('each mark says what it stands for, and a key has the colour of its lock', () => {
  expect(layers.pieces.map(({ thing }) => thing.index)).toEqual([0, 1, 2]);
  const rats = layers.actors.filter(({ thing }) => thing.kind === 'actor');
  expect(rats.map(({ thing }) => level.actors[thing.index].actor)).toEqual(['rat', 'rat', 'rat']);
  const [lock, key] = layers.locks;
  expect([level.links[lock.thing.index].lock, level.actors[key.thing.index].opens]).toEqual(['gold', 'gold']);
  expect([lock.icon, key.icon, key.color]).toEqual(['lock', 'key', lock.color]);
  expect(JSON.parse(JSON.stringify(layers))).toEqual(layers);
});

test('the SVG has a group for each layer, and writes a shape once', () => {
  const svg = diagramOf(bundle, level);
  const groups = [...svg.matchAll(/<g class="(\w+)"/g)].map(([, name]) => name);
  expect(groups).toEqual(['pieces', 'doorways', 'path', 'labels', 'doors', 'actors', 'locks']);
  expect([svg.match(/<g id=/g).length, svg.match(/<use /g).length]).toEqual([1, 3]);
  expect(diagramOf(bundle, level, { thumbnail: true })).not.toMatch(/<title|<text/);
});

test('one more overlay is drawn, with its legend, and needs no other edit', () => {
  diagram.OVERLAYS.wells = ({ palette }) => [{ ...palette.other('well', 'a <well>', 'ring'), at: [2, 3] }];
  onTestFinished(() => delete diagram.OVERLAYS.wells);
  expect(diagramOf(bundle, level)).toMatch(/<g class="wells"><path [^>]*translate\(2,3\)[^]*>a &#60;well&#62;<\/text>/);
});

test('the paths of a shape cover its cells and no others, as a renderer fills them', async () => {
  for (let seed = 1; seed <= 20; seed++) {
    let state = seed;
    const glyph = () => ' .#^'[(state = (state * 48271) % 2147483647) % 4];
    const cells = Array.from({ length: 7 }, () => Array.from({ length: 9 }, glyph).join(''));
    const { floor, fills } = diagram.pathsOf({ cells });
    const paths = [{ glyph: '.', path: floor }, ...fills].map(
      ({ glyph, path }) => `<path d="${path}" fill="rgb(${glyph.charCodeAt(0)},0,0)"/>`,
    );
    const { data } = await rasterize(`<svg xmlns="http://www.w3.org/2000/svg" width="9" height="7">${paths}</svg>`);
    const seen = Array.from({ length: 63 }, (_, i) => String.fromCharCode(data[4 * i] || 32));
    expect(seen.join('')).toBe(cells.join(''));
  }
});
