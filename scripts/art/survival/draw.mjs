// Draws the tiles, scenes and art of examples/survival: `node scripts/art/survival/draw.mjs`.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { deflateSync } from 'node:zlib';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { noiseOf, randomOf } from './chance.mjs';
import { PAVING, SPRITES } from './sprites.mjs';
import { landOf, SIDE, TILES } from './tiles.mjs';

const FOLDER = new URL('../../../examples/survival/', import.meta.url);
const [CELL, SPRITE, COLUMNS] = [16, 96, 8];

/** The colour in which each mask shows in Tiled, from the bottom layer up. */
const PAINTS = { B: '#5c9a45', C: '#8c8c8c', trail: '#d8bf88', liquid: '#3b82d6', chasm: '#1c1c28', cliff: '#5a4636', paving: '#e0e0e0', scrub: '#e6e65a', forest: '#0a5020', resource: '#e63030' }; // prettier-ignore
const FIRST_SPRITE = Object.keys(PAINTS).length + 1;

/** For each biome and prefab: the least gap between props, how much of the scene they fill, and which they are. */
const SCENES = {
  'jungle-forest': [
    2.9,
    0.9,
    'kapok kapok fig fig fig palm palm kapok fig fig palm kapok fig fig palm kapok fig palm fig flametree',
  ],
  'jungle-scrub': [4, 0.45, 'fern fern fern fern fern palm boulder'],
  'desert-forest': [4, 0.6, 'cactus cactus datepalm datepalm hoodoo thorn agave'],
  'desert-scrub': [5, 0.4, 'agave thorn rubble rubble cactus'],
  'acid-forest': [3.4, 0.75, 'toadstool toadstool puffball puffball tendril spore'],
  'acid-scrub': [4.5, 0.45, 'spore reed reed tendril'],
  'magma-forest': [3.8, 0.7, 'spire spire cinder cinder vent clinker'],
  'magma-scrub': [4.5, 0.4, 'clinker clinker ashweed ashweed vent'],
};
const SCENE_SIDE = 56;

function save(path, content) {
  mkdirSync(new URL('.', new URL(path, FOLDER)), { recursive: true });
  writeFileSync(new URL(path, FOLDER), content);
}

const saveXml = (path, lines) => save(path, `<?xml version="1.0" encoding="UTF-8"?>\n${lines.flat(9).join('\n')}\n`);

const savePng = (path, width, height, inner) =>
  save(
    path,
    new Resvg(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${inner}</svg>`)
      .render()
      .asPng(),
  );

function properties(values, indent) {
  const types = { number: ' type="float"', boolean: ' type="bool"' };
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  const lines = given.map(
    ([name, value]) => ` <property name="${name}"${types[typeof value] ?? ''} value="${value}"/>`,
  );
  return lines.length ? ['<properties>', ...lines, '</properties>'].map((line) => indent + line) : [];
}

function saveTileset(name, side, columns, drawings, more, tiles) {
  const rows = Math.ceil(drawings.length / columns);
  const placed = drawings.map(
    (svg, i) =>
      `<g transform="translate(${((i % columns) + 0.5) * side} ${(Math.floor(i / columns) + 0.5) * side})">${svg}</g>`,
  );
  savePng(`art/${name}.png`, columns * side, rows * side, placed.join(''));
  saveXml(`art/${name}.tsx`, [
    `<tileset version="1.10" name="${name}" tilewidth="${side}" tileheight="${side}" tilecount="${columns * rows}" columns="${columns}"${more}>`,
    ` <image source="${name}.png" width="${columns * side}" height="${rows * side}"/>`,
    tiles,
    '</tileset>',
  ]);
}

function saveMap(path, [width, height], values, masks, objects) {
  const layers = Object.keys(PAINTS).flatMap((name, i) => {
    if (!masks.has(name)) return [];
    const gids = Uint32Array.from(masks.get(name), (painted) => painted * (i + 1));
    const opacity = ['scrub', 'forest', 'resource'].includes(name) ? ' opacity="0.3"' : '';
    return [
      ` <layer id="${i + 2}" name="mask ${name}" width="${width}" height="${height}"${opacity}>`,
      `  <data encoding="base64" compression="zlib">${deflateSync(gids, { level: 9 }).toString('base64')}</data>`,
      ' </layer>',
    ];
  });
  saveXml(path, [
    `<map version="1.10" orientation="orthogonal" renderorder="right-down" width="${width}" height="${height}" tilewidth="${CELL}" tileheight="${CELL}" infinite="0" backgroundcolor="#a8a070" nextlayerid="${FIRST_SPRITE + 1}" nextobjectid="${objects.length + 1}">`,
    properties(values, ' '),
    ' <tileset firstgid="1" source="../art/paints.tsx"/>',
    ` <tileset firstgid="${FIRST_SPRITE}" source="../art/things.tsx"/>`,
    layers,
    ' <objectgroup id="1" name="Things">',
    objects.map((object, i) => `  <object id="${i + 1}" ${object}`),
    ' </objectgroup>',
    '</map>',
  ]);
}

const at = (x, y) => `x="${Math.round(x * CELL)}" y="${Math.round(y * CELL)}"`;
const prop = ([name, x, y]) =>
  `gid="${FIRST_SPRITE + SPRITES.findIndex((each) => each.name === name)}" ${at(x, y)} width="${SPRITE}" height="${SPRITE}"/>`;

function drawTile(id, { edges, tags = 'common', weight, min, max, squares, props = [] }) {
  const { size, masks, sockets } = landOf(id);
  const objects = [
    ...sockets.map(({ name, x, y }) => `name="${name}" type="socket" ${at(x, y)}><point/></object>`),
    ...props.map(prop),
  ];
  if (squares?.join().includes('.')) {
    const corners = [[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]].map((corner) => corner.map((value) => value * SIDE * CELL)); // prettier-ignore
    objects.push(`name="boundary" ${at(0, 0)}><polygon points="${corners.join(' ')}"/></object>`);
  }
  saveMap(`tiles/${id}.tmx`, size, { edges: 'land', ...edges, tags, weight, min, max }, masks, objects);
}

/** Props keep their gap across the scene's edges too, since it repeats. */
function drawScene(id, [gap, filled, kinds]) {
  const [random, clumps] = [randomOf(id), noiseOf(id, 16)];
  const wrapped = (offset) => Math.min(Math.abs(offset), SCENE_SIDE - Math.abs(offset));
  const names = kinds.split(' ');
  const props = [];
  for (let tries = 0; tries < 5000; tries++) {
    const [x, y] = [random() * SCENE_SIDE, random() * SCENE_SIDE];
    if (
      clumps(x, y) + 0.5 > filled * 1.05 ||
      props.some(([, px, py]) => Math.hypot(wrapped(x - px), wrapped(y - py)) < gap)
    )
      continue;
    props.push([names[Math.floor(random() * names.length)], x, y]);
  }
  const [biome, prefab] = id.split('-');
  saveMap(`scenes/${id}.tmx`, [SCENE_SIDE, SCENE_SIDE], { tags: `${biome}, ${prefab}` }, new Map(), props.map(prop));
}

await initWasm(readFileSync(createRequire(import.meta.url).resolve('@resvg/resvg-wasm/index_bg.wasm')));
savePng('art/paving.png', 64, 64, PAVING);
saveTileset(
  'paints',
  CELL,
  FIRST_SPRITE - 1,
  Object.values(PAINTS).map((fill) => `<rect x="-8" y="-8" width="16" height="16" fill="${fill}"/>`),
  '',
  [],
);
saveTileset(
  'things',
  SPRITE,
  COLUMNS,
  SPRITES.map(({ svg }) => svg),
  ' objectalignment="center"',
  SPRITES.map(({ name, upright }, id) => [
    ` <tile id="${id}" type="${name}">`,
    properties({ upright: upright || undefined }, '  '),
    ' </tile>',
  ]),
);
for (const [id, tile] of Object.entries(TILES)) drawTile(id, tile);
for (const [id, scene] of Object.entries(SCENES)) drawScene(id, scene);
