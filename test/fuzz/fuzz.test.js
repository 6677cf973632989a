// FUZZ_RUNS=5000 tries more files of each kind, and FUZZ_SEED other ones. To try one again, see ./run.js.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { EXTREMES } from './extremes.js';
import { SAMPLES } from './samples.js';

const { FUZZ_RUNS = '40', FUZZ_SEED = '1' } = process.env;
const HEAP_MEGABYTES = 400;
const PATIENCE = 300_000 + 2000 * FUZZ_RUNS;

let run, lines, outcomes;

beforeAll(() => {
  const words = [`--max-old-space-size=${HEAP_MEGABYTES}`, join(import.meta.dirname, 'run.js'), FUZZ_RUNS, FUZZ_SEED];
  run = spawnSync(process.execPath, words, { encoding: 'utf8', maxBuffer: 1 << 30, timeout: PATIENCE });
  lines = run.stdout.split('\n').filter(Boolean);
  outcomes = lines.map((line) => JSON.parse(line)).filter(({ sample }) => sample);
}, 2 * PATIENCE);

test('every try ends, within the memory cap', () => {
  expect(run.status, `${lines.at(-1)}\n${run.stderr.slice(0, 1000)}`).toBe(0);
  // Typed arrays lie outside the heap.
  expect(outcomes.find(({ megabytes }) => megabytes > 2 * HEAP_MEGABYTES)).toBeUndefined();
});

test.each([...Object.keys(SAMPLES), 'bundle', 'baked campaign', 'level'])(
  'a spoilt %s gives a sound level or a diagnostic',
  (name) => {
    const [sound, ...spoilt] = outcomes.filter(({ title }) => title.startsWith(`${name}, `));
    expect(sound).toMatchObject({ codes: [] });
    expect(spoilt.filter(({ crash }) => crash)).toEqual([]);
    expect(spoilt).toHaveLength(Number(FUZZ_RUNS));
    expect(spoilt.some(({ codes }) => codes.length)).toBe(true);
  },
);

test.each(Object.entries(EXTREMES))('refuses %s', (title, [, code]) => {
  expect(outcomes.find((outcome) => outcome.title === title)).toMatchObject({ codes: expect.arrayContaining([code]) });
});
