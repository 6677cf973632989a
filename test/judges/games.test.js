// Builds each game as it would ship, and plays it with the keyboard. SHOTS=folder keeps a picture of each.
import { join } from 'node:path';
import { decode } from 'fast-png';
import { build, preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { describeJudge, ROOT, scratch } from '../helpers.js';
import { openPage } from './browser.js';

/** Drawing without a graphics card is slow, so the test says when a frame passes, and which frames are painted. */
function holdFrames() {
  let [waiting, now, paints] = [[], performance.now() | 0, false];
  globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const name of ['drawElements', 'drawArrays', 'clear']) {
      const real = prototype[name];
      prototype[name] = function (...args) {
        if (paints) real.apply(this, args);
      };
    }
  }
  globalThis.frame = (painted = false) => {
    [now, paints] = [now + 80, painted];
    for (const callback of waiting.splice(0)) callback(now);
  };
}

async function start(program, name, isReady) {
  const config = { root: join(ROOT, 'examples', name), logLevel: 'error', build: { outDir: scratch(), minify: false } };
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());
  const page = await openPage(program, { width: 900, height: 560 });
  await page.addInitScript(holdFrames);
  await page.goto(`${server.resolvedUrls.local[0]}?seed=test`);
  await page.waitForFunction(isReady, undefined, { polling: 100 });
  return page;
}

async function coloursOn(page, name) {
  await page.evaluate(() => globalThis.frame(true));
  const path = process.env.SHOTS && join(process.env.SHOTS, `${name}.png`);
  const { data, channels } = decode(await page.screenshot({ path }));
  const colours = new Set();
  // The top and bottom rows hold text.
  const [from, to] = [0.2, 0.8].map((share) => Math.floor((share * data.length) / channels) * channels);
  for (let i = from; i < to; i += channels) colours.add((data[i] << 16) | (data[i + 1] << 8) | data[i + 2]);
  return colours.size;
}

/** In the page: the key that strikes a monster, or else leads to the key or the stairs. */
function nextKeyInCrypt() {
  const { crawl } = globalThis.game.scene.scenes[0];
  const { grid, hero, level, won, inventory } = crawl;
  if (won) return undefined;
  const keys = ['ArrowRight', 'ArrowDown', 'ArrowLeft', 'ArrowUp'];
  const cellOf = ([x, y]) => Math.floor(y) * grid.width + Math.floor(x);
  const unlockable = grid.doors.filter(({ lock }) => inventory.count(lock)).flatMap(({ steps }) => steps.map(String));
  const stepsFrom = (cell) =>
    [1, grid.width, -1, -grid.width]
      .map((offset, side) => ({
        cell: cell + offset,
        key: keys[side],
        open: grid.cells[cell] & (1 << side) || unlockable.includes(`${cell},${side}`),
      }))
      .filter(({ cell, open }) => open && grid.cells[cell] & 16);
  const strike = stepsFrom(cellOf(hero)).find(({ cell }) => crawl.monsters.some(({ at }) => cellOf(at) === cell));
  if (strike) return strike.key;
  const firstKeys = new Map([[cellOf(hero), undefined]]);
  for (const [from, first] of firstKeys)
    for (const { cell, key } of stepsFrom(from)) if (!firstKeys.has(cell)) firstKeys.set(cell, first ?? key);
  return firstKeys.get(cellOf(level.goal)) ?? firstKeys.get(cellOf(crawl.actors.find(({ opens }) => opens).at));
}

/** In the page: the keys, one a frame, that lead door by door to the key, or once that is taken to the goal. */
function nextKeysInBunker() {
  const { bunker, feet, culling } = globalThis.game.raid;
  const { links, actors, path, goal } = bunker.level;
  const key = actors.find(({ id, opens }) => opens && bunker.actors.has(id));
  const here = [...bunker.pieces.keys()].find((piece) => culling.depthOf(piece) === 0);
  const doorsTo = new Map([[here, []]]);
  for (const [piece, doors] of doorsTo) {
    for (const { from, to, at } of links.filter((link) => !bunker.gates.includes(link))) {
      const other = from === piece ? to : to === piece ? from : piece;
      if (!doorsTo.has(other)) doorsTo.set(other, [...doors, at]);
    }
  }
  const moves = { ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowUp: [0, -1] };
  let reached = { at: feet, keys: [] };
  for (const target of [...doorsTo.get(key?.in ?? path.at(-1)), key?.at ?? goal].map((at) => bunker.toScene(at))) {
    const [open, seen] = [[reached], new Set()];
    while ((reached = open.pop()).at.distanceTo(target) > 0.7) {
      for (const [name, [x, z]] of Object.entries(moves)) {
        const at = bunker.walk(reached.at, feet.clone().set(x * 0.48, 0, z * 0.48));
        const place = at
          .toArray()
          .map((value) => Math.round(value * 4))
          .join();
        if (!seen.has(place)) open.push({ at, keys: [...reached.keys, name] });
        seen.add(place);
      }
      open.sort((a, b) => b.at.distanceTo(target) - a.at.distanceTo(target));
    }
  }
  return reached.keys;
}

/** In the page: lets frames pass, and says what they showed. */
function watchBunker(frames) {
  const { raid } = globalThis.game;
  for (let i = 0; i < frames; i++) globalThis.frame();
  const shown = raid.bunker.pieces.flatMap(({ node }, index) => (node.visible ? [index] : []));
  const { respawned, destroyed, won, bunker, culling } = raid;
  return { shown, awake: culling.awake().pieces, all: bunker.pieces.length, respawned, destroyed, won };
}

describeJudge('chromium', 'the games', (program) => {
  test('Phaser: the hero fetches the key, takes the stairs and comes to another floor', async () => {
    const page = await start(program, 'phaser-game', () => {
      globalThis.frame();
      return globalThis.game?.scene.scenes[0]?.hero;
    });
    const state = () =>
      page.evaluate(() => {
        const { won, grid, level, monsters } = globalThis.game.scene.scenes[0].crawl;
        const locked = grid.doors.filter(({ state }) => state === 'locked').length;
        return { won, locked, monsters: monsters.length, fingerprint: level.fingerprint };
      });
    const first = await state();
    // A glow of 80 pixels is centred on its cell of 16.
    const glowShift = await page.evaluate(() => {
      const { tilemap } = globalThis.game.scene.scenes[0].children.list.find((child) => child.tilemap);
      const { x, y } = tilemap.tilesets.find(({ tileWidth }) => tileWidth === 80).tileOffset;
      return [x, y];
    });
    expect(glowShift).toEqual([32, 32]);
    for (let step = 0; step < 1500; step++) {
      const key = await page.evaluate(nextKeyInCrypt);
      if (!key) break;
      await page.keyboard.press(key);
      if (step !== 40) continue;
      // Phaser's tweens go by the clock.
      await page.waitForFunction(
        () => (globalThis.frame(), !globalThis.game.scene.scenes[0].tweens.getTweens().length),
        undefined,
        { polling: 50 },
      );
      expect(await coloursOn(page, 'phaser-game')).toBeGreaterThan(40);
    }
    const last = await state();
    expect([first.locked, last.locked, last.won]).toEqual([1, 0, true]);
    expect(last.monsters).toBeLessThan(first.monsters);
    await page.evaluate(() => [1, 2, 3].forEach(() => globalThis.frame()));
    expect(await page.textContent('#status')).toContain('Floor 2');
    expect((await state()).fingerprint).not.toBe(first.fingerprint);
  });

  test('three.js: the player fetches the key and reaches the pad, while modules sleep and robots respawn', async () => {
    const page = await start(program, 'three-game', () => (globalThis.frame(), globalThis.game?.raid));
    const sights = [await page.evaluate(watchBunker, 1)];
    await page.keyboard.down('Space');
    for (const aim of ['key', 'goal']) {
      const runs = (await page.evaluate(nextKeysInBunker)).join(' ').match(/(\w+)( \1)*/g);
      for (const [index, keys] of runs.map((run) => run.split(' ')).entries()) {
        if (sights.at(-1).won) break;
        await page.keyboard.down(keys[0]);
        sights.push(await page.evaluate(watchBunker, keys.length));
        await page.keyboard.up(keys[0]);
        if (aim === 'key' && index === runs.length >> 1)
          expect(await coloursOn(page, 'three-game')).toBeGreaterThan(500);
      }
    }
    const [first, last] = [sights[0], sights.at(-1)];
    expect(last.won).toBe(true);
    expect(last.respawned).toBeGreaterThan(first.respawned);
    expect(last.destroyed).toBeGreaterThan(0);
    expect(last.shown).not.toContain(first.shown[0]);
    for (const { shown, awake, all } of sights) {
      expect(awake).toEqual(expect.arrayContaining(shown));
      expect(shown.length).toBeLessThan(all);
    }
    await page.waitForFunction(() => (globalThis.frame(), document.body.textContent.includes('Bunker 2')), undefined, {
      polling: 100,
    });
  });
});
