import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { writeLevel } from '../../src/formats/index.ts';
import { generate, planFor } from '../../src/index.ts';
import { filesOf, loadRecipe } from '../../src/node/index.ts';
import { Explorer } from '../../studio/space/explorer.ts';
import { Model } from '../../studio/space/model.ts';
import { ROOT } from '../helpers.js';
import { IDLE } from './pilot.js';

// three.js decodes textures with these, and only the triangles matter here.
vi.stubGlobal('self', globalThis);
vi.stubGlobal('createImageBitmap', async () => ({}));
afterAll(() => vi.unstubAllGlobals());

const WAYS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** Feels its way to a point by short walks, without jumping. */
function reaches(body, aim) {
  const gapOf = (at) => Math.hypot(...at.map((value, axis) => value - aim[axis]));
  const [open, seen] = [[body.at], new Set()];
  while (open.length && seen.size < 3000) {
    const from = open.sort((a, b) => gapOf(b) - gapOf(a)).pop();
    body.place(from);
    if (gapOf(from) < 0.7) return true;
    for (const [x, y] of WAYS) {
      body.place(from);
      for (let tick = 0; tick < 6; tick++) body.step({ ...IDLE, x, y, hurries: true }, []);
      const key = body.at.map((value) => Math.round(value * 2)).join();
      if (body.isSafe && !seen.has(key)) open.push(body.at);
      seen.add(key);
    }
  }
  return false;
}

test('the bunker can be walked from door to door, stairs and all, and its walls hold', async () => {
  const bundle = await loadRecipe(join(ROOT, 'examples/bunker/bunker.yaml'));
  const level = generate(bundle, { seed: 1 });
  const [{ content }] = await writeLevel('glb', bundle, level, { files: filesOf(bundle) });
  const body = new Explorer({ bundle, level, plan: planFor(bundle, level) }, (await Model.of(content)).solids());
  const doors = level.path
    .slice(1)
    .map((piece, step) => level.links.find(({ from, to }) => from === level.path[step] && to === piece).at);

  for (const [x, y] of WAYS) {
    body.place(level.start);
    for (let tick = 0; tick < 300; tick++) body.step({ ...IDLE, x, y, hurries: true }, []);
    expect(body.isSafe).toBe(true);
  }
  body.place(level.start);
  for (const aim of [...doors, level.goal]) expect(reaches(body, aim), `${aim}`).toBe(true);
  expect(Math.abs(body.at[2] - level.start[2])).toBeGreaterThan(3);
});
