import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bake, memoryFiles, thingsDrawnIn } from '../../src/bake/index.ts';
import { placeOf, planOf } from '../../src/index.ts';
import { DiskFiles } from '../../src/node/disk.ts';
import * as marking from '../../studio/pieces/marking.ts';
import { describeData } from '../helpers.js';

const recipeOf = (entry) =>
  `format: 1\npieces:\n  - ${entry.replaceAll('\n', '\n    ')}\nlayout: { kind: route, sections: [{ id: a, pieces: 1 }] }\n`;

/** A recipe's first or named piece, with what the studio knows of it. */
async function look(text, files, id) {
  const read = (path) => (path === 'level.yaml' ? new TextEncoder().encode(text) : files.read(path));
  const bundle = await bake('level.yaml', { read, glob: (pattern) => files.glob(pattern) });
  const plan = planOf(bundle, '1');
  const { pieces } = plan;
  const piece = pieces.find((each) => each.id === id) ?? pieces[0];
  const entry = marking.entryAt(text, placeOf(piece).line, piece.id);
  const things = piece.shape.art && thingsDrawnIn(plan, piece, pieces, marking.selectorsOf(entry));
  const cellsOf = ({ shape }) => (shape.drawn ?? shape.cells).join('');
  const click = (key, cell) => marking.switchThing(text, entry, key, marking.thingUnder(things, key, cell));
  return { pieces, piece, entry, things, click, cells: cellsOf(piece), all: pieces.map(cellsOf) };
}

const MAP = JSON.stringify({
  type: 'map',
  orientation: 'orthogonal',
  width: 5,
  height: 4,
  tilewidth: 8,
  tileheight: 8,
  tilesets: [
    {
      firstgid: 1,
      name: 'set',
      image: 'set.png',
      imagewidth: 32,
      imageheight: 8,
      tilewidth: 8,
      tileheight: 8,
      tilecount: 4,
      columns: 4,
    },
  ],
  layers: [
    { type: 'tilelayer', name: 'Floor', width: 5, height: 4, data: [...'11111114111111111111'].map(Number) },
    { type: 'tilelayer', name: 'Walls', width: 5, height: 4, data: [...'22222200000030222222'].map(Number) },
    {
      type: 'objectgroup',
      name: 'Marks',
      objects: [
        { id: 1, type: 'door', x: 0, y: 16, width: 8, height: 8 },
        { id: 2, type: 'arch', x: 32, y: 8, width: 8, height: 8 },
      ],
    },
  ],
});

describe('a click in a drawn piece', () => {
  const [files, text] = [memoryFiles({ 'room.tmj': MAP }), recipeOf('from: room.tmj # mine')];

  test('makes a tile solid, and the walls that were found by name stay so', async () => {
    const before = await look(text, files);
    const edited = before.click('solid', 7);
    expect(edited).toContain('# mine\n    solid: [Walls, { layer: Floor, tile: [3] }]\n');
    const after = await look(edited, files);
    expect(after.cells).toBe([...before.cells].with(7, '#').join(''));
    expect((await look(after.click('solid', 7), files)).cells).toBe(before.cells);
  });

  test('opens one tile of a solid layer', async () => {
    const before = await look(text, files);
    expect(before.cells[12]).toBe('#');
    expect((await look(before.click('solid', 12), files)).cells).toBe([...before.cells].with(12, '.').join(''));
  });

  test('makes an object a door, and keeps the doors that were found by name', async () => {
    const sides = async (edited) => (await look(edited, files)).piece.shape.doors.map(({ facing }) => facing[0]).sort();
    const { click, entry, pieces } = await look(text, files);
    expect(await sides(text)).toEqual([-1]);
    expect(await sides(click('doors', 9))).toEqual([-1, 1]);
    expect(await sides(click('doors', 10))).toEqual([]);
    expect(marking.switchDoors(text, entry, 'openings', marking.foundDoorsOf(pieces))).toContain(
      'doors: [{ class: door }, openings]',
    );
  });
});

test('a click in a typed piece changes its map', async () => {
  const text = recipeOf('id: hall\nmap: |\n  #####\n  #...#\n  #####');
  const { entry, piece } = await look(text, memoryFiles({}));
  expect(marking.switchCell(text, entry, 'doors', [4, 1], piece.shape.size)).toBe(text.replace('#...#', '#...+'));
  expect(marking.switchCell(text, entry, 'solid', [2, 1], piece.shape.size)).toBe(text.replace('#...#', '#.#.#'));
});

describeData('ldtk-samples', 'a click in an LDtk level', (folder) => {
  test('switches a value of its IntGrid, and nothing else in any level', async () => {
    const files = new DiskFiles(join(folder, 'samples'));
    const before = await look(
      recipeOf('from: Typical_2D_platformer_example.ldtk\ndoors: openings').replace('pieces:', 'view: side\npieces:'),
      files,
    );
    const cell = before.cells.indexOf('H');
    const after = await look(before.click('solid', cell), files);
    expect(after.all).toEqual(before.all.map((cells) => cells.replaceAll('H', '#')));
  });
});
