import { expect, test } from 'vitest';
import { composeCollision, generate } from '../../src/index.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';

const tile = (id, map, more) => ({ id, map, turn: true, edges: { from: 'cells' }, ...more });
const bakeCaves = (pieces, layout) =>
  bakeRecipe({ pieces, layout: { kind: 'tiles', grid: 5, size: 8, border: 'solid', connect: 'open', ...layout } });

const TWO_BENDS = tile('two-bends', ['##.##', '##..#', '..#..', '#..##', '##.##'], { weight: 8 });
const BLIND = tile('blind', ['##.##', '##..#', '..#..', '#..##', '##.##'], { weight: 3 });
const PLAIN = [
  tile('rock', Array(5).fill('#####')),
  tile('bend', ['##.##', '##.##', '##...', '#####', '#####']),
  tile('tunnel', Array(5).fill('##.##')),
  tile('fork', ['##.##', '##.##', '.....', '#####', '#####']),
];

function regionsOf({ width, cells }) {
  const open = new Set([...cells.keys()].filter((cell) => cells[cell] === '.'.charCodeAt(0)));
  let regions = 0;
  for (const first of open) {
    regions++;
    const queue = [first];
    for (const cell of queue)
      queue.push(...[1, -1, width, -width].map((step) => cell + step).filter(open.delete, open));
  }
  return regions;
}

test.each([
  ['two bends that do not meet', [TWO_BENDS]],
  ['two blind ends', [BLIND]],
  ['both, and a `min`', [{ ...TWO_BENDS, min: 6 }, BLIND]],
])('`connect: open` gives one cave though a tile has %s', async (_, parted) => {
  const bundle = await bakeCaves([...PLAIN, ...parted]);
  let used = 0;
  for (const seed of seeds(15)) {
    const level = generate(bundle, { seed });
    expect(regionsOf(composeCollision(bundle, level))).toBe(1);
    used += level.pieces.filter(({ piece }) => piece === parted[0].id).length;
  }
  expect(used).toBeGreaterThan(15);
});

test('gives no level where walls within the tiles must part the cave', async () => {
  const bundle = await bakeCaves([BLIND], { size: [1, 3], border: undefined, pins: [{ at: [0, 0], turn: 0 }] });
  const [{ kind, notes }] = await refusalOf(() => generate(bundle, { seed: 1, budget: 0.002, explain: false }));
  expect(kind).toBe('budget');
  expect(notes.at(-1).message).toContain('walls within tiles');
});

test.each([
  ['in its middle', ['##.##', '##.##', '##c##', '##.##', '##.##']],
  ['on its edge', ['##c##', '##.##', '##.##', '##.##', '##.##']],
])('`connect: open` leads round a tile with a drawn blocker %s', async (_, map) => {
  const bundle = await bakeRecipe({
    actors: { crate: { blocks: true } },
    pieces: [...PLAIN, tile('barred', map, { legend: { c: { actor: 'crate' } }, min: 2 })],
    layout: { kind: 'tiles', grid: 5, size: 6, border: 'solid', connect: 'open' },
  });
  for (const seed of seeds(8)) {
    const level = generate(bundle, { seed });
    const collision = composeCollision(bundle, level);
    for (const { at } of level.actors) collision.cells[Math.floor(at[1]) * collision.width + Math.floor(at[0])] = 0;
    expect(regionsOf(collision)).toBe(1);
  }
});
