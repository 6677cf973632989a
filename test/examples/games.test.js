// The starters' rules, with recipes that their users might write. test/judges/games.test.js plays them in a browser.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Vector3 } from 'three';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { Crawl } from '../../examples/phaser-game/crawl.js';
import { loadBunker } from '../../examples/three-game/bunker.js';
import { Raid } from '../../examples/three-game/raid.js';
import { generate, navCentreOf } from '../../src/index.ts';
import { filesOf, loadRecipe } from '../../src/node/index.ts';
import { ROOT, scratch } from '../helpers.js';

// three.js decodes textures with these, and only the triangles matter here.
vi.stubGlobal('self', globalThis);
vi.stubGlobal('createImageBitmap', async () => ({}));
afterAll(() => vi.unstubAllGlobals());

async function edited(name, change) {
  const folder = scratch();
  cpSync(join(ROOT, 'examples', name), folder, { recursive: true });
  const path = join(folder, `${name}.yaml`);
  writeFileSync(path, change(readFileSync(path, 'utf8')));
  const bundle = await loadRecipe(path);
  return { bundle, level: generate(bundle, { seed: 1 }) };
}

test.each([
  [true, [2, 1, 1, 0]],
  [false, [2, 1, 0, 0]],
])('Phaser: with `usedUp: %s`, one key and then another leave %j doors locked', async (usedUp, expected) => {
  const locks = `kind: route\n  locks: { small: { count: 2, usedUp: ${usedUp} } }`;
  const { bundle, level } = await edited('crypt', (text) => text.replace('kind: route', locks));
  const crawl = new Crawl(bundle, level);
  const keys = (crawl.actors = crawl.actors.filter(({ opens }) => opens));
  const doors = crawl.grid.doors.filter(({ lock }) => lock);
  function lockedAfterTrying({ steps: [[cell, side]] }) {
    crawl.hero = navCentreOf(crawl.grid, cell);
    crawl.step(
      [
        [1, 0],
        [0, 1],
        [-1, 0],
        [0, -1],
      ][side],
    );
    return doors.filter(({ state }) => state === 'locked').length;
  }
  const counts = [lockedAfterTrying(doors[0])];
  crawl.enter(keys[0].at);
  counts.push(...doors.map(lockedAfterTrying));
  crawl.enter(keys.at(-1).at);
  expect([...counts, lockedAfterTrying(doors[1])]).toEqual(expected);
});

describe('three.js, with no robots, and two gates whose keys have no mesh and are used up', () => {
  async function start() {
    const { bundle, level } = await edited('bunker', (text) =>
      text
        .replaceAll(/^ +(robot:|key: \{ mesh|spawn:).*\n/gm, '')
        .replace(', spawn: { robot: 3 }', '')
        .replace(/^pacing:[^]*/m, '')
        .replace(/gate: \{ into.*/, 'gate: { count: 2, usedUp: true }'),
    );
    const bunker = await loadBunker(bundle, level, filesOf(bundle));
    return { level, bunker, raid: new Raid(bundle, level, bunker) };
  }

  test('shows each key, and spends it on one gate', async () => {
    const { level, bunker, raid } = await start();
    const keys = level.actors.filter(({ opens }) => opens);
    expect(keys.map(({ id }) => Boolean(bunker.actors.get(id).getObjectByProperty('isMesh', true)))).toEqual([
      true,
      true,
    ]);
    const locked = [keys[0], ...bunker.gates, keys[1], bunker.gates[1]].map(({ at }) => {
      raid.feet = bunker.toScene(at);
      raid.update(0.02, new Vector3(), false);
      return bunker.gates.length;
    });
    expect(locked).toEqual([2, 1, 1, 1, 0]);
  });

  test.each([60, 12])('climbs the stairs at %d frames a second', async (rate) => {
    const { level, bunker, raid } = await start();
    bunker.gates = [];
    const stairs = level.pieces.findIndex(({ area }) => area === 'shaft');
    const ends = level.links
      .filter(({ from, to }) => from === stairs || to === stairs)
      .map(({ at }) => bunker.toScene(at));
    const [foot, head] = ends.sort((a, b) => a.y - b.y);
    raid.feet = foot;
    const heading = head.clone().sub(foot).setY(0);
    for (let frame = 0; frame < 4 * rate && raid.feet.distanceTo(head) > 0.7; frame++)
      raid.update(1 / rate, heading, false);
    expect([head.y - foot.y > 3, raid.feet.distanceTo(head) <= 0.7]).toEqual([true, true]);
  });
});
