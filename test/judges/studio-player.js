// Plays the studio's game in a page, frame by frame.
import { onTestFinished } from 'vitest';
import { press } from './studio.js';

/** Starts a game, and takes over the page's frames. `hold(codes, seconds)` in the page then plays one frame. */
export async function play(page) {
  await page.evaluate(() => {
    const real = (window.realFrame = window.requestAnimationFrame.bind(window));
    let [waiting, now] = [[], 0];
    // A game's frames are told from all others by its display being there.
    window.requestAnimationFrame = (call) => (document.querySelector('.hud') ? -waiting.push(call) : real(call));
    window.endGame = () => (window.requestAnimationFrame = real);
    const send = (type, codes) =>
      codes.forEach((code) => document.body.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true })));
    window.hold = async (codes, seconds = 0.1, frames = 1) => {
      send('keydown', codes);
      for (let frame = 0; frame < frames; frame++) {
        now += 1000 * seconds;
        for (const call of waiting.splice(0)) call(now);
      }
      send('keyup', codes);
      await new Promise((resume) => setTimeout(resume));
      return [...document.querySelectorAll('.hud dt')]
        .find((term) => term.textContent === 'at')
        ?.nextSibling.textContent.split(', ')
        .map(Number);
    };
  });
  onTestFinished(async () => {
    await page.keyboard.press('Escape');
    await page.evaluate(() => window.endGame());
  });
  await press(page, 'p');
  await page.locator('.hud').waitFor();
  await hold(page, []);
}

export const hold = (page, ...given) => page.evaluate((words) => window.hold(...words), given);

/** Steers by the position on show. `heading` is the way that the camera looks. */
export const walkAlong = (page, points, { pace = 14, heading = 0 } = {}) =>
  page.evaluate(
    async ([points, pace, heading]) => {
      let at = await window.hold([]);
      for (const point of points) {
        for (let tries = 0; !document.querySelector('.ending'); tries++) {
          const [east, south] = [point[0] - at[0], point[1] - at[1]];
          const gaps = [
            east * Math.cos(heading) + south * Math.sin(heading),
            south * Math.cos(heading) - east * Math.sin(heading),
          ];
          if (Math.hypot(...gaps) < 0.3) break;
          if (tries > 80) return at;
          const most = Math.max(...gaps.map(Math.abs));
          const codes = gaps.flatMap((gap, axis) =>
            Math.abs(gap) < most / 2.4
              ? []
              : [
                  ['KeyA', 'KeyD'],
                  ['KeyW', 'KeyS'],
                ][axis][Number(gap > 0)],
          );
          at = await window.hold([...codes, 'ShiftLeft'], Math.min(0.1, Math.hypot(...gaps) / pace));
        }
      }
      return at;
    },
    [points, pace, heading],
  );
