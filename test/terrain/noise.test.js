import { expect, test } from 'vitest';
import { fractalAt, noiseAt, noiseGrid } from '../../src/core/noise.ts';
import { patchField } from '../../src/model/land.ts';
import { mean } from './kit.js';

const spread = (at) =>
  Array.from({ length: 20_000 }, (_, i) => at((i % 200) * 0.731 - 70, Math.floor(i / 200) * 0.917 - 40));

test.each([1.5, 4.3, 17, 500])('a grid of wavelength %s holds what single points give', (wavelength) => {
  const grid = noiseGrid(7, 41, 23, { wavelength });
  const errors = [...grid].map(
    (value, i) => value - noiseAt(7, (i % 41) / wavelength, Math.floor(i / 41) / wavelength),
  );
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1e-6);
});

test('noise is smooth, lies about 0, and is nearly always within 1 of it', () => {
  const values = spread((x, y) => fractalAt(3, x, y));
  expect(Math.abs(mean(values))).toBeLessThan(0.02);
  expect(mean(values.map((value) => Number(Math.abs(value) <= 1)))).toBeGreaterThan(0.99);
  expect(Math.max(...spread((x, y) => Math.abs(noiseAt(3, x + 0.001, y) - noiseAt(3, x, y))))).toBeLessThan(0.005);
});

test.each([0, 0.1, 0.3, 0.5, 0.8, 1])('patches cover a share of %s', (share) => {
  const field = patchField(11, { size: 1, share });
  expect(Math.abs(mean(spread((x, y) => Number(field(x, y) > 0))) - share)).toBeLessThan(0.03);
});
