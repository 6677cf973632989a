// Writes each drawing of a draft as text, as a Tiled map or as a level of an LDtk project.
import { encode } from 'fast-png';
import { cellsOf, sizeOf } from './drawing.js';

const CELL = 8;
const SHEET = encode({ width: 2 * CELL, height: CELL, data: new Uint8Array(8 * CELL * CELL).fill(255) });
const KINDS = {
  solid: '#',
  hazard: '^',
  ladder: 'H',
  platform: '=',
  door: '+',
  maybe: '?',
  water: '~',
  harmful: '!',
  breakable: '%',
};

function asText({ keys, rows, marks }) {
  const map = rows.map((row) => [...row]);
  const legend = { '?': { maybe: 'solid' } };
  const onFloor = marks.filter(({ at: [x, y] }) => map[y][x] === '.');
  onFloor.forEach(({ at: [x, y], ...meaning }, i) => (legend[(map[y][x] = 'abcdefghijklmnopq'[i])] = meaning));
  return { ...keys, map: map.map((row) => row.join('')), legend };
}

/** The keys beside `from`. A selector that picks nothing is an error, so only what is drawn gets one. */
function keysOf(drawing, selectorOf) {
  const { door, ...cells } = Object.fromEntries(
    Object.keys(KINDS).flatMap((kind) => (cellsOf(drawing, KINDS[kind]).length ? [[kind, selectorOf(kind)]] : [])),
  );
  const doors = [door ?? [], drawing.keys.doors ?? []].flat();
  return { ...drawing.keys, ...cells, ...(doors.length && { doors }) };
}

const element = (name, attributes, ...children) => {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${value}"`);
  return `<${name}${pairs.join('')}>${children.join('\n')}</${name}>`;
};

function asTiled(drawing, files, random) {
  const [width, height] = sizeOf(drawing);
  const layer = (name, glyphs, gid) => {
    const gids = drawing.rows.flat().map((glyph) => (glyphs.includes(glyph) ? gid : 0));
    return element('layer', { name, width, height }, element('data', { encoding: 'csv' }, gids.join()));
  };
  const box = (type, [x, y], ...children) =>
    element('object', { type, x: x * CELL, y: y * CELL, width: CELL, height: CELL }, ...children);
  const tagged = (value) => element('properties', {}, element('property', { name: 'tags', value }));
  const objects = drawing.marks.map(({ at, actor, socket }) =>
    actor ? box(actor, at) : box('socket', at, tagged(socket)),
  );
  const wallsAreObjects = random.chance(0.25);
  const walls = cellsOf(drawing, '#').map((cell) => box('wall', cell));
  const cell = { tilewidth: CELL, tileheight: CELL };
  const image = element('image', { source: 'sheet.png', width: 2 * CELL, height: CELL });
  const from = `${drawing.keys.id}.tmx`;
  files[from] = element(
    'map',
    { orientation: 'orthogonal', width, height, ...cell },
    element('tileset', { firstgid: 1, name: 'sheet', ...cell, tilecount: 2, columns: 2 }, image),
    layer('floor', '.+^H=#?~!%', 1),
    ...Object.entries(KINDS).map(([kind, glyph]) =>
      kind === 'solid' && wallsAreObjects ? element('objectgroup', { name: kind }, ...walls) : layer(kind, glyph, 2),
    ),
    element('objectgroup', { name: 'things' }, ...objects),
  );
  return { ...keysOf(drawing, (kind) => ({ layer: kind })), from };
}

function asLdtk(drawing, files) {
  const [__cWid, __cHei] = sizeOf(drawing);
  const grid = { __cWid, __cHei, __gridSize: CELL };
  const entityInstances = drawing.marks.map(({ at: [x, y], actor, socket }) => ({
    __identifier: actor ?? 'socket',
    __pivot: [0, 0],
    defUid: 3,
    px: [x * CELL, y * CELL],
    width: CELL,
    height: CELL,
    fieldInstances: socket ? [{ __identifier: 'tags', __type: 'String', __value: socket }] : [],
  }));
  const intGridValues = Object.keys(KINDS).map((identifier, i) => ({ value: i + 1, identifier, color: '#808080' }));
  const intGridCsv = drawing.rows.flat().map((glyph) => Object.values(KINDS).indexOf(glyph) + 1);
  const layerInstances = [
    { __identifier: 'Things', __type: 'Entities', layerDefUid: 2, ...grid, entityInstances },
    { __identifier: 'Ground', __type: 'IntGrid', layerDefUid: 1, ...grid, intGridCsv },
  ];
  const from = `${drawing.keys.id}.ldtk`;
  files[from] = JSON.stringify({
    defs: { layers: [{ uid: 1, intGridValues }], tilesets: [] },
    levels: [{ identifier: 'Room', pxWid: __cWid * CELL, pxHei: __cHei * CELL, fieldInstances: [], layerInstances }],
  });
  // Without `solid`, every value of the grid would be taken for wall.
  return cellsOf(drawing, '#').length
    ? { ...keysOf(drawing, (kind) => ({ layer: 'Ground', values: [kind] })), from }
    : asText(drawing);
}

/** Adds the drawings to the recipe's pieces, and gives the recipe's files by path. */
export function filesOf({ random, recipe, drawings }) {
  const files = { 'sheet.png': SHEET };
  const media = random.pick([[asText], [asText], [asTiled], [asLdtk], [asText, asTiled, asLdtk]]);
  recipe.pieces.push(...drawings.map((drawing) => random.pick(media)(drawing, files, random)));
  return { ...files, 'level.yaml': JSON.stringify(recipe, null, 1) };
}
