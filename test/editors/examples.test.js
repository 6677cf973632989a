import { describe, expect, test } from 'vitest';
import { composeTiles } from '../../src/compose/tiles/index.ts';
import { composeCollision, generate, verify } from '../../src/index.ts';
import { seeds } from '../helpers.js';
import { exampleOf } from './projects.js';

describe.each(['crypt', 'keep'])('the %s', (name) => {
  test('is sound, and its art shows a wall or prop exactly where a cell is solid', async () => {
    const { bundle } = await exampleOf(name);
    for (const seed of seeds(10)) {
      const level = generate(bundle, { seed });
      expect(verify(bundle, level)).toEqual([]);
      const { layers } = composeTiles(bundle, level);
      const [floor, walls, props] = ['Floor', 'Walls', 'Props'].map(
        (wanted) => layers.find((layer) => layer.name === wanted).gids,
      );
      const shown = Array.from(walls, (gid, cell) => (gid || props[cell] ? '#' : floor[cell] ? '.' : ' ')).join('');
      expect(shown).toBe(String.fromCharCode(...composeCollision(bundle, level).cells).replace(/[+^]/g, '.'));
    }
  });

  test('has a picture for each actor', async () => {
    const { bundle } = await exampleOf(name);
    const classes = bundle.tilesets.flatMap(({ tiles }) => tiles.map((tile) => tile.class));
    expect(classes).toEqual(expect.arrayContaining(generate(bundle, { seed: 1 }).actors.map(({ actor }) => actor)));
  });
});

test("the catacombs' carved walls have a face over floor, and a rim just where their top ends", async () => {
  const { bundle } = await exampleOf('catacombs');
  for (const seed of seeds(5)) {
    const level = generate(bundle, { seed });
    expect(verify(bundle, level)).toEqual([]);
    expect(level.pieces.filter(({ map }) => map)).toHaveLength(12);
    const { layers, tilesets, width, height } = composeTiles(bundle, level);
    const [floor, walls] = ['Floor', 'Walls'].map((wanted) => layers.find(({ name }) => name === wanted).gids);
    const { firstGid, tileset } = tilesets.find((each) => each.tileset.wangSets);
    const tops = new Map(tileset.wangSets[0].tiles.map(({ tile, colors }) => [firstGid + tile, colors]));
    const isWall = (x, y) => x < 0 || y < 0 || x >= width || y >= height || !floor[y * width + x];
    const isTop = (x, y) => isWall(x, y) && (isWall(x, y + 1) || !isWall(x, y - 1));
    const wrong = [...walls.keys()].filter((cell) => {
      const [x, y] = [cell % width, Math.floor(cell / width)];
      const sides = [isTop(x, y - 1), isTop(x + 1, y), isTop(x, y + 1), isTop(x - 1, y)];
      if (!isTop(x, y)) return tops.has(walls[cell]) || !walls[cell] === isWall(x, y);
      return sides.some((goesOn, side) => goesOn !== Boolean(tops.get(walls[cell])?.[2 * side]));
    });
    expect(wrong).toEqual([]);
  }
});

test('the keep has 20 rooms, two loops, a secret and a lock', async () => {
  const { pieces, links } = generate((await exampleOf('keep')).bundle, { seed: 1 });
  const count = (key) => links.filter((link) => link[key]).length;
  expect([pieces.length, links.length - pieces.length + 1, count('secret'), count('lock')]).toEqual([20, 2, 1, 1]);
});
