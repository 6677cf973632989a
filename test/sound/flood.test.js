import { describe, expect, test } from 'vitest';
import { generate } from '../../src/index.ts';
import { bakeRecipe } from '../helpers.js';
import { faultsIn } from './flood.js';
import { written } from './written.js';

const ROOMS = ['#########', '#...##..#', '#...++..#', '#...##..#', '#########'];
const LINK = { from: 0, to: 1, at: [5, 2.5, 0], facing: [1, 0, 0], width: 1 };
const keyAt = (x, y) => ({ id: 'key', actor: 'key', at: [x + 0.5, y + 0.5, 0], opens: 'gold' });
const withRow = (y, row) => ROOMS.with(y, row);

function codesOf({ rows = ROOMS, recipe, ...changes }) {
  const level = {
    view: 'top',
    size: [9, 5, 0],
    pieces: [{ piece: 'a' }, { piece: 'b' }],
    path: [0, 1],
    links: [LINK],
    actors: [],
    start: [1.5, 1.5, 0],
    goal: [7.5, 3.5, 0],
    ...changes,
  };
  return faultsIn({ json: JSON.stringify(level), txt: rows.join('\n') }, recipe).map((line) => line.split(':')[0]);
}

describe('the flood fill', () => {
  const links = [{ ...LINK, lock: 'gold' }];
  const crate = { id: 'crate', actor: 'crate', at: [3.5, 2.5, 0], source: 'drawn' };

  test('accepts sound levels', () => {
    expect(codesOf({ links, actors: [keyAt(1, 3), crate] })).toEqual([]);
    expect(codesOf({ rows: withRow(0, '##.######'), recipe: { openAir: true } })).toEqual([]);
  });

  test.each([
    ['not-enclosed', { rows: withRow(0, '##.######') }],
    ['no-link', { rows: withRow(1, '#.......#') }],
    ['lock-bypassed', { rows: withRow(1, '#.......#'), links, actors: [keyAt(1, 3)] }],
    ['no-way', { rows: withRow(2, '#..^++..#') }],
    ['link-barred', { actors: [crate], recipe: { actors: { crate: { blocks: true } } } }],
    ['no-way', { links: [{ ...LINK, from: 1, to: 0, facing: [-1, 0, 0], oneWay: true }] }],
    ['stranded', { links: [{ ...LINK, oneWay: true }], goal: [1.5, 3.5, 0] }],
    ['no-key', { links, actors: [keyAt(7, 1)] }],
    ['key-in-door', { links, actors: [keyAt(4, 2)] }],
    [
      'open-box',
      {
        pieces: [{ piece: 'a' }, { piece: 'b' }, { piece: 'desk', role: 'part', at: [3, 1, 0], turn: 90 }],
        recipe: { pieces: [{ id: 'desk', boxes: [{ min: [0, 0, 0], max: [1, 1, 1] }] }] },
      },
    ],
    ['in-wall', { start: [0.5, 1.5, 0] }],
    ['drawn-in-wall', { actors: [{ ...crate, at: [4.5, 1.5, 0] }] }],
    ['actor-out-of-reach', { rows: withRow(2, '##..++..#').with(3, '#.#.##..#'), actors: [keyAt(1, 3)] }],
  ])('finds %s', (code, level) => expect(codesOf(level)).toContain(code));

  test('finds that a file tells of other walls', async () => {
    const levelOf = async (middle) => {
      const bundle = await bakeRecipe({
        pieces: [{ id: 'room', map: ['#####', middle, '+...+', '#...#', '#####'] }],
        layout: { kind: 'route', sections: [{ id: 'all', pieces: 3 }] },
      });
      return written(bundle, generate(bundle, { seed: 1 }));
    };
    const [plain, other] = [await levelOf('#...#'), await levelOf('##..#')];
    expect(faultsIn(plain)).toEqual([]);
    for (const format of ['tmx', 'ldtk', 'nav', 'collision'])
      expect(faultsIn({ ...plain, [format]: other[format] })).toEqual([expect.stringMatching(`differ.*${format}`)]);
  });
});
