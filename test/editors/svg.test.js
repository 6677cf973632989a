import { readFileSync } from 'node:fs';
import { Resvg } from '@resvg/resvg-wasm';
import { describe, expect, test } from 'vitest';
import { bake, memoryFiles } from '../../src/bake/index.ts';
import { inPolygon, signedArea } from '../../src/core/geometry.ts';
import { decodeImage } from '../../src/formats/png/decode.ts';
import { rasterize } from '../../src/formats/png/diagram.ts';
import { planOf } from '../../src/model/plan.ts';
import { refusalOf } from '../helpers.js';

const LAYOUT = { kind: 'route', sections: [{ id: 'all', pieces: 1 }] };
const areaOf = ({ rock }) => rock.reduce((total, polygon) => total + signedArea(polygon), 0);
const isRock = ({ rock }, x, y) => rock.some((polygon) => inPolygon(x, y, polygon));
const doorsOf = ({ doors }) =>
  doors.map(({ at, width, type }) => [...at.slice(0, 2), width, ...(type ? [type] : [])]).sort();

const svg = (body, page = 'width="10mm" height="10mm" viewBox="0 0 10 10"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns:sodipodi="s" ${page}>\n${body}\n</svg>`;
const layer = (name, body, more = '') => `<g inkscape:groupmode="layer" inkscape:label="${name}" ${more}>${body}</g>`;
/** 80 bars each way, whose edges cross 25,600 times. */
const lattice = Array.from({ length: 80 }, (_, i) => [
  `M${1 + i / 10} 0h.05v10h-.05z`,
  `M0 ${1 + i / 10}h10v.05h-10z`,
]).flat();
const TUNNEL = '<rect width="10" height="2"/><rect y="8" width="10" height="2"/>';

async function read(text, keys = {}, file = 'chunk.svg') {
  const recipe = JSON.stringify({ format: 1, view: 'side', pieces: [{ from: file, ...keys }], layout: LAYOUT });
  const warnings = [];
  const onWarning = (warning) => warning.file === file && warnings.push(warning);
  const bundle = await bake('level.json', memoryFiles({ 'level.json': recipe, [file]: text }), { onWarning });
  return { pieces: planOf(bundle, '1').pieces, warnings };
}
const piecesOf = async (...given) => (await read(...given)).pieces;
const drawn = async (...given) => (await piecesOf(...given))[0].shape;

describe('an SVG file', () => {
  test('is rock wherever it is drawn on, with a door in each gap', async () => {
    const shape = await drawn(`\ufeff<?xml version="1.0"?>\r\n${svg(TUNNEL).replaceAll('\n', '\r\n')}`);
    expect([shape.size, areaOf(shape), doorsOf(shape), shape.thin]).toEqual([
      [10, 10, 0],
      40,
      [
        [0, 5, 6],
        [10, 5, 6],
      ],
      true,
    ]);
  });

  test.each([
    ['width="100mm" height="50mm" viewBox="0 0 377.953 188.976"', '10mm', 377.953],
    ['width="320" height="160"', '32px', 320],
    ['width="20in" height="10in" viewBox="0 0 7 3.5"', 2, 7],
    ['width="100%" height="100%" viewBox="0 0 10 5"', undefined, 10],
  ])('is measured in its units: %s', async (page, cell, width) => {
    const shape = await drawn(svg(`<rect width="${width / 2}" height="${width / 2}"/>`, page), { cell, doors: [] });
    expect(shape.size).toEqual([10, 5, 0]);
    expect(areaOf(shape)).toBeCloseTo(25, 2);
  });

  test('has layers for air, platforms, ladders, hazards, doors, sockets and actors, and ignores any other', async () => {
    const layers = [
      layer('Rock', '<rect width="10" height="10"/>', 'style="display:none"'),
      layer('air', '<rect x="-1" y="2" width="12" height="6"/>'),
      layer('platforms', '<path d="M2 5H4" style="fill:none;stroke:#000"/>'),
      layer('ladders', '<rect x="5.6" y="3" width="0.3" height="5"/>'),
      layer('hazards', '<rect x="7" y="7" width="2" height="1"/>'),
      layer('doors', '<circle cx="0" cy="5" r="0.8" data-door-type="iron"/>'),
      layer('sockets', '<circle inkscape:label="start" cx="1" cy="7.5" r="0.5"/>'),
      layer('actors', '<rect inkscape:label="chest" x="3" y="7" width="1" height="1" data-gold="5"/>'),
      layer('notes', '<rect width="5" height="5"/><text>mind the gap</text>'),
    ];
    const shape = await drawn(svg(layers.join('\n')));
    expect(shape.cells.slice(2, 8)).toEqual([
      '..........',
      '.....H....',
      '.....H....',
      '..==.H....',
      '.....H....',
      '.....H.^^.',
    ]);
    expect([areaOf(shape), doorsOf(shape)]).toEqual([40, [[0, 5, 6, 'iron']]]);
    expect(shape.sockets).toMatchObject([{ at: [1, 8, 0], tags: ['start'] }]);
    expect(shape.objects).toMatchObject([{ actor: 'chest', at: [3.5, 8, 0], data: { gold: 5 } }]);
  });

  test('keeps every part of a combined path of platforms, hazards or doors', async () => {
    const layers = [
      layer('rock', TUNNEL),
      layer('platforms', '<path d="m 1,4 h 2 m 3,1 h 3" style="fill:none;stroke:#000"/>'),
      layer('hazards', '<path d="m 2,7 h 1 v 1 h -1 z m 4,0 h 2 v 1 h -2 z"/>'),
      layer('doors', '<path d="m -0.5,4 h 1 v 1 h -1 z m 10,0 h 1 v 1 h -1 z"/>'),
    ];
    const shape = await drawn(svg(layers.join('')));
    expect(shape.cells.slice(4, 8)).toEqual(['.==.......', '......===.', '..........', '..^...^^..']);
    expect(doorsOf(shape)).toEqual([
      [0, 5, 6],
      [10, 5, 6],
    ]);
  });

  test('keeps a small notch in its boundary', async () => {
    const layers = [layer('rock', TUNNEL), layer('boundary', '<path d="M0 0H8V1H10V10H0Z"/>')];
    expect((await drawn(svg(layers.join('')))).cells[0]).toBe('........  ');
  });

  test.each([
    ['xMinYMin', 1],
    ['xMidYMid meet', 3],
    ['xMaxYMin', 5],
  ])('puts a narrow viewBox where `%s` says', async (ratio, x) => {
    const page = `width="6" height="2" viewBox="0 0 1 1" preserveAspectRatio="${ratio}"`;
    const shape = await drawn(svg('<rect width="1" height="1"/>', page), { doors: [] });
    expect([areaOf(shape), isRock(shape, x, 1)]).toEqual([4, true]);
  });

  test.each([
    ['sodipodi:namedview', (x) => `inkscape:page x="${x}" y="0" width="10" height="10"`],
    ['defs', (x) => `view viewBox="${x} 0 10 10"`],
  ])('gives a piece for each page in its %s', async (holder, pageAt) => {
    const pages = ['a', 'b'].map((name, i) => `<${pageAt(i * 15)} inkscape:label="${name}"/>`);
    const pieces = await piecesOf(
      svg(`<${holder}>${pages.join('')}</${holder}>${TUNNEL}<rect x="15" width="10" height="3"/>`),
      { doors: [] },
    );
    expect(pieces.map(({ id, shape }) => [id, areaOf(shape)])).toEqual([
      ['a', 40],
      ['b', 30],
    ]);
  });

  test('covers what resvg paints', async () => {
    const body = `
      <defs><symbol id="s" overflow="visible"><polygon points="0,0 9,2 3,8"/></symbol><rect width="99" height="99"/></defs>
      <g transform="translate(12 -3) rotate(20 10 10)" style="fill-rule:evenodd">
        <path d="m 0,0 c 10,-8 25,0 22,10 s -12,12 -22,6 z m 6,3 q 5,-3 9,2 t -4,6 z"/>
        <g transform="matrix(.8 .3 -.2 1.1 20 12) skewX(15)"><rect id="r" width="14" height="9" rx="4"/></g>
      </g>
      <path d="M-8 30 a14 7 30 1 0 16 4 A2 2 0 0 1 -8 30 Z l 4 -12 h-5z"/>
      <path d="M30 36h16v12h-16z M34 40h8v4h-8z"/>
      <ellipse cx="18" cy="40" rx="7" ry="3" transform="skewY(-10)scale(1,1.1)"/>
      <use xlink:href="#r" x="-8" y="4" transform="scale(.7)"/><use href="#s" x="40" y="-4"/>
      <circle cx="20" cy="24" r="9" style="display:none"/><circle cx="20" cy="24" r="7" visibility="hidden"/>`;
    const text = svg(body, 'width="60" height="60" viewBox="-10 -10 60 60"');
    const shape = await drawn(text, { cell: 2, doors: [] });
    // This starts resvg, which can be done only once in a process.
    await rasterize(svg(TUNNEL));
    const { pixels } = new Resvg(text, { fitTo: { mode: 'width', value: 120 } }).render();
    const counts = { agreed: 0, differed: 0 };
    for (let i = 0; i < 120 * 120; i++) {
      const [alpha, found] = [pixels[4 * i + 3], isRock(shape, ((i % 120) + 0.5) / 4, (Math.floor(i / 120) + 0.5) / 4)];
      if (alpha === (found ? 0 : 255)) counts.differed++;
      if (alpha === 255 && found) counts.agreed++;
    }
    expect(counts.differed).toBe(0);
    expect(counts.agreed).toBeGreaterThan(3000);
  });

  const clones = Array.from({ length: 30 }, (_, i) => `<g id="g${i + 1}"><use href="#g${i}"/><use href="#g${i}"/></g>`);

  test.each([
    ['syntax', svg('<g>'), 3],
    ['bad-page', svg(TUNNEL, 'width="10.5" height="10"'), 1],
    ['bad-path', svg('<path d="M0 0 L x"/>'), 2],
    ['bad-transform', svg('<g transform="turn(3)"/>'), 2],
    ['bad-file', svg('<use href="other.svg#a"/>'), 2],
    ['too-large', svg('<g id="a"><use href="#a"/></g>'), 2],
    ['too-large', svg(`<path d="${'M0 0h1v1h-1z'.repeat(5001)}"/>`), 2],
    ['too-large', svg(`<path d="${lattice.join('')}"/>`), 2],
    ['too-large', svg(lattice.map((bar) => `<path d="${bar}"/>`).join('')), 1],
    ['too-large', svg(`<g id="g0"/>${clones.join('')}`), 2],
  ])('is refused with %s', async (code, text, line) => {
    expect(await refusalOf(() => drawn(text))).toMatchObject([{ code, file: 'chunk.svg', line }]);
  });
});

describe('a file that Inkscape 1.2 saved', () => {
  const saved = (name) => readFileSync(new URL(`inkscape/${name}`, import.meta.url));

  test('has the rock that Inkscape paints: clones, a clip, path effects, boolean operations and an outlined stroke', async () => {
    const { pieces, warnings } = await read(saved('tunnel.svg'), { cell: '10mm' });
    const { width, data } = decodeImage(saved('tunnel-rock.png'), 'rock.png');
    const counts = { agreed: 0, differed: 0 };
    for (let i = 0; i < data.length / 4; i++) {
      const found = isRock(pieces[0].shape, ((i % width) + 0.5) / 8, (Math.floor(i / width) + 0.5) / 8);
      if (data[4 * i + 3] === (found ? 0 : 255)) counts.differed++;
      if (data[4 * i + 3] === 255 && found) counts.agreed++;
    }
    expect([counts.differed, warnings]).toEqual([0, []]);
    expect(counts.agreed).toBeGreaterThan(3000);
  });

  test('has its sloped platform, its spikes on the floor, and one actor for a group and one for its clone', async () => {
    const shape = await drawn(saved('tunnel.svg'), { cell: '10mm' });
    expect(shape.cells.slice(5, 9).map((row) => row.slice(5, 15))).toEqual([
      '....=.===.',
      '..==......',
      '.=.^^.....',
      '..........',
    ]);
    expect(shape.objects.map(({ actor, at }) => [actor, ...at.map((value) => value.toFixed(2))])).toEqual([
      ['chest', '2.50', '8.00', '0.00'],
      ['chest', '15.50', '8.00', '0.00'],
    ]);
  });

  test('as plain SVG has lost the names of its layers, which can still be picked by id', async () => {
    const plain = (keys) => read(saved('tunnel-plain.svg'), { cell: '10mm', ...keys });
    expect((await plain()).warnings.map(({ code }) => code)).toContain('unnamed-layers');
    const { pieces, warnings } = await plain({ rock: { layer: 'layer1' }, platform: 'layer2', hazard: 'layer3' });
    expect(pieces[0].shape.cells).toEqual((await drawn(saved('tunnel.svg'), { cell: '10mm' })).cells);
    expect(warnings.map(({ message }) => message)).toEqual(['the layer `layer4` is not read']);
  });

  test('with `svg:` before its names, has its two pages, the floor that spans both, and an inverse clip', async () => {
    const { pieces, warnings } = await read(saved('pages.svg'), { cell: '10mm' });
    const [east, west] = pieces.map(({ shape }) => shape);
    const doors = [[0, 5, 6], [10, 5, 6]]; // prettier-ignore
    expect([pieces.map(({ id }) => id), doorsOf(east), doorsOf(west), warnings]).toEqual([
      ['east', 'west'],
      doors,
      doors,
      [],
    ]);
    expect([3, 4.63].map((x) => [isRock(east, x, 6.6), isRock(west, x, 7.4)])).toEqual([
      [true, true],
      [false, false],
    ]);
  });
});

test.each([
  ['a text', layer('rock', `${TUNNEL}<text>A</text>`)],
  ['an image', `${TUNNEL}<image href="cave.png"/>`],
  ['the mask of a shape', layer('rock', `${TUNNEL}<circle r="1" mask="url(#m)"/>`, 'display="none"')],
  ['the clip of a shape', `${TUNNEL}<circle r="1" style="clip-path:inset(10%)"/>`],
  ['a marker on a path', `${TUNNEL}<path d="M0 0h1v1z" marker-mid="url(#m)"/>`],
  ['the wide stroke of a shape', `${TUNNEL}<circle r="1" stroke="red" stroke-width="2"/>`],
  ['the length `width="50%"`', `${TUNNEL}<rect width="50%" height="1"/>`],
  ['a style sheet', `<style>.a { display: none }</style>${TUNNEL}`],
  ['the layer `lava`', layer('rock', TUNNEL) + layer('lava', '<circle r="1"/>')],
  ['what lies in no layer', `${layer('rock', TUNNEL)}<circle r="1"/>`],
])('warns that %s is not read', async (what, body) => {
  const { warnings } = await read(svg(body));
  expect(warnings.filter(({ code }) => code === 'not-read')).toMatchObject([
    { message: `${what} is not read`, line: 2 },
  ]);
});

test("Tiled's thin platforms and walls take a row", async () => {
  const map = `<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
    <objectgroup name="Platforms"><object id="1" x="16" y="16" width="32" height="4"/></objectgroup>
    <objectgroup name="Collision"><object id="2" x="0" y="44" width="64" height="4"/></objectgroup></map>`;
  const { pieces, warnings } = await read(map, {}, 'room.tmx');
  expect(pieces[0].shape.drawn).toEqual(['....', '.==.', '####']);
  expect(warnings).toEqual([]);
});

test("Tiled's polygons and ellipses are rock", async () => {
  const map = (name) => `<map orientation="orthogonal" width="10" height="10" tilewidth="16" tileheight="16">
    <objectgroup name="${name}">
      <object id="1" x="0" y="0"><polygon points="0,0 160,0 160,32 80,48 0,32"/></object>
      <object id="2" x="0" y="128" width="160" height="32"/>
      <object id="3" x="64" y="80" width="32" height="32"><ellipse/></object>
    </objectgroup></map>`;
  for (const [name, keys] of [
    ['Rock', {}],
    ['Ground', { rock: { layer: 'Ground' } }],
  ]) {
    const shape = await drawn(map(name), { doors: 'openings', ...keys }, 'chunk.tmx');
    expect(areaOf(shape)).toBeCloseTo(45 + Math.PI, 0);
    expect([doorsOf(shape), shape.objects, shape.cells.join('')]).toEqual([
      [
        [0, 5, 6],
        [10, 5, 6],
      ],
      [],
      '.'.repeat(100),
    ]);
  }
});

test("the accents of a file's name are composed in its id, as a recipe has them", async () => {
  expect((await piecesOf(svg(TUNNEL), {}, 'cafe\u0301.svg'))[0].id).toBe('caf\u00e9');
});
