import { describe, expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';
import { sound } from '../tiles/kits.js';

const ROOM = ['##+##', '#...#', '+...+', '#...#', '##+##'];
const room = (id, tags, more) => ({ id, tags, map: ROOM, edges: 'wall', ...more });
const PIECES = [
  room('hall', ['plain']),
  room('grove', ['green'], { min: 1 }),
  room('dune', ['sandy'], { min: 1 }),
  room('temple', ['green']),
  room('well', []),
];

const RULES = {
  pieces: PIECES,
  materials: { moss: '#335522', fern: { color: '#447733', texture: 'fern.png', repeat: 8 }, sand: '#ddcc88' },
  biomes: {
    jungle: {
      use: ['plain', 'green'],
      extras: ['temple', 'well'],
      ground: { A: ['moss', 'fern'], B: ['moss', 'fern'], shore: 'sand' },
      sky: ['clear', { name: 'grey', weight: 3, color: '#888888' }],
      lighting: [{ name: 'noon', elevation: 80 }],
      weather: { pool: ['rain', 'fog', 'storm'], count: 2 },
      creatures: ['ape', 'snake'],
    },
    desert: { except: ['green', 'well'], weight: 3, ground: { A: 'sand' } },
  },
};

const LAYOUTS = {
  tiles: { kind: 'tiles', grid: 5, size: 4 },
  route: { kind: 'route', sections: [{ id: 'all', pieces: 8 }] },
  graph: { kind: 'graph', rooms: { a: {}, b: {}, c: {} }, links: [['a', 'b'], ['b', 'c']] }, // prettier-ignore
  walk: { kind: 'walk', grid: 5, pieces: 6, match: 'atLeast' },
};

const bake = (more) => bakeRecipe({ ...RULES, layout: LAYOUTS.tiles, ...more }, { 'fern.png': 'image' });
const CHOICE = { options: { biome: ['jungle', 'desert', 'any'] } };

describe('biomes', () => {
  test.each(Object.keys(LAYOUTS))('narrow the pieces of a %s layout', async (kind) => {
    const bundle = await bake({ layout: LAYOUTS[kind] });
    const used = { jungle: new Set(), desert: new Set() };
    for (const seed of seeds(40)) {
      const { biome, pieces } = sound(bundle, seed);
      for (const { piece } of pieces) {
        used[biome.id].add(piece);
        if (piece === 'temple' || piece === 'well') expect(biome.extras).toEqual([piece]);
      }
    }
    expect(used).toEqual({ jungle: new Set(['hall', 'grove', 'temple', 'well']), desert: new Set(['hall', 'dune']) });
  });

  test('are chosen by the option, or rolled by weight', async () => {
    const bundle = await bake(CHOICE);
    const deserts = (biome) =>
      seeds(200).filter((seed) => generate(bundle, { seed, options: { biome } }).biome.id === 'desert').length / 200;
    expect([deserts(undefined), deserts('desert')]).toEqual([0, 1]);
    expect(Math.abs(deserts('any') - 0.75)).toBeLessThan(0.08);
  });

  test('roll each pool, with different materials for different zones', async () => {
    const bundle = await bake(CHOICE);
    const rolled = seeds(200).map((seed) => generate(bundle, { seed }).biome);
    expect(new Set(rolled.map(({ ground }) => [ground.A.name, ground.B.name, ground.shore.name].join()))).toEqual(
      new Set(['moss,fern,sand', 'fern,moss,sand']),
    );
    expect(new Set(rolled.map(({ weather }) => weather.join()))).toEqual(
      new Set(['fog,rain', 'fog,storm', 'rain,storm']),
    );
    expect(Math.abs(rolled.filter(({ sky }) => sky.name === 'grey').length / 200 - 0.75)).toBeLessThan(0.08);
    const { ground, lighting, creatures } = rolled.find((biome) => biome.ground.A.name === 'fern');
    expect([ground.A, lighting, creatures]).toEqual([
      { name: 'fern', ...RULES.materials.fern },
      { name: 'noon', elevation: 80 },
      ['ape', 'snake'],
    ]);
    expect(bundle.assets).toEqual(['fern.png']);
  });

  test('keep edits local: a longer pool moves nothing else', async () => {
    const jungle = { ...RULES.biomes.jungle, sky: ['a', 'b', 'c'] };
    const [before, after] = [await bake(CHOICE), await bake({ ...CHOICE, biomes: { ...RULES.biomes, jungle } })].map(
      (bundle) => generate(bundle, { seed: 4 }),
    );
    expect([after.pieces, { ...after.biome, sky: 0 }]).toEqual([before.pieces, { ...before.biome, sky: 0 }]);
  });

  test.each([
    ['unknown-biome', { options: { biome: ['jungel'] } }, 'did you mean `jungle`'],
    ['small-pool', { biomes: { cold: { weather: { pool: ['snow'], count: 2 } } } }, 'draw fewer'],
    ['unknown-name', { biomes: { cold: { ground: { A: 'mos' } } } }, 'did you mean `moss`'],
  ])('refuse with %s', async (code, more, help) => {
    expect((await refusalOf(() => bake(more)))[0]).toMatchObject({
      code,
      line: expect.any(Number),
      help: expect.stringContaining(help),
    });
  });

  test.each([
    ['outside-biome', (level) => (level.pieces[0].piece = 'dune')],
    ['not-in-pool', (level) => (level.biome.sky = { name: 'green' })],
    ['wrong-biome', (level) => (level.biome.id = 'desert')],
  ])('verify finds %s', async (code, spoil) => {
    const bundle = await bake(CHOICE);
    const level = sound(bundle, 1);
    spoil(level);
    expect(verify(bundle, level).map((fault) => fault.code)).toContain(code);
  });
});
