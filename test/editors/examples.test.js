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

test('the keep has 20 rooms, two loops, a secret and a lock', async () => {
  const { pieces, links } = generate((await exampleOf('keep')).bundle, { seed: 1 });
  const count = (key) => links.filter((link) => link[key]).length;
  expect([pieces.length, links.length - pieces.length + 1, count('secret'), count('lock')]).toEqual([20, 2, 1, 1]);
});
