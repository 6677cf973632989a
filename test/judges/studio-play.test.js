// Playing, 3D and large levels. A game's frames are given by the test, so nothing here depends on the machine's speed.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { generate, heightAt, planFor } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { describeJudge, scratch } from '../helpers.js';
import { wayTo } from '../studio/pilot.js';
import { hold, play, walkAlong } from './studio-player.js';
import { clickAt, codeOn, example, pictureOn, press, recipeFile, settled, useStudio } from './studio.js';

async function exampleLevel(name) {
  const bundle = await example(name);
  return { bundle, level: generate(bundle, { seed: 1 }) };
}

const drawnIn3d = (page) =>
  page.$eval('canvas[role=img]', ({ dataset }) => ({
    triangles: Number(dataset.triangles),
    calls: Number(dataset.calls),
  }));

describeJudge('chromium', 'the studio', (executablePath) => {
  const { open, openCopy, serve } = useStudio(executablePath, { width: 780, height: 420 });

  test('plays the keep to its goal, by way of the key', async () => {
    const [page, { bundle, level }] = await Promise.all([open('keep'), exampleLevel('keep')]);
    const key = level.actors.find(({ opens }) => opens).at;
    await play(page);
    expect(await page.innerText('.hud')).toMatch(/pieces awake\s+\d of \d\d/);
    await walkAlong(page, wayTo(bundle, level, level.start, key));
    expect(await page.locator('.hud .done').allInnerTexts()).toEqual(['Find the key to boss']);
    await walkAlong(page, wayTo(bundle, level, key, level.goal));
    expect(await page.innerText('.ending')).toContain('Goal reached');

    const code = await codeOn(page);
    await press(page, 'Space');
    expect([await codeOn(page), await page.locator('.ending').count()]).toEqual([code, 1]);
    await press(page, 'Enter');
    expect(await codeOn(page)).not.toBe(code);
  });

  test("goes down the donjon's stairs, and up again", async () => {
    const [page, { bundle, level }] = await Promise.all([open('donjon'), exampleLevel('donjon')]);
    await play(page);
    const above = await walkAlong(page, wayTo(bundle, level, level.start, level.portals[0].at));
    for (const [deed, floor, at] of [
      ['go through', 2, level.portals[0].level.start],
      ['go back', 1, above],
    ]) {
      expect(await page.innerText('.deed')).toContain(deed);
      await hold(page, ['KeyF']);
      await page.locator('.hud dd', { hasText: new RegExp(`^${floor} of 3$`) }).waitFor();
      await hold(page, []);
      const [x, y] = await hold(page, []);
      expect(Math.hypot(x - at[0], y - at[1])).toBeLessThan(0.5);
    }
  });

  test('stops by its button and by Esc while the level fails', async () => {
    const { page, path } = await openCopy('crypt');
    const [sound, button] = [readFileSync(path, 'utf8'), page.locator('.top .primary')];
    for (const stop of [() => button.click(), () => page.keyboard.press('Escape')]) {
      writeFileSync(path, sound);
      await button.click();
      await page.locator('.hud').waitFor();
      writeFileSync(path, sound.replace('kind: route', 'kind: route\n  bounds: 12'));
      await page.locator('.hud').waitFor({ state: 'detached' });
      await stop();
      await page.locator('.top .primary:disabled', { hasText: 'Play' }).waitFor();
    }
  });

  test('runs and jumps in the cave', async () => {
    const [page, { bundle, level }] = await Promise.all([open('cave-trek'), exampleLevel('cave-trek')]);
    await play(page);
    const standing = await hold(page, [], 0.1, 3);
    const top = await hold(page, ['Space'], 0.1, 4);
    expect(standing[1] - top[1]).toBeCloseTo(planFor(bundle, level).player.jump.up, 0);
    expect(await hold(page, [], 0.1, 10)).toEqual(standing);
    const toDoor = Math.sign(level.links.find(({ from }) => from === level.path[0]).at[0] - standing[0]);
    const [x] = await hold(page, [toDoor > 0 ? 'ArrowRight' : 'ArrowLeft'], 0.1, 6);
    expect((x - standing[0]) * toDoor).toBeGreaterThan(3);
  });

  test('orbits the bunker, picks a module, and walks it with only what is near drawn', async () => {
    const [page, { level }] = await Promise.all([open('bunker', '&view=space'), exampleLevel('bunker')]);
    const [whole, marks] = [await drawnIn3d(page), await pictureOn(page)];
    await page.mouse.move(200, 200);
    await page.mouse.down();
    await page.mouse.move(230, 210);
    await page.mouse.up();
    await settled(page);
    expect(await pictureOn(page)).not.toBe(marks);
    for (let x = 200; x < 400 && !(await page.locator('.inspector', { hasText: 'modules.glb' }).count()); x += 12)
      await page.mouse.click(x, 215);
    expect(await page.locator('.inspector').allInnerTexts()).toEqual([expect.stringContaining('modules.glb')]);

    await play(page);
    const door = level.links.find(({ from }) => from === level.path[0]);
    const heading = Math.atan2(door.at[0] - level.start[0], level.start[1] - door.at[1]);
    const [before, beyond] = [-1, 1.5].map((by) => door.at.map((value, axis) => value + by * door.facing[axis]));
    const at = await walkAlong(page, [before, beyond], { pace: 10, heading });
    at.forEach((value, axis) => expect(Math.abs(value - beyond[axis])).toBeLessThan(0.35));
    expect((await drawnIn3d(page)).triangles).toBeLessThan(whole.triangles / 2);
  });

  test('climbs through a hatch, and draws the upper room only from there', async () => {
    const room = (id, z, facing) => ({
      id,
      boxes: [
        [
          [-4, -4, 0],
          [4, 4, 4],
        ],
      ],
      doors: [{ at: [0, -3, z], facing, width: 2 }],
    });
    const pieces = [room('cellar', 4, 'up'), room('loft', 0, 'down')];
    const path = recipeFile({
      pieces,
      layout: { kind: 'route', sections: pieces.map(({ id }) => ({ id, use: id, pieces: 1 })) },
    });
    const [
      page,
      {
        start,
        goal,
        links: [{ at }],
      },
    ] = [await serve(path), generate(await loadRecipe(path), { seed: 1 })];
    await play(page);
    const heading = Math.atan2(at[0] - start[0], start[1] - at[1]);
    await walkAlong(page, [at], { pace: 10, heading });
    const below = await drawnIn3d(page);
    expect((await hold(page, ['Space'], 0.1, 20))[2]).toBeGreaterThan(4);
    expect((await drawnIn3d(page)).triangles).toBeGreaterThan(below.triangles);
    await hold(page, ['Space', 'KeyS'], 0.1, 3);
    await walkAlong(page, [goal], { pace: 10, heading });
    await hold(page, [], 0.1, 5);
    expect(await page.innerText('.ending')).toContain('Goal reached');
  });

  test('draws a planet in few calls, and crosses it with objectives and the director live', async () => {
    const [page, { level }] = await Promise.all([open('planet', '&view=space'), exampleLevel('planet')]);
    const things = level.scatter.reduce((total, { points }) => total + points.length / 5, level.pieces.length);
    expect((await drawnIn3d(page)).calls).toBeLessThan(things / 10);
    await play(page);
    const [x, y, z] = await hold(page, ['KeyW', 'ShiftLeft', 'KeyG'], 0.1, 4);
    expect(Math.hypot(x - level.start[0], y - level.start[1])).toBeGreaterThan(3);
    expect(z).toBeCloseTo(heightAt(level, x, y), 0);
    const hud = await page.innerText('.hud');
    for (const { id, title = id } of level.objectives) expect(hud).toContain(title);
    expect(hud).toMatch(/time\s+0:0[34] of 40:00[^]*director\s+\w+, pressure/);
    expect(hud).toContain('Use the console');
  });

  test('shows 5,000 pieces, drawing only those in sight, and any of them can be clicked', async () => {
    const map = ['###+###', '#.....#', '#.....#', '+.....+', '#.....#', '#.....#', '###+###'].join('\n');
    const layout = { kind: 'route', sections: [{ id: 'maze', pieces: 5000, spawn: { rat: 2000 } }] };
    const recipe = join(
      scratch({
        'level.yaml': JSON.stringify({ format: 1, pieces: [{ id: 'cell', map }], actors: { rat: {} }, layout }),
      }),
      'level.yaml',
    );
    const [page, level] = [await serve(recipe), generate(await loadRecipe(recipe), { seed: 1 })];
    expect(await page.innerText('#facts')).toContain('5,000 pieces');

    await press(page, ...new Array(12).fill('+'));
    await page.evaluate(() => {
      const { fill } = CanvasRenderingContext2D.prototype;
      window.fills = 0;
      CanvasRenderingContext2D.prototype.fill = function (...words) {
        window.fills++;
        fill.apply(this, words);
      };
    });
    await press(page, ',');
    expect(await page.innerText('.inspector')).toContain('5000 of 5000');
    expect(await page.evaluate(() => window.fills)).toSatisfy((fills) => fills > 0 && fills < 2500);
    await clickAt(
      page,
      level.pieces[level.path[4998]].at.map((value) => value + 0.1),
    );
    await settled(page);
    expect(await page.innerText('.inspector')).toMatch(/4999 of 5000|rat/);
  });
});
