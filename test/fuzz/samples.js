// One small sound project for each kind of file that is read. `file` is the one to spoil.
import { deflateSync } from 'node:zlib';

const HALL = ['##+##', '#...#', '+...+', '#...#', '##+##'];
const WALLS = HALL.map((row) => [...row].map((glyph) => Number(glyph === '#')));

const ROUTE = 'layout: { kind: route, sections: [{ id: halls, pieces: 3 }] }';
const TILES = 'layout: { kind: tiles, size: [3, 3] }';
export const recipeFor = (entry, layout = ROUTE) => `format: 1\npieces: [${entry}]\n${layout}\n`;

const PIECES = `- id: hall
  tags: [room]
  turn: true
  weight: 2
  sockets: [{ at: [1.5, 1.5], tags: [altar] }]
  parts: [{ use: pillar, at: [3, 3], chance: 0.5 }]
  map: |
${HALL.map((row) => `    ${row}`).join('\n')}
- { id: pillar, map: ['#'] }
- { id: yard, tags: room, size: [5, 5], doors: { anywhere: { width: 1, margin: 2 } } }
- id: porch
  tags: room
  max: 2
  outline: [[0, 0], [3, 0], [3, 3], [0, 3]]
  doors: [{ at: [0, 1.5], facing: west, width: 1 }, { at: [3, 1.5], facing: east }]
`;

const RECIPE = `format: 1
extends: base.yaml
options: { difficulty: [normal, hard] }
pieces: [{ from: pieces.yaml, mirror: true }]
sets: { indoors: [hall, porch] }
actors:
  rat: &small { data: { health: 3 } }
  bat: *small
  crate: { blocks: true }
layout:
  kind: route
  bounds: [60, 60]
  sections:
    - { id: entry, use: indoors, pieces: 1 }
    - id: halls
      use: { pick: [{ value: room, weight: 3 }, { value: hall }] }
      pieces: { by: difficulty, cases: { normal: 2..3 }, else: 4 }
      branches: [{ count: 1, pieces: 1, use: room, chance: 0.5 }]
      spawn: { rat: 1..2, crate: 1 }
    - { id: cellar, use: hall, pieces: 1, when: { difficulty: hard } }
`;

const WALK = `format: 1
pieces:
  - { id: hall, min: 1, map: ${JSON.stringify(HALL)} }
  - { id: earth, weight: 2, map: ['#####', '#####', '#####', '#####', '#####'] }
layout:
  kind: walk
  grid: [5, 5]
  bounds: [15, 15]
  pieces: 4..5
  avoid: north
  fill: earth
  join: path
  match: atLeast
  branches: { count: 1, pieces: 1 }
`;

const TSX = `<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="stone" tilewidth="4" tileheight="4" tilecount="4" columns="2" spacing="0" margin="0">
 <tileoffset x="0" y="0"/>
 <transformations hflip="1" vflip="1" rotate="1"/>
 <image source="stone.png" width="8" height="8"/>
 <tile id="1" type="torch" probability="0.5">
  <objectgroup><object id="1" x="0" y="0" width="4" height="4"/></objectgroup>
  <animation><frame tileid="1" duration="100"/><frame tileid="2" duration="100"/></animation>
 </tile>
 <wangsets>
  <wangset name="ground" type="corner" tile="-1">
   <wangcolor name="grass" color="#00ff00" tile="-1" probability="1"/>
   <wangcolor name="sand" color="#ffff00" tile="-1" probability="2"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="2" wangid="0,2,0,2,0,2,0,2"/>
  </wangset>
 </wangsets>
</tileset>
`;

const TEMPLATE = `<template>
 <tileset firstgid="1" source="stone.tsx"/>
 <object name="torch" gid="2" width="4" height="4"/>
</template>
`;

export const packed = (bytes) => deflateSync(bytes).toString('base64');

const TMX = `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="5" height="5" tilewidth="4" tileheight="4" infinite="0">
 <properties><property name="depth" type="int" value="2"/></properties>
 <tileset firstgid="1" source="art/stone.tsx"/>
 <imagelayer name="Sky" offsetx="0" repeatx="1"><image source="art/stone.png" width="8" height="8"/></imagelayer>
 <group name="Ground" opacity="0.5" offsety="0" tintcolor="#ff8000">
  <layer name="Floor" width="5" height="5">
   <data encoding="base64" compression="zlib">${packed(new Uint32Array(25).fill(3))}</data>
  </layer>
 </group>
 <layer name="Walls" width="5" height="5">
  <data encoding="csv">
${WALLS.join(',\n')}
</data>
 </layer>
 <objectgroup name="Marks">
  <object id="1" type="door" x="0" y="8" width="4" height="4"/>
  <object id="2" type="door" x="20" y="8"><polyline points="0,0 0,4"/></object>
  <object id="3" type="door" x="10" y="0"><point/></object>
  <object id="4" template="art/torch.tx" x="4" y="8" rotation="0"/>
  <object id="5" name="sign" x="8" y="8" width="4" height="4"><text pixelsize="4">Keep out</text></object>
 </objectgroup>
</map>
`;

const json = (value) => JSON.stringify(value, null, 1);

const TMJ = json({
  ...{ type: 'map', infinite: true, width: 5, height: 5, tilewidth: 4, tileheight: 4 },
  tilesets: [{ firstgid: 1, name: 'stone', tilewidth: 4, tileheight: 4, image: 'art/stone.png', imagewidth: 8, imageheight: 8 }], // prettier-ignore
  layers: [
    { type: 'tilelayer', name: 'Walls', chunks: [{ x: -5, y: 0, width: 5, height: 5, data: WALLS.flat() }] },
    {
      type: 'objectgroup',
      name: 'Things',
      objects: [
        { id: 1, name: 'chest', gid: 2, x: -16, y: 8, width: 4, height: 4, properties: [{ name: 'key', type: 'object', value: 2 }] }, // prettier-ignore
        { id: 2, name: 'pool', x: -12, y: 8, polygon: [{ x: 0, y: 0 }, { x: 4, y: 0 }, { x: 4, y: 4 }] }, // prettier-ignore
      ],
    },
  ],
});

const instance = { __cWid: 5, __cHei: 5, __gridSize: 4, __pxTotalOffsetX: 0 };
const LDTK_LEVEL = {
  ...{ identifier: 'Hall', pxWid: 20, pxHei: 20, bgRelPath: 'art/stone.png' },
  __bgPos: { topLeftPx: [0, 0], scale: [1, 1], cropRect: [0, 0, 8, 8] },
  fieldInstances: [{ __identifier: 'Kinds', __type: 'Array<String>', __value: ['room'] }],
  layerInstances: [
    {
      ...{ __identifier: 'Things', __type: 'Entities', layerDefUid: 2, ...instance },
      entityInstances: [
        {
          ...{ __identifier: 'Chest', iid: 'a', defUid: 3, px: [4, 4], width: 4, height: 4, __pivot: [0, 0] },
          __tile: { tilesetUid: 9, x: 4, y: 0, w: 4, h: 4 },
          fieldInstances: [
            { __identifier: 'Patrol', __type: 'Array<Point>', __value: [{ cx: 2, cy: 2 }] },
            { __identifier: 'Key', __type: 'EntityRef', __value: { entityIid: 'a' } },
          ],
        },
      ],
    },
    {
      ...{ __identifier: 'Collisions', __type: 'IntGrid', layerDefUid: 1, __tilesetDefUid: 9, ...instance },
      autoLayerTiles: [{ px: [0, 0], src: [4, 4], f: 1, a: 0.5 }],
      intGridCsv: WALLS.flat(),
    },
  ],
};
const ldtkOf = (level) =>
  json({
    defs: {
      layers: [{ uid: 1, intGridValues: [{ value: 1, identifier: 'walls', color: '#336699' }] }],
      tilesets: [{ uid: 9, identifier: 'stone', relPath: 'art/stone.png', pxWid: 8, pxHei: 8, tileGridSize: 4, padding: 0 }], // prettier-ignore
    },
    levels: [level],
  });

const SVG = `<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="10cm" height="10cm" viewBox="0 0 10 10">
 <defs><circle id="boulder" cx="0" cy="0" r="0.5"/></defs>
 <g inkscape:groupmode="layer" inkscape:label="rock" transform="translate(0 0) scale(1)">
  <rect x="0" y="0" width="10" height="2" rx="0"/>
  <path d="M 0 8 L 3 8 C 4 7 6 7 7 8 A 1 1 0 0 1 8 8 H 10 V 10 H 0 Z"/>
  <use href="#boulder" x="5" y="2"/>
 </g>
 <g inkscape:groupmode="layer" inkscape:label="sockets"><circle inkscape:label="light" cx="5" cy="5" r="0.3"/></g>
</svg>
`;

const CORNERS = Buffer.from(Float32Array.of(0, 0, 0, 4, 0, 0, 4, 3, 4).buffer);
const MODEL = {
  asset: { version: '2.0' },
  scenes: [{ nodes: [0] }],
  nodes: [
    { name: 'room', mesh: 0, children: [1, 2] },
    { name: 'door', translation: [2, 0, 4], extras: { width: 2 } },
    { name: 'socket_post', translation: [1, 0, 1], rotation: [0, 0, 0, 1], scale: [1, 1, 1] },
  ],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [4, 3, 4] }],
  bufferViews: [{ buffer: 0, byteLength: 36 }],
};
const GLTF = json({ ...MODEL, buffers: [{ byteLength: 36, uri: 'room.bin' }] });

function glbOf(model) {
  const text = JSON.stringify({ ...model, buffers: [{ byteLength: 36 }] });
  const padded = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const words = (...all) => Buffer.from(Uint32Array.from(all).buffer);
  const head = words(0x46546c67, 2, 28 + padded.length + 36, padded.length, 0x4e4f534a);
  return Buffer.concat([head, padded, words(36, 0x004e4942), CORNERS]);
}

const WFC = `<set>
 <tiles>
  <tile name="empty" symmetry="X" weight="2"/>
  <tile name="line" symmetry="I" weight="0.5"/>
 </tiles>
 <neighbors>
  <neighbor left="empty" right="empty"/>
  <neighbor left="empty" right="line 1"/>
  <neighbor left="line" right="line"/>
 </neighbors>
 <subsets><subset name="bare"><tile name="empty"/></subset></subsets>
</set>
`;

const CAMPAIGN = `format: 1
options: { length: [short, long] }
campaign:
  - { id: gate, level: { from: room.tmx, view: top }, seed: 3, data: { title: Arrival } }
  - id: halls
    recipe: [level.yaml]
    count: { by: length, cases: { short: 1..2, long: 3 } }
    options: { difficulty: [normal, hard] }
  - { id: end, level: level.yaml, chance: 0.5 }
`;

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAAAAADhZOFXAAAADklEQVR4XmNgOAGFlDEAd/UZAaCv1jUAAAAASUVORK5CYII=';
const ART = { 'art/stone.png': Buffer.from(PNG, 'base64'), 'art/stone.tsx': TSX, 'art/torch.tx': TEMPLATE };
/** Each reads the next twice. Nothing sound names them. */
const LISTS = Object.fromEntries(
  Array.from({ length: 41 }, (_, i) => [`lists/${i}.yaml`, i < 40 ? `- from: ${i + 1}.yaml\n`.repeat(2) : '[]']),
);
const WRITTEN = { 'level.yaml': RECIPE, 'base.yaml': 'format: 1\nunit: 2\n', 'pieces.yaml': PIECES };
const TILED = { 'level.yaml': recipeFor('{ from: room.tmx, turn: true }'), 'room.tmx': TMX, ...ART };
const ONE = 'layout: { kind: route, sections: [{ id: halls, pieces: 1 }] }';
const LDTK_RECIPE = recipeFor('{ from: world.ldtk, doors: openings, fields: { tags: Kinds }, turn: true }');

const drawn = (file, content, recipe, more = ART) => ({
  file,
  files: { ...more, 'level.yaml': recipe, [file]: content },
});

export const SAMPLES = {
  recipe: { file: 'level.yaml', files: WRITTEN },
  walk: { file: 'level.yaml', files: { 'level.yaml': WALK } },
  pieces: { file: 'pieces.yaml', files: { ...WRITTEN, ...LISTS } },
  tmx: { file: 'room.tmx', files: TILED },
  tileset: { file: 'art/stone.tsx', files: TILED },
  template: { file: 'art/torch.tx', files: TILED },
  image: { file: 'art/stone.png', files: TILED },
  tmj: drawn('room.tmj', TMJ, recipeFor('{ from: room.tmj, doors: openings, boundary: map }')),
  ldtk: drawn('world.ldtk', ldtkOf(LDTK_LEVEL), LDTK_RECIPE),
  ldtkl: drawn('world/hall.ldtkl', json(LDTK_LEVEL), LDTK_RECIPE, {
    ...ART,
    'world.ldtk': ldtkOf({ ...LDTK_LEVEL, layerInstances: null, externalRelPath: 'world/hall.ldtkl' }),
  }),
  svg: drawn('cave.svg', SVG, `view: side\n${recipeFor('{ from: cave.svg }')}`, {}),
  gltf: drawn('room.gltf', GLTF, recipeFor('{ from: room.gltf }', ONE), { 'room.bin': CORNERS }),
  glb: drawn('room.glb', glbOf(MODEL), recipeFor('{ from: room.glb }', ONE), {}),
  wang: drawn('art/stone.tsx', TSX, recipeFor('{ from: art/stone.tsx }', TILES)),
  wfc: drawn('rules.xml', WFC, recipeFor('{ from: rules.xml }', TILES), {}),
  campaign: { file: 'campaign.yaml', files: { ...TILED, ...WRITTEN, 'campaign.yaml': CAMPAIGN } },
};
