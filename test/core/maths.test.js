import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromBase64, toBase64 } from '../../src/core/base64.ts';
import { nestPose, placePoint, unplacePoint } from '../../src/core/geometry.ts';
import { hashOf } from '../../src/core/hash.ts';
import { angleOf, cosDegrees, exp, log, sinDegrees } from '../../src/core/maths.ts';
import { Random, streamOf } from '../../src/core/random.ts';
import { suggest } from '../../src/core/words.ts';
import { seeds } from '../helpers.js';

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 500 });
const between = (min, max) => fc.double({ min, max, noNaN: true }).map((value) => Math.round(value * 1e6) / 1e6);
const spread = (limit) => fc.integer({ min: -1e6, max: 1e6 }).map((value) => (value / 1e6) * limit);

test("the exact functions agree with the engine's own", () => {
  holds(spread(1000), (degrees) => {
    expect(sinDegrees(degrees)).toBeCloseTo(Math.sin((degrees * Math.PI) / 180), 12);
    expect(cosDegrees(degrees)).toBeCloseTo(Math.cos((degrees * Math.PI) / 180), 12);
  });
  holds(
    spread(50),
    spread(50),
    (x, y) => void expect(angleOf(x, y)).toBeCloseTo(((Math.atan2(y, x) * 180) / Math.PI + 360) % 360, 9),
  );
  holds(spread(30), (x) => void expect(exp(x) / Math.exp(x)).toBeCloseTo(1, 11));
  holds(between(0.001, 1e9), (x) => void expect(log(x)).toBeCloseTo(Math.log(x), 11));
});

test('quarter turns are exact, with no -0', () => {
  expect([0, 90, 180, 270, 360, -90].map(sinDegrees)).toEqual([0, 1, 0, -1, 0, -1]);
  expect(placePoint({ at: [0, 0, 0], turn: 90, mirror: false }, [2, 0])).toEqual([0, 2, 0]);
  expect(placePoint({ at: [10, 0, 1], turn: 90, mirror: true }, [2, 3])).toEqual([7, -2, 1]);
});

test('poses nest and undo', () => {
  const vec = fc.tuple(spread(9), spread(9), spread(9));
  const pose = fc.record({ at: vec, turn: fc.nat(359), mirror: fc.boolean() });
  const expectNear = (a, b) => a.forEach((value, axis) => expect(value).toBeCloseTo(b[axis], 4));
  holds(pose, pose, vec, (outer, inner, point) => {
    expectNear(placePoint(nestPose(outer, inner), point), placePoint(outer, placePoint(inner, point)));
    expectNear(unplacePoint(outer, placePoint(outer, point)), point);
  });
});

test('the first draws of neighbouring seeds and names are even and unrelated', () => {
  const counts = new Array(100).fill(0);
  for (const seed of seeds(20_000))
    counts[streamOf(`${seed}`, 'room', 1).below(10) * 10 + streamOf(`${seed}`, 'room', 2).below(10)]++;
  const chiSquared = counts.reduce((total, count) => total + (count - 200) ** 2 / 200, 0);
  expect(chiSquared).toBeLessThan(149); // 99 degrees of freedom, one chance in a thousand
});

test('a saved stream goes on where it stopped', () => {
  const random = streamOf('a');
  random.float();
  const copy = new Random(JSON.parse(JSON.stringify(random.save())));
  expect(seeds(5).map(() => copy.word())).toEqual(seeds(5).map(() => random.word()));
});

test('a hash tells near values apart, and ignores the order of keys', () => {
  const values = [
    0,
    1,
    -1,
    0.5,
    '',
    '0',
    'ab',
    'ba',
    [],
    [0],
    [[0]],
    [0, 0],
    ['a', 'b'],
    ['ab'],
    {},
    { a: 0 },
    true,
    false,
    null,
  ];
  expect(new Set(values.map(hashOf)).size).toBe(values.length);
  expect(hashOf({ a: 1, b: [2, 3] })).toBe(hashOf({ b: Float64Array.of(2, 3), a: 1, c: undefined }));
});

test("base64 agrees with Node's", () => {
  holds(
    fc.oneof(
      fc.uint8Array(),
      fc.nat(13_000).map((length) => Uint8Array.from({ length }, (_, i) => i * i)),
    ),
    (bytes) => {
      const text = Buffer.from(bytes).toString('base64');
      return toBase64(bytes) === text && Buffer.from(fromBase64(text)).equals(bytes);
    },
  );
  expect(fromBase64('no!')).toBeUndefined();
});

test('a near name is suggested, and a far one is not', () => {
  expect(suggest('peices', ['pieces', 'places'])).toBe('did you mean `pieces`?');
  expect(suggest('zebra', ['pieces', 'places'])).toBe('use `pieces` or `places`');
});
