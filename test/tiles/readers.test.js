import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { wfcPeer } from '../../bench/wfc-peer.mjs';
import { composeTiles, generate } from '../../src/index.ts';
import { buildTileset } from '../../src/layouts/tiles/tileset.ts';
import { planOf } from '../../src/model/plan.ts';
import { bakeRecipe, describeData, refusalOf, scratch } from '../helpers.js';
import { sound } from './kits.js';

const fromFile = (name, content, layout) =>
  bakeRecipe({ pieces: [{ from: name }], layout: { kind: 'tiles', size: 12, ...layout } }, { [name]: content });

/** Holds every pair of variants, side by side and one above the other, to the tables of wavefunctioncollapse. */
async function expectPeersPairs(file) {
  const { model, names } = wfcPeer(file, undefined, 1);
  const set = buildTileset(planOf(await fromFile('rules.xml', readFileSync(file)), '1'), ({ weight }) => weight);
  const ours = names.map((name, index) => {
    const variant = index - names.indexOf(name);
    // The peer turns anticlockwise and then mirrors; we mirror and then turn clockwise.
    const [turn, mirror] = variant < 4 ? [(360 - variant * 90) % 360, false] : [(variant - 4) * 90, true];
    return set.states.find(({ tile }) =>
      tile.looks.some((look) => look.piece.id === name && look.turn === turn && look.mirror === mirror),
    );
  });
  ours.forEach((state, index) => expect(state.tile.weight).toBeCloseTo(model.weights[index]));
  for (const [side, direction] of [2, 1, 0, 3].entries()) {
    const fitting = ours.map((state) =>
      ours.flatMap((other, i) => (set.partners(state.sides[side]).includes(other.sides[side ^ 2]) ? i : [])),
    );
    expect(fitting).toEqual(model.propagator[direction]);
  }
}

const RULES = `<set>
  <tiles><tile name="flag" symmetry="F" weight="2"/><tile name="slant" symmetry="\\"/><tile name="blank"/></tiles>
  <neighbors>
    <neighbor left="flag 5" right="slant 1"/><neighbor left="flag" right="flag 3"/>
    <neighbor left="flag 2" right="blank"/><neighbor left="blank" right="blank"/>
  </neighbors>
  <subsets><subset name="Calm"><tile name="blank"/></subset></subsets>
</set>`;

describe('WaveFunctionCollapse rules', () => {
  test('of tiles with no symmetry give the pairs that the peer has', () =>
    expectPeersPairs(join(scratch({ 'r.xml': RULES }), 'r.xml')));

  test('subsets are tags', async () => {
    const level = sound(await fromFile('r.xml', `\ufeff${RULES.replaceAll('\n', '\r\n')}`, { use: 'Calm' }), 1);
    expect(new Set(level.pieces.map(({ piece }) => piece))).toEqual(new Set(['blank']));
  });

  test.each([
    ['right="blank"/><', 'right="blnak"/><', 5, 'blank'],
    ['flag 5', 'flag 9', 4, '0 to 7'],
    ['symmetry="F"', 'symmetry="Q"', 2, 'X, I'],
    ['weight="2"', 'weight="2,5"', 2, '0.5'],
  ])('refuses %s changed to %s', async (right, wrong, line, help) => {
    const [refusal] = await refusalOf(() => fromFile('r.xml', RULES.replace(right, wrong)));
    expect(refusal).toMatchObject({ code: 'bad-file', file: 'r.xml', line, help: expect.stringContaining(help) });
  });
});

describeData('wfc-mxgmn-rules', "WaveFunctionCollapse's own rule files", (folder) => {
  test.each(['Castle', 'Circuit', 'Knots', 'Rooms', 'Summer'])(
    '%s has the pairs that the peer has, and solves',
    async (name) => {
      const file = join(folder, `${name}.xml`);
      await expectPeersPairs(file);
      expect(sound(await fromFile('rules.xml', readFileSync(file), { size: 48 }), 1).pieces).toHaveLength(48 * 48);
    },
  );
});

const wangSet = (type, ids, more = '') => `<tileset name="t" tilewidth="8" tileheight="8" tilecount="8" columns="8">
  ${more}<image source="t.png" width="64" height="8"/>
  <tile id="0" probability="3"/>
  <wangsets><wangset name="Land" type="${type}" tile="-1">
    <wangcolor name="sand" color="#ff0000" tile="-1" probability="1"/><wangcolor name="sea" color="#0000ff" tile="-1" probability="0.5"/>
    ${ids.map((id, i) => `<wangtile tileid="${i}" wangid="${id}"/>`).join('')}
  </wangset></wangsets></tileset>`;

describe('Wang sets', () => {
  const piecesOf = async (text) => planOf(await fromFile('t.tsx', text), '1').pieces;

  test('corners, probabilities and transformations', async () => {
    const [plain, corner] = await piecesOf(
      wangSet('corner', ['0,1,0,1,0,1,0,1', '0,2,0,1,0,1,0,1'], '<transformations hflip="0" vflip="0" rotate="1"/>'),
    );
    expect(plain).toMatchObject({
      id: 'Land-0',
      tags: ['Land'],
      weight: 3,
      turn: true,
      mirror: false,
      edges: { north: ['sand'] },
    });
    expect(corner).toMatchObject({
      weight: 0.5,
      edges: { north: ['sand/sea'], east: ['sea/sand'], south: ['sand'], west: ['sand'] },
    });
  });

  test('edges, with one unset', async () => {
    const [piece] = await piecesOf(wangSet('edge', ['1,0,2,0,0,0,2,0']));
    expect(piece).toMatchObject({
      turn: false,
      edges: { north: ['sand'], east: ['sea'], south: ['none'], west: ['sea'] },
    });
  });

  test('a tileset without one is refused', async () => {
    expect(await refusalOf(() => piecesOf(wangSet('edge', [])))).toMatchObject([{ code: 'bad-file' }]);
  });
});

describeData('copyleft-tiled-examples', "Tiled's own Wang sets", (folder) => {
  test.each(['desert.tsx', 'wangtiles/wangblob.tsx'])('the colours of %s meet in the composed map', async (path) => {
    const text = readFileSync(join(folder, path), 'utf8');
    const colors = new Map(
      [...text.split('</wangset>')[0].matchAll(/tileid="(\d+)" wangid="([\d,]+)"/g)].map(([, id, all]) => [
        Number(id) + 1,
        all.split(','),
      ]),
    );
    const bundle = await fromFile('set.tsx', text, { size: 20 });
    const { gids } = composeTiles(bundle, generate(bundle, { seed: 1 })).layers.find(({ kind }) => kind === 'tiles');
    const shown = (cell, places) => places.map((place) => colors.get(gids[cell])[place]);
    expect(new Set(gids).size).toBeGreaterThan(10);
    for (let cell = 0; cell < 380; cell++) {
      expect(shown(cell, [5, 4, 3])).toEqual(shown(cell + 20, [7, 0, 1]));
      if (cell % 20 < 19) expect(shown(cell, [1, 2, 3])).toEqual(shown(cell + 1, [7, 6, 5]));
    }
  });
});
