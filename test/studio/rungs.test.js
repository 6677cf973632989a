import { expect, test } from 'vitest';
import { generate } from '../../src/index.ts';
import { sceneOf } from '../../studio/map/scene.ts';
import { bareLadders } from '../../studio/play/rungs.ts';
import { bakeRecipe } from '../helpers.js';

const TILES = {
  firstgid: 1,
  name: 'set',
  image: 'set.png',
  imagewidth: 8,
  imageheight: 8,
  tilewidth: 8,
  tileheight: 8,
};
const tilesOf = (name, cells) => ({ type: 'tilelayer', name, width: 3, height: 4, data: [...cells].map(Number) });
const marker = { id: 1, x: 8, y: 8, width: 8, height: 16 };

test.each([
  ['a marker', { type: 'objectgroup', name: 'ladders', objects: [marker] }, ['M1.2 1', 'M1.2 2']],
  ['tiles', tilesOf('ladders', '000010010000'), []],
])('Play draws rungs only where the art has none: a ladder of %s', async (_, layer, rungs) => {
  const layers = [tilesOf('walls', '111101101111'), layer];
  const size = { width: 3, height: 4, tilewidth: 8, tileheight: 8 };
  const map = {
    type: 'map',
    orientation: 'orthogonal',
    ...size,
    tilesets: [{ ...TILES, tilecount: 1, columns: 1 }],
    layers,
  };
  const layout = { kind: 'route', sections: [{ id: 'a', pieces: 1 }] };
  const bundle = await bakeRecipe(
    { view: 'side', pieces: [{ from: 'room.tmj' }], layout },
    { 'room.tmj': JSON.stringify(map) },
  );
  const marks = bareLadders(sceneOf(bundle, generate(bundle, { seed: 1 })));
  expect(marks.flatMap(({ figure }) => figure[0].path.match(/M[\d.]+ \d/g))).toEqual(rungs);
});
