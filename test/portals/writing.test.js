import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { memoryFiles } from '../../src/bake/index.ts';
import { levelsOf } from '../../src/features/portals/rules/whole.ts';
import { diagramOf, levelText, writeLevel } from '../../src/formats/index.ts';
import { generate } from '../../src/index.ts';
import { CELL, filesOf, IMAGES, layer, tmj } from '../editors/drawings.js';
import { entitiesIn, faultsOfProject, fieldsIn } from '../editors/ldtk-editor.js';
import { bakeRecipe } from '../helpers.js';

const route = (pieces) => ({ kind: 'route', sections: [{ id: 'all', pieces }] });
const ROWS = ['#####', '#...#', '+...+', '#...#', '#####'];
const drawn = (from) => [{ from, solid: 'Walls', doors: 'openings' }];
const recipe = (keys) => JSON.stringify({ format: 1, ...keys });
const FILES = {
  ...IMAGES,
  'hall.tmj': tmj([layer('Walls', ROWS)]),
  'vault.tmj': tmj([layer('Moss', ['.....', '.3...', '.....', '.....', '.....']), layer('Walls', ROWS)]),
  'cellar.yaml': recipe({ pieces: drawn('vault.tmj'), layout: route(3), portals: { pit: { to: 'pit.yaml' } } }),
  'pit.yaml': recipe({ pieces: [{ id: 'cave', map: ROWS }], layout: route(2) }),
};
const bundle = await bakeRecipe(
  { pieces: drawn('hall.tmj'), layout: route(2), portals: { down: { to: 'cellar.yaml' } } },
  FILES,
);
const level = generate(bundle, { seed: 1 });
const floors = levelsOf(bundle, level);
const NAMES = ['a', 'a.down', 'a.down.pit'];
/** For each floor, the floors that its portals lead to. */
const LEADS = [[1], [0, 2], [1]];

const written = async (format, of = bundle, from = level) =>
  filesOf(await writeLevel(format, of, from, { name: 'a', files: memoryFiles(FILES) }));

const glbJson = (bytes) =>
  JSON.parse(Buffer.from(bytes).toString('utf8', 20, 20 + Buffer.from(bytes).readUInt32LE(12)));
const fileKeys = ({ portals }) => portals.map(({ file }) => file);

test.each([
  ['tmx', 'tmx', (xml) => [...xml.matchAll(/name="file" type="file" value="(.*?)"/g)].map(([, file]) => file)],
  ['nav', 'nav.json', (text) => fileKeys(JSON.parse(text))],
  ['collision', 'collision.json', (text) => fileKeys(JSON.parse(text))],
  ['glb', 'glb', (bytes) => fileKeys(glbJson(bytes).nodes.find(({ extras }) => extras?.kind === 'level').extras)],
])('%s has a file for each floor, and they name each other', async (format, ending, namedIn) => {
  const files = await written(format);
  const paths = NAMES.map((name) => `${name}.${ending}`);
  expect(Object.keys(files)[0]).toBe(paths[0]);
  expect(paths.map((path) => namedIn(files[path]))).toEqual(LEADS.map((leads) => leads.map((floor) => paths[floor])));
});

test('text has each floor as it is, and a list says where their portals lead', async () => {
  const files = await written('txt');
  expect(NAMES.map((name) => files[`${name}.txt`])).toEqual(floors.map((each) => levelText(each.bundle, each.level)));
  const [top, cellar] = JSON.parse(files['a.floors.json']).floors;
  const [stairs, landing] = [level.portals[0].at, floors[1].level.start];
  expect(top.portals).toEqual([{ id: 'down', at: stairs, to: 'a.down', arrives: landing }]);
  expect(cellar.portals[0]).toEqual({ id: 'down', at: landing, back: true, to: 'a', arrives: stairs });
});

test('a portal whose level was left for later names no file', async () => {
  const files = await written('tmx', bundle, { ...level, portals: [{ ...level.portals[0], level: undefined }] });
  expect(Object.keys(files).filter((path) => !path.startsWith('art/'))).toEqual(['a.tmx']);
  expect(files['a.tmx'].match(/type="(portal|file)"/g)).toEqual(['type="portal"']);
});

test('LDtk has one project, in which the two ends of a portal refer to each other', async () => {
  const files = await written('ldtk');
  const project = JSON.parse(files['a.ldtk']);
  const { levels, defs } = project;
  expect(faultsOfProject(project)).toEqual([]);
  expect(levels.map(({ identifier }) => identifier)).toEqual(['a', 'a_down', 'a_down_pit']);
  expect(defs.tilesets.map(({ relPath }) => relPath in files)).toEqual([true]);
  expect(defs.layers.map(({ identifier }) => identifier).filter((name) => /Walls|Moss/.test(name))).toEqual([
    'Walls',
    'Moss',
  ]);
  levels.slice(1).forEach(({ worldX }, i) => expect(worldX).toBeGreaterThan(levels[i].worldX + levels[i].pxWid));
  const ends = levels.map((each) =>
    entitiesIn({ levels: [each] }).filter(({ __identifier }) => __identifier === 'portal'),
  );
  const leads = (end) => [fieldsIn(end).to, fieldsIn(end).target.levelIid];
  expect(ends.map((all) => all.map(leads))).toEqual(
    LEADS.map((all) => all.map((i) => [levels[i].identifier, levels[i].iid])),
  );
  const other = (end) => ends.flat().find(({ iid }) => iid === fieldsIn(end).target.entityIid);
  for (const end of ends.flat()) expect(other(other(end))).toBe(end);
});

test('a picture has the floors side by side', async () => {
  const { width, data } = decode((await written('png'))['a.png']);
  const cellar = floors[1];
  const alone = decode((await written('png', cellar.bundle, { ...cellar.level, portals: [] }))['a.png']);
  const left = level.size[0] * CELL + 32;
  expect(data.subarray(4 * left, 4 * (left + alone.width))).toEqual(alone.data.subarray(0, 4 * alone.width));
  expect(width).toBeGreaterThan(left + alone.width + 300);
});

const titlesIn = (svg, pattern) =>
  [...svg.matchAll(/<title>(.*?)<\/title>/g)].map(([, title]) => title).filter((title) => pattern.test(title));

test.each([
  ['svg', 'a.svg'],
  ['flow', 'a.flow.svg'],
])('%s marks the portals of every floor', async (format, path) => {
  const titles = titlesIn((await written(format))[path], /^portal/);
  expect(titles).toEqual(['portal down', 'portal down, back', 'portal pit', 'portal pit, back']);
});

test('heights are written for the floors that have land', async () => {
  const land = await bakeRecipe(
    {
      layout: { kind: 'terrain', size: [64, 64], spacing: 4, sites: [{ id: 'mouth', start: true, radius: 8 }] },
      portals: { cave: { to: 'pit.yaml', in: 'mouth' } },
    },
    FILES,
  );
  expect(Object.keys(await written('r16', land, generate(land, { seed: 1 })))).toEqual([
    'a.r16',
    'a.r16.json',
    'a.floors.json',
  ]);
  await expect(written('r16')).rejects.toMatchObject({ diagnostics: [{ code: 'no-terrain' }] });
});

test('a diagram gives storeys that lie over each other a panel each', async () => {
  const boxes = await bakeRecipe({
    pieces: [
      {
        id: 'room',
        boxes: [
          [
            [0, 0, 0],
            [4, 4, 3],
          ],
        ],
      },
    ],
    layout: route(1),
  });
  const one = generate(boxes, { seed: 1 });
  const panelsAt = (...places) => {
    const pieces = places.map((at) => ({ ...one.pieces[0], at }));
    const panels = diagramOf(boxes, { ...one, size: [8, 4, 6], pieces })
      .split('class="pieces"')
      .slice(1);
    return panels.map((panel) => titlesIn(panel, /^\d/).map((title) => parseInt(title)));
  };
  expect(panelsAt([0, 0, 0], [4, 0, 0], [0, 0, 3])).toEqual([[2], [0, 1]]);
  expect(panelsAt([0, 0, 0], [4, 0, 3])).toEqual([[0, 1]]);
});
