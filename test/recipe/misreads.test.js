// What could be taken for something else, or passed over, without a word.
import { expect, test } from 'vitest';
import { parseBundle, serializeBundle } from '../../src/bake/bundle-file.ts';
import { bakeCampaign, checkBundle, memoryFiles } from '../../src/bake/index.ts';
import { generate, missionsOf, verify } from '../../src/index.ts';
import { recipeFor, SAMPLES } from '../fuzz/samples.js';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';

const MAP = "map: ['##+##', '#...#', '+...+', '#...#', '##+##']";
const piecesOf = async (entry, files) => (await bakeRecipe(recipeFor(entry), files)).recipe.pieces;

test('a name keeps its spelling where YAML sees a number', async () => {
  const bundle = await bakeRecipe(`format: 1
options: { version: [1.10, 1.1] }
pieces:
  - { id: hall, tags: [007], ${MAP} }
  - { id: yard, tags: [7], ${MAP} }
layout:
  kind: route
  sections: [{ id: all, use: 007, pieces: { by: version, cases: { 1.10: 3, 1.1: 4 } } }]`);
  expect(bundle.options).toEqual({ version: ['1.10', '1.1'] });
  expect(generate(bundle, { seed: 1 }).pieces.map(({ piece }) => piece)).toEqual(['hall', 'hall', 'hall']);
});

test.each(['{}', '[null]'])('`doors: %s` is not `anywhere`', async (doors) => {
  const refusal = await refusalOf(() => piecesOf(`{ id: yard, size: [5, 5], doors: ${doors} }`));
  expect(refusal).toMatchObject([{ code: 'bad-shape', line: 2 }]);
});

test.each([
  ['{ at: [2.5, 0] }', 0],
  ['{ anywhere: { margin: 1 } }', 8],
])('a door that %s gives again is one door', async (doors, optional) => {
  const bundle = await bakeRecipe(recipeFor(`{ id: hall, ${MAP}, doors: ${doors} }`));
  const all = bundle.recipe.pieces[0].shape.doors;
  expect([all.length, all.filter((door) => door.optional).length]).toEqual([4 + optional, optional]);
  for (const seed of seeds(10)) expect(verify(bundle, generate(bundle, { seed }))).toEqual([]);
});

test.each([
  ['tmx', 'size', '[9, 9]'],
  ['tmx', 'scale', '2'],
  ['ldtk', 'legend', '{ x: solid }'],
  ['ldtk', 'cell', '2'],
  ['svg', 'boxes', '[[[0, 0, 0], [1, 1, 1]]]'],
  ['gltf', 'air', 'Holes'],
  ['wang', 'solid', 'Walls'],
  ['wfc', 'doors', '{ class: Door }'],
])('a %s file refuses `%s`, which it would not read', async (sample, key, value) => {
  const { file, files } = SAMPLES[sample];
  const refusal = await refusalOf(() => piecesOf(`{ from: ${file}, ${key}: ${value} }`, files));
  expect(refusal).toMatchObject([{ code: 'bad-shape', message: `\`${key}\` means nothing for \`${file}\`` }]);
});

test("an editor's property is never taken for a choice", async () => {
  const { files } = SAMPLES.tmx;
  const room = files['room.tmx'].replace('name="depth"', () => 'name="$if"');
  const refusal = await refusalOf(() => piecesOf('{ from: room.tmx }', { ...files, 'room.tmx': room }));
  expect(refusal).toMatchObject([{ code: 'bad-property', file: 'room.tmx' }]);
});

test('a list that holds only an empty list is empty', async () => {
  const recipe = recipeFor(`{ id: hall, ${MAP} }`, 'layout: { kind: route, sections: [[]] }');
  expect(await refusalOf(() => bakeRecipe(recipe))).toMatchObject([{ message: '`sections` has 0 entries' }]);
});

test("a campaign's `count` with no case for an option is 1", async () => {
  const { files } = SAMPLES.campaign;
  const text = files['campaign.yaml'].replace('short: 1..2, ', '');
  const campaign = await bakeCampaign('campaign.yaml', memoryFiles({ ...files, 'campaign.yaml': text }));
  expect(missionsOf(campaign, { seed: 1 }).filter(({ id }) => id === 'halls')).toHaveLength(1);
});

test('a bundle whose art was changed is refused', async () => {
  const text = serializeBundle(await bakeRecipe(SAMPLES.tmx.files['level.yaml'], SAMPLES.tmx.files));
  expect(parseBundle(text).tilesets[0].columns).toBe(2);
  const refusal = await refusalOf(() => parseBundle(text.replace('"columns":2', '"columns":3')));
  expect(refusal).toMatchObject([{ code: 'not-a-bundle' }]);
});

test('an actor that an option leaves out cannot be spawned under it', async () => {
  const recipe = (spawn) => `${recipeFor(`{ id: hall, ${MAP} }`)}options: { mode: [calm, hard] }
actors: { rat: { blocks: true, when: { mode: hard } } }
spawn: { rat: ${spawn} }`;
  expect(await refusalOf(() => bakeRecipe(recipe('2')))).toMatchObject([
    { code: 'unknown-name', line: 6, notes: [{ message: 'with mode=calm' }] },
  ]);
  const bundle = await bakeRecipe(recipe('{ count: 2, when: { mode: hard } }'));
  const counts = ['calm', 'hard'].map((mode) => generate(bundle, { seed: 1, options: { mode } }).actors.length);
  expect(counts).toEqual([0, 2]);
});

test('`check` names a door type that no door has', async () => {
  const recipe = recipeFor('{ id: yard, size: [5, 5], doors: { anywhere: { type: arch } } }');
  expect(checkBundle(await bakeRecipe(`${recipe}doors: { arhc: { width: 2 } }`))).toMatchObject([
    { code: 'unused-door-type', line: 4, help: 'did you mean `arch`?' },
  ]);
});

test.each([
  ['format: 1', 'format: "1"', /remove the quotes/],
  ['pieces: 3', "pieces: '3'", /remove the quotes/],
  ['id: hall,', 'id: hall, turn: "true",', /remove the quotes/],
  ['format: 1', 'format:\u00a01', /no-break space/],
])('%s written as %s gets help that names the cause', async (right, wrong, help) => {
  const [first] = await refusalOf(() => bakeRecipe(recipeFor(`{ id: hall, ${MAP} }`).replace(right, wrong)));
  expect(first.help).toMatch(help);
});

test('a story level in JSON may be a recipe or a Tiled map', async () => {
  const pieces = { from: 'room.json', doors: 'openings', boundary: 'map' };
  const files = {
    ...SAMPLES.tmj.files,
    'room.json': SAMPLES.tmj.files['room.tmj'],
    'boss.json': JSON.stringify({ format: 1, pieces, layout: { kind: 'route', sections: { id: 'all', pieces: 3 } } }),
    'campaign.yaml': 'format: 1\ncampaign: [{ id: boss, level: boss.json }, { id: room, level: room.json }]',
  };
  const missions = missionsOf(await bakeCampaign('campaign.yaml', memoryFiles(files)), { seed: 1 });
  expect(missions.map(({ bundle, seed }) => generate(bundle, { seed }).pieces.length)).toEqual([3, 1]);
});
