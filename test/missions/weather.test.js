import { expect, test } from 'vitest';
import { generate, regionAt, verify } from '../../src/index.ts';
import { skyAt, weatherAt } from '../../src/runtime/index.ts';
import { bakeRecipe, seeds } from '../helpers.js';
import { field, room } from './kit.js';

const indoors = (more) =>
  bakeRecipe({
    pieces: [room('hall')],
    layout: {
      kind: 'route',
      sections: [
        { id: 'yard', pieces: 2 },
        { id: 'keep', pieces: 2 },
      ],
    },
    ...more,
  });

test('a schedule keeps to its biome, covers its period, and rerolls alone', async () => {
  const bundle = await indoors({
    options: { biome: ['desert', 'tundra'] },
    biomes: { desert: {}, tundra: { weather: { pool: ['snow', 'sand', 'fog'], count: 3 } } },
    weather: { clear: {}, fog: {}, sand: { biomes: 'desert' }, snow: { biomes: 'tundra', lasts: 60 } },
  });
  for (const [biome, names] of Object.entries({ desert: ['clear', 'fog', 'sand'], tundra: ['fog', 'snow'] })) {
    const levels = seeds(10).map((seed) => generate(bundle, { seed, options: { biome } }));
    expect(new Set(levels.flatMap(({ weather }) => weather.spells.map(({ name }) => name)))).toEqual(new Set(names));
    for (const level of levels) {
      expect(verify(bundle, level)).toEqual([]);
      const { spells } = level.weather;
      expect(spells.at(-1).to).toBeGreaterThanOrEqual(3600);
      for (const { name, from } of spells) expect(weatherAt(bundle, level, spells.at(-1).to + from).name).toBe(name);
    }
  }
  const [first, second] = [1, 2].map((weather) => generate(bundle, { seed: 1, seeds: { weather } }));
  expect(second.pieces).toEqual(first.pieces);
  expect(second.weather).not.toEqual(first.weather);
});

test('weather keeps to its regions, on land and between walls', async () => {
  const { bundle, level } = await field({ weather: { clear: {}, gale: { regions: 'highland' } } });
  const { from } = level.weather.spells.find(({ name }) => name === 'gale');
  const points = seeds(100).map((i) => [(i % 10) * 38, Math.floor(i / 10) * 38]);
  const pairs = points.map((at) => `${regionAt(level, at).kind} ${weatherAt(bundle, level, from, at).name}`);
  expect(new Set(pairs)).toEqual(new Set(['highland gale', 'lowland clear']));

  const walled = await indoors({ weather: { rain: { regions: 'yard' } } });
  const castle = generate(walled, { seed: 1 });
  expect([castle.start, castle.goal].map((at) => weatherAt(walled, castle, 0, at).name)).toEqual(['rain', undefined]);
});

const SKY = {
  day: { color: '#ffffff', fog: 0.2, stars: 0, values: { glare: 4 } },
  dusk: { color: '#800000', fog: 0.4, stars: 0.5 },
  night: { color: '#000000', fog: 0.8, stars: 1 },
};

test('the sky has its own values at noon, dusk and midnight, and blends between', async () => {
  const bundle = await indoors({
    biomes: { moor: { sky: 'grey' } },
    skies: { grey: SKY },
    climate: { hour: 0, day: 24 },
  });
  const level = generate(bundle, { seed: 1 });
  const at = (hour) => skyAt(bundle, level, hour);
  for (const [hour, look] of [[12, SKY.day], [6, SKY.dusk], [18, SKY.dusk], [0, SKY.night], [48, SKY.night]])
    expect(at(hour)).toMatchObject(look); // prettier-ignore
  // Half way to the end of twilight, where the sun stands at a quarter of its height.
  const between = at(6 + (Math.asin(0.25) / Math.PI) * 12);
  expect([between.fog, between.stars, between.values.glare]).toEqual(
    [0.3, 0.25, 2].map((value) => expect.closeTo(value)),
  );
  expect(between.color).toMatch(/^#(bf|c0)(7f|80)(7f|80)$/);
});

test('weather fades in over the sky, which never jumps, and lights no night', async () => {
  const weather = { clear: { lasts: 100 }, storm: { lasts: 100, sky: { fog: 1, wetness: 1, color: '#ffffff' } } };
  const bundle = await indoors({ weather, skies: { default: SKY }, climate: { hour: 0, day: 2400, period: 400 } });
  const level = generate(bundle, { seed: 1 });
  const skies = seeds(2400).map((second) => skyAt(bundle, level, second));
  expect(Math.max(...skies.slice(1).map(({ fog }, i) => Math.abs(fog - skies[i].fog)))).toBeLessThan(0.05);
  expect(skies.slice(0, 200).find(({ fog }) => fog === 1)).toMatchObject({
    weather: 'storm',
    wetness: 1,
    color: '#000000',
  });
});
