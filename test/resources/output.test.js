import { expect, test } from 'vitest';
import { memoryFiles } from '../../src/bake/index.ts';
import { worldLayers } from '../../src/formats/art/world-objects.ts';
import { writeLevel } from '../../src/formats/index.ts';
import { generate } from '../../src/index.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';

const legend = { r: { socket: 'resource' }, s: { socket: 'start' }, T: { actor: 'palm' } };
const pieces = [
  {
    id: 'heath',
    map: ['r.....', '......', '..s...', '......', '....r.', '......'],
    legend,
    edges: 'a',
    masks: { woods: ['.#'] },
  },
  { id: 'bare', size: [6, 6], edges: 'a' },
  { id: 'palms', map: ['T..', '...'], legend },
];
const ore = { deposits: 3, amount: 100, basic: true };
const world = (layout) =>
  bakeRecipe({
    pieces,
    layout: { kind: 'tiles', grid: 6, size: 6, ...layout },
    resources: { ore },
    prefabs: { woods: 'palms' },
  });

const bundle = await world({ players: 2 });
const level = generate(bundle, { seed: 1 });
const written = async (format) =>
  JSON.parse((await writeLevel(format, bundle, level, { files: memoryFiles({}) }))[0].content);
const propCount = level.scatter[0].points.length / 5;

test('a Tiled map holds every deposit, cell, prop and start', async () => {
  const { layers, tilewidth } = await written('tmj');
  const objectsIn = (layer) => layers.find(({ name }) => name === layer).objects;
  const placeOf = ({ x, y }) => [x / tilewidth, y / tilewidth];
  const amountOf = ({ properties }) => properties.find(({ name }) => name === 'amount').value;
  expect(objectsIn('Deposits').map((object) => [object.type, ...placeOf(object), amountOf(object)])).toEqual(
    level.deposits.flatMap(({ at, cells, tiers }) => [
      ['deposit', at[0], at[1], 100],
      ...cells.map(([x, y, amount], i) => [`ore-${tiers[i]}`, x + 0.5, y + 0.5, amount]),
    ]),
  );
  expect(propCount).toBeGreaterThan(10);
  expect(objectsIn('Props').map(({ type }) => type)).toEqual(new Array(propCount).fill('palm'));
  expect(objectsIn('Starts').map(placeOf)).toEqual(level.starts.map((at) => at.slice(0, 2)));
});

test('an LDtk project holds them too', async () => {
  const [{ layerInstances }] = (await written('ldtk')).levels;
  const countIn = (layer) => layerInstances.find(({ __identifier }) => __identifier === layer).entityInstances.length;
  const cells = level.deposits.flatMap((deposit) => deposit.cells).length;
  expect(['Deposits', 'Props', 'Starts'].map(countIn)).toEqual([cells + 3, propCount, 2]);
});

test('so does a glb', async () => {
  const [{ content }] = await writeLevel('glb', bundle, level, { files: memoryFiles({}) });
  const bytes = Buffer.from(content);
  const { nodes } = JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));
  const childrenOf = (kind) =>
    nodes.filter(({ extras }) => extras?.kind === kind).map(({ children }) => children.map((child) => nodes[child]));
  expect(childrenOf('deposit').map((cells) => cells.map(({ translation, extras }) => [translation, extras]))).toEqual(
    level.deposits.map(({ cells, tiers }) =>
      cells.map(([x, y, amount], i) => [[x + 0.5, 0, y + 0.5], { amount, tier: tiers[i] }]),
    ),
  );
  expect(childrenOf('scatter')[0]).toHaveLength(propCount);
});

test('a layer past the limit is left out with a warning', () => {
  const warnings = [];
  const crowded = { scatter: [{ actor: 'palm', points: new Float32Array(5 * 200_001) }] };
  expect(
    worldLayers(
      crowded,
      () => ({}),
      ({ code }) => warnings.push(code),
    ),
  ).toEqual([]);
  expect(warnings).toEqual(['too-many-objects']);
});

test('sockets of tiles that the layout leaves out count for nothing', async () => {
  const [refusal] = await refusalOf(async () => generate(await world({ except: 'heath' }), { seed: 1 }));
  expect(refusal).toMatchObject({ kind: 'impossible', code: 'too-few-spots' });
});
