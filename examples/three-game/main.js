import { Vector3 } from 'three';
import { loadBunker } from './bunker.js';
import * as imported from './level.yaml?bundle';
import { Raid } from './raid.js';
import { draw } from './view.js';

const seed = new URLSearchParams(location.search).get('seed') ?? Math.random().toString(36).slice(2, 7);
const status = document.querySelector('#status');
// Global, so that the browser's console can reach it.
const game = (globalThis.game = { recipe: imported, number: 1, raid: undefined });

const held = new Set();
addEventListener('keydown', ({ code }) => held.add(code));
addEventListener('keyup', ({ code }) => held.delete(code));
addEventListener('blur', () => held.clear());
const pressed = (...codes) => Number(codes.some((code) => held.has(code)));

async function enter(number) {
  Object.assign(game, { number, raid: undefined });
  const { default: bundle, generator, files } = game.recipe;
  try {
    const level = await generator.generateAsync(bundle, { seed: `${seed}/${number}` });
    game.raid = new Raid(bundle, level, await loadBunker(bundle, level, files));
  } catch (error) {
    status.textContent = error.message;
    throw error;
  }
}

function play(raid, seconds) {
  const east = pressed('ArrowRight', 'KeyD') - pressed('ArrowLeft', 'KeyA');
  const south = pressed('ArrowDown', 'KeyS') - pressed('ArrowUp', 'KeyW');
  const heading = new Vector3(east, 0, south);
  raid.update(seconds, heading, held.has('Space'));
  draw(raid, heading);
  status.textContent = [
    `Bunker ${game.number}`,
    `health ${Math.ceil(raid.health)}`,
    raid.bunker.gates.length ? 'gate locked' : 'gate open',
    `${raid.destroyed} robots down`,
    `${raid.culling.awake().pieces.length} of ${raid.bunker.pieces.length} modules awake`,
    `seed ${seed}`,
  ].join(' · ');
  if (raid.won || raid.health <= 0) enter(game.number + Number(raid.won));
}

let before = 0;
requestAnimationFrame(function frame(now) {
  if (game.raid) play(game.raid, Math.min(0.1, (now - before) / 1000));
  before = now;
  requestAnimationFrame(frame);
});
enter(1);

import.meta.hot?.accept('./level.yaml?bundle', (next) => {
  if (!next) return;
  game.recipe = next;
  enter(game.number);
});
