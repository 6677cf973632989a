import { join } from 'node:path';
import { expect, test } from 'vitest';
import { composeCollision, generate } from '../../src/index.ts';
import { write } from '../editors/drawings.js';
import { exampleOf } from '../editors/projects.js';
import { describeJudge, ROOT } from '../helpers.js';
import { openPage } from './browser.js';

/** Runs in the page. Says for each cell whether a small body in its middle touches the map's walls. */
function collisionsIn(data) {
  const { Phaser } = globalThis;
  return new Promise((resolve) => {
    function create() {
      this.cache.tilemap.add('level', { format: Phaser.Tilemaps.Formats.TILED_JSON, data });
      const map = this.make.tilemap({ key: 'level' });
      const walls = map.createLayer('Collision', map.addTilesetImage('Cells', '__WHITE'));
      walls.setCollisionByProperty({ collides: true });
      const probe = this.physics.add.existing(this.add.zone(0, 0, 2, 2));
      const touches = (_, cell) => {
        probe.body.reset(
          ((cell % map.width) + 0.5) * map.tileWidth,
          (Math.floor(cell / map.width) + 0.5) * map.tileHeight,
        );
        return this.physics.overlap(probe, walls, undefined, (body, tile) => tile.collides);
      };
      const pieces = map.getObjectLayer('Pieces').objects.length;
      resolve({ cells: Array.from({ length: map.width * map.height }, touches), alpha: walls.alpha, pieces });
    }
    new Phaser.Game({
      type: Phaser.CANVAS,
      audio: { noAudio: true },
      physics: { default: 'arcade' },
      scene: { create },
    });
  });
}

describeJudge('chromium', 'Phaser', (program) => {
  test('collides with the walls of a written map, and with nothing else', async () => {
    const { bundle, files } = await exampleOf('crypt');
    const level = generate(bundle, { seed: 1 });
    const [{ content }] = await write('tmj', bundle, level, files);
    const page = await openPage(program);
    await page.addScriptTag({ path: join(ROOT, 'node_modules/phaser/dist/phaser.min.js') });
    const cells = Array.from(composeCollision(bundle, level).cells, (code) =>
      '# %'.includes(String.fromCharCode(code)),
    );
    expect(await page.evaluate(collisionsIn, JSON.parse(content))).toEqual({
      cells,
      alpha: 0,
      pieces: level.pieces.length,
    });
  });
});
