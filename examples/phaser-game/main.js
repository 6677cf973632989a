import { doorCells } from 'levelwright';
import Phaser from 'phaser';
import { Art } from './art.js';
import { Crawl, FULL_HEALTH } from './crawl.js';
import * as imported from './level.yaml?bundle';

// prettier-ignore
const STEPS = {
  ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowUp: [0, -1],
  KeyD: [1, 0], KeyS: [0, 1], KeyA: [-1, 0], KeyW: [0, -1], Space: [0, 0],
};

const seed = new URLSearchParams(location.search).get('seed') ?? Math.random().toString(36).slice(2, 7);
let recipe = imported;

const status = document.querySelector('#status');

function levelOf(floor) {
  try {
    return recipe.generator.generate(recipe.default, { seed: `${seed}/${floor}` });
  } catch (error) {
    status.textContent = error.message;
    throw error;
  }
}

class Floor extends Phaser.Scene {
  init({ floor = 1, gold = 0 }) {
    Object.assign(this, { floor, gold });
  }

  preload() {
    for (const [path, address] of Object.entries(recipe.art)) this.load.image(path, address);
  }

  create() {
    const level = levelOf(this.floor);
    const art = (this.art = new Art(this, recipe.default, level));
    this.crawl = new Crawl(recipe.default, level);
    art.sprite('goal', level.goal);
    this.gates = level.links.map((link) =>
      link.lock
        ? doorCells(link).map(([x, y]) => art.sprite('lock', [x + 0.5, y + 0.5]).setAngle(link.facing[0] * 90))
        : [],
    );
    this.sprites = new Map(this.crawl.actors.map((actor) => [actor, art.sprite(actor.actor, actor.at)]));
    this.hero = art.sprite('start', this.crawl.hero);
    this.cameras.main.setZoom(3).startFollow(this.hero, true);
    this.input.keyboard.on('keydown', ({ code }) => STEPS[code] && this.play(STEPS[code]));
    this.show();
  }

  play(step) {
    const { crawl, floor, gold } = this;
    if (crawl.won || crawl.health <= 0) return;
    const before = crawl.health;
    crawl.step(step);
    if (step[0]) this.hero.flipX = step[0] < 0;
    if (crawl.health < before) this.cameras.main.flash(150, 120, 0, 0);
    this.show();
    if (crawl.won) this.scene.restart({ floor: floor + 1, gold: gold + crawl.gold });
    else if (crawl.health <= 0) this.scene.restart({ floor, gold });
  }

  show() {
    const { actors, hero, grid, health, gold } = this.crawl;
    const slide = (targets, at) =>
      this.tweens.add({ targets, x: at[0] * this.art.cell, y: at[1] * this.art.cell, duration: 90 });
    slide(this.hero, hero);
    for (const actor of actors) if (actor.health) slide(this.sprites.get(actor), actor.at);
    for (const [actor, sprite] of this.sprites) sprite.setVisible(!actor.gone);
    this.gates.forEach((bars, link) => bars.forEach((bar) => bar.setVisible(grid.doors[link].state === 'locked')));
    const hearts = '♥'.repeat(Math.max(0, health)).padEnd(FULL_HEALTH, '♡');
    status.textContent = `Floor ${this.floor} · ${hearts} · ${this.gold + gold} gold · seed ${seed}`;
  }
}

// Global, so that the browser's console can reach it.
const game = (globalThis.game = new Phaser.Game({
  scene: Floor,
  pixelArt: true,
  backgroundColor: '#1a1726',
  scale: { mode: Phaser.Scale.RESIZE },
  audio: { noAudio: true },
}));

import.meta.hot?.accept('./level.yaml?bundle', (next) => {
  if (!next) return;
  const [scene] = game.scene.scenes;
  scene.events.once('shutdown', () => Object.keys(next.art).forEach((path) => game.textures.remove(path)));
  recipe = next;
  scene.scene.restart({ floor: scene.floor, gold: scene.gold });
});
