import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planFor } from '../../dist/model/plan.js';
import { keeping, pinsOf } from '../../src/generate/pins.ts';
import {
  fromLevelCode,
  generate,
  levelCode,
  parseLevel,
  readLevelCode,
  serializeLevel,
  verify,
} from '../../src/index.ts';
import { readPins } from '../../src/model/pin-keys.ts';
import { refusalOf, seeds } from '../helpers.js';
import { country, sound } from '../tiles/kits.js';
import { bakeWalk } from '../walk/kit.js';
import { codesOf, everyThird, reroll } from './kept.js';

const bundle = await country({ size: 6 });

test('a level carries its pins through its file and its code', () => {
  const { after } = reroll(bundle, 1, everyThird);
  expect(after.pins.length).toBeGreaterThan(5);
  expect(fromLevelCode(bundle, levelCode(after))).toEqual(after);
  expect(parseLevel(serializeLevel(after)).pins).toEqual(after.pins);
});

test('a code that has lost its pins gives no level', async () => {
  const code = levelCode(reroll(bundle, 1, everyThird).after).replace(/-pin\..*/, '');
  expect(codesOf(await refusalOf(() => fromLevelCode(bundle, code)))).toEqual(['bad-level-code']);
});

test('any pin goes through a code unchanged', async () => {
  const walk = await bakeWalk({ pieces: 3 });
  const level = generate(walk, { seed: 1 });
  const name = fc.string({ unit: 'binary', minLength: 1 });
  const keys = {
    rule: name,
    step: fc.nat(),
    at: fc.tuple(fc.integer({ min: -99, max: 99 }), fc.nat(99)),
    piece: name,
    except: fc.array(name),
    turn: fc.double({ min: 0, max: 360, noNaN: true }),
    mirror: fc.boolean(),
    joins: fc.subarray(['east', 'up']),
  };
  const survives = (given) => {
    const pins = readPins(given, planFor(walk, level));
    const code = levelCode({ ...level, pins });
    expect(code).toMatch(/^[\w.-]+$/);
    expect(readLevelCode(walk, code).request.pins).toEqual(pins);
  };
  fc.assert(fc.property(fc.array(fc.record(keys, { requiredKeys: ['step'] }), { minLength: 1 }), survives), {
    seed: 1,
  });
});

test('no pins, an empty list and a changed level leave later levels as they were', () => {
  expect(generate(bundle, { seed: 1, pins: [] })).toEqual(generate(bundle, { seed: 1 }));
  const ask = () => sound(bundle, 1, { pins: [{ at: [1, 1], use: 'marsh' }] });
  const first = structuredClone(ask());
  ask().pins[0].at[0] = 4;
  expect(ask()).toEqual(first);
});

test.each([
  [{ at: [1, 1] }, '`pins` is a list'],
  [[null], 'pin 0 is not an object'],
  [[{ use: 'lane' }], 'pin 0 lacks `at`'],
  [[{ at: [1, 1] }, { at: [1.5, 1] }], 'pin 1 has a wrong `at`'],
  [[{ at: [-1, 1] }], 'wrong `at`'],
  [[{ at: [1, 1, 0] }], 'wrong `at`'],
  [[{ at: [1, 1], turn: '90' }], 'wrong `turn`'],
  [[{ at: [1, 1], use: [] }], 'wrong `use`'],
  [[{ at: [1, 1], step: 2 }], 'has `step`, which the pins of a `tiles` layout do not'],
])('a request with the pins %j is refused', async (pins, words) => {
  const [refusal] = await refusalOf(() => generate(bundle, { seed: 1, pins }));
  expect(refusal).toMatchObject({ kind: 'invalid', code: 'bad-pin', message: expect.stringContaining(words) });
  expect(codesOf(verify(bundle, { ...generate(bundle, { seed: 1 }), pins }))).toEqual(['bad-pin']);
});

test.each([{ pieces: [999] }, { pieces: [0.5] }, { areas: ['hall'] }, { sites: [0] }])(
  '%j cannot be pinned',
  async (kept) => {
    expect(codesOf(await refusalOf(() => pinsOf(bundle, generate(bundle, { seed: 1 }), kept)))).toEqual(['cannot-pin']);
  },
);

test('`keeping` keeps the biome and the choices that the pinned pieces rest on', async () => {
  const size = { pick: [{ value: 4 }, { value: 9 }] };
  const varied = await country({ size }, {}, { biomes: { fen: { use: 'marsh' }, down: { use: 'dry' } } });
  for (const seed of seeds(8)) {
    const { before, after } = reroll(varied, seed, ({ pieces }) => ({ pieces: [pieces.length - 1] }));
    expect([after.biome, after.size]).toEqual([before.biome, before.size]);
    expect(keeping(varied, after, {}).seeds).toEqual({ choices: `${seed}`, biome: `${seed}` });
  }
});
