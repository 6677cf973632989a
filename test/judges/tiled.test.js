import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bake } from '../../src/bake/index.ts';
import { composeTiles } from '../../src/compose/tiles/index.ts';
import { decodeImage } from '../../src/formats/png/decode.ts';
import { generate } from '../../src/index.ts';
import {
  bakeLdtk,
  bakeRoom,
  BUSY_ROOM,
  difference,
  filesOf,
  FLIP_X,
  layer,
  objects,
  ONE_ROOM,
  pictureOf,
  posed,
  POSES,
  sheet,
  tmj,
  write,
} from '../editors/drawings.js';
import { exampleOf, gridVania } from '../editors/projects.js';
import { describeData, describeJudge, scratch } from '../helpers.js';

/** Tiled blends in eight bits, and each faint layer can cost it one. */
const ROUNDING = 3;

/** Tiled widens its picture by the offsets of the layers. */
function withoutMargins(picture, { layers }) {
  const margin = (axis, way) => Math.max(0, ...layers.map(({ offset = [0, 0] }) => way * offset[axis]));
  const [left, top] = [margin(0, -1), margin(1, -1)];
  const [width, height] = [picture.width - left - margin(0, 1), picture.height - top - margin(1, 1)];
  const data = new Uint8Array(4 * width * height);
  for (let y = 0; y < height; y++) {
    const start = 4 * ((top + y) * picture.width + left);
    data.set(picture.data.subarray(start, start + 4 * width), 4 * y * width);
  }
  return { width, height, data };
}

describeJudge('tmxrasterizer', "Tiled's own renderer", (program) => {
  /** Tiled outlines objects that have no tile, so their layers are hidden. */
  function render(map, hide) {
    const picture = join(scratch(), 'tiled.png');
    const args = ['--no-smoothing', ...hide.flatMap((name) => ['--hide-layer', name]), map, picture];
    const { status, stderr } = spawnSync(program, args, {
      encoding: 'utf8',
      env: { ...process.env, QT_QPA_PLATFORM: 'offscreen' },
    });
    expect(status, stderr).toBe(0);
    return decodeImage(readFileSync(picture), picture);
  }

  /** `map` is what Tiled draws: by default the one that we write. */
  async function expectAlike(bundle, level, { files, format = 'tmx', hide = [], map } = {}) {
    map ??= join(scratch(filesOf(await write(format, bundle, level, files))), `room.${format}`);
    const ours = await pictureOf(bundle, level, files);
    expect(ours.data.some(Boolean)).toBe(true);
    expect(difference(withoutMargins(render(map, hide), composeTiles(bundle, level)), ours)).toBeLessThanOrEqual(
      ROUNDING,
    );
  }

  describeData('copyleft-tiled-examples', 'given its own examples', (folder) => {
    const files = { read: async (path) => readFileSync(join(folder, path)) };
    test.each(['desert', 'sewers', 'isometric_grass_and_water', 'perspective_walls'])(
      'draws %s as we read it',
      async (name) => {
        const recipe = JSON.stringify({
          format: 1,
          pieces: [{ id: 'room', from: `${name}.tmx`, boundary: 'map' }],
          layout: ONE_ROOM,
        });
        const read = async (path) => (path === 'level.yaml' ? Buffer.from(recipe) : files.read(path));
        const bundle = await bake('level.yaml', { read, glob: async () => [] });
        await expectAlike(bundle, posed(bundle, POSES[0]), { files, map: join(folder, `${name}.tmx`) });
      },
    );
  });

  test.each(POSES)('draws a busy room as we do at %j', async (pose) => {
    const bundle = await bakeRoom(BUSY_ROOM);
    await expectAlike(bundle, posed(bundle, pose));
  });

  test('reads the JSON map too', async () => {
    const bundle = await bakeRoom(BUSY_ROOM);
    await expectAlike(bundle, posed(bundle, POSES[5]), { format: 'tmj' });
  });

  test('draws scattered LDtk tiles as we do', async () => {
    const tiles = Array.from({ length: 14 }, (_, i) => ({
      px: [(i * 5) % 13, (i * 3) % 7],
      src: [4 * (i % 4), 4 * (i >> 2)],
      f: i % 4,
      a: i % 5 ? 1 : 0.5,
    }));
    const bundle = await bakeLdtk([{ grid: ['0000', '0000', '0000'], tiles }]);
    await expectAlike(bundle, posed(bundle, POSES[7]));
  });

  test.each([POSES[0], POSES[1]])('draws an isometric room as we do at %j', async (pose) => {
    const tilesets = [sheet('iso', 1, [8, 4]), sheet('tall', 17, [4, 8])];
    const layers = [layer('Floor', ['1234', '5678', '9123']), layer('Tall', [[0, 0, 0, 0], [0, 18, 19 + FLIP_X, 0], [0, 20, 0, 0]]), objects('Things', [{ at: [3, 2], size: [1, 2], gid: 21 }])]; // prettier-ignore
    const bundle = await bakeRoom(tmj(layers, { orientation: 'isometric', tilewidth: 8, tilesets }));
    await expectAlike(bundle, posed(bundle, pose));
  });

  test.each(['crypt', 'keep'])('draws the %s as we do, actors and all', async (name) => {
    const { bundle, files } = await exampleOf(name);
    await expectAlike(bundle, generate(bundle, { seed: 1 }), { files, hide: ['Marks'] });
  });

  describeData('ldtk-samples', 'given GridVania', (folder) => {
    test('draws a new world of its rooms as we do', async () => {
      const { bundle, files } = await gridVania(folder, 10);
      await expectAlike(bundle, generate(bundle, { seed: 1 }), { files, hide: ['Entities', 'Actors'] });
    });
  });
});
