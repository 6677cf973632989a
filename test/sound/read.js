// Reads the walls out of written files, as a game would. Nothing here comes from the product.
//
// A world is `{ cell(x, y), fenced(x, y, side) }`: the kind of a cell, and whether a wall of no thickness lies on one
// of its sides.

export const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** One name for the edge between two cells, from whichever of them it is seen. */
export const edgeName = (x, y, side) => `${2 * x + STEPS[side][0]},${2 * y + STEPS[side][1]}`;

/** The names of the edges that a segment along the grid covers. */
export function edgesAlong([[x0, y0], [x1, y1]]) {
  const names = [];
  if (x0 === x1) for (let y = Math.floor(Math.min(y0, y1)); y < Math.max(y0, y1); y++) names.push(edgeName(x0, y, 2));
  else for (let x = Math.floor(Math.min(x0, x1)); x < Math.max(x0, x1); x++) names.push(edgeName(x, y0, 3));
  return names;
}

const worldOf = (rows, fences = new Set()) => ({
  cell: (x, y) => rows[y]?.[x] ?? 'outside',
  fenced: (x, y, side) => fences.size > 0 && fences.has(edgeName(x, y, side)),
});

/** A wall of no thickness is written as a narrow box along it, in pixels. */
function fencesOf(boxes, cell) {
  const cornersOf = ([x, y, width, height]) => [
    [x, y],
    [x + width, y + height],
  ];
  return new Set(boxes.flatMap((box) => edgesAlong(cornersOf(box).map((at) => at.map((px) => Math.round(px / cell))))));
}

const inRows = (cells, width) =>
  Array.from({ length: cells.length / width }, (_, y) => cells.slice(y * width, (y + 1) * width));

const GLYPHS = {
  ' ': 'outside',
  '#': 'solid',
  '.': 'open',
  '+': 'door',
  '=': 'platform',
  H: 'ladder',
  '^': 'hazard',
  '~': 'water',
  '!': 'harmful',
  '%': 'breakable',
};

export const readText = (text) => worldOf(text.split('\n').map((row) => [...row].map((glyph) => GLYPHS[glyph])));

export function readTmx(xml) {
  const [, firstGid, tiles] = xml.match(/<tileset firstgid="(\d+)" name="Cells"([^]*?)<\/tileset>/);
  const kinds = new Map([[0, 'open']]);
  for (const [, id, kind] of tiles.matchAll(/<tile id="(\d+)" (?:type|class)="(\w+)"/g))
    kinds.set(+firstGid + +id, kind);
  // A piece may have a layer of that name too, and the level's own comes last.
  const layers = xml.matchAll(/<layer [^>]*name="Collision[ \d]*"[^>]*width="(\d+)"[^]*?<data[^>]*>([^<]*)/g);
  const [, width, csv] = [...layers].at(-1);
  const cells = csv.split(',').map((gid) => kinds.get(Number(gid)));
  const [thin = ''] = xml.match(/<objectgroup [^>]*name="Thin walls"[^]*?<\/objectgroup>/) ?? [];
  const numberIn = (tag, name) => Number(tag.match(` ${name}="([^"]*)"`)[1]);
  const boxes = [...thin.matchAll(/<object [^>]*/g)].map(([tag]) =>
    ['x', 'y', 'width', 'height'].map((name) => numberIn(tag, name)),
  );
  // On an isometric map, Tiled measures objects along both axes in a tile's height.
  const cell = numberIn(xml, /<map [^>]*"isometric"/.test(xml) ? 'tileheight' : 'tilewidth');
  return worldOf(inRows(cells, Number(width)), fencesOf(boxes, cell));
}

export function readLdtk(text) {
  const { defs, levels } = JSON.parse(text);
  const layer = levels[0].layerInstances.find((each) => /^Collision(_\d+)?$/.test(each.__identifier));
  const { intGridValues } = defs.layers.find(({ uid }) => uid === layer.layerDefUid);
  const kinds = new Map([[0, 'open'], ...intGridValues.map(({ value, identifier }) => [value, identifier])]);
  const cells = layer.intGridCsv.map((value) => kinds.get(value));
  const thin = levels[0].layerInstances.find((each) => each.__identifier === 'Thin_walls')?.entityInstances ?? [];
  const boxes = thin.map(({ px: [x, y], __pivot, width, height }) => [
    x - __pivot[0] * width,
    y - __pivot[1] * height,
    width,
    height,
  ]);
  return worldOf(inRows(cells, layer.__cWid), fencesOf(boxes, layer.__gridSize));
}

/** Shapes do not say what is outside: that is whatever lies beyond their walls. */
export function readShapes(text) {
  const { size, solids, platforms, ladders, hazards, water, harmful, breakables, walls, rock } = JSON.parse(text);
  const rows = Array.from({ length: size[1] }, () => Array(size[0]).fill('open'));
  const barring = { hazard: hazards, water, harmful, breakable: breakables };
  for (const [kind, boxes] of Object.entries({ platform: platforms, ladder: ladders, ...barring, solid: solids }))
    for (const { x, y, width, height } of boxes)
      for (let row = y; row < y + height; row++) rows[row].fill(kind, x, x + width);
  rows.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) if (rock.some((ring) => holds(ring, x + 0.5, y + 0.5))) row[x] = 'solid';
  });
  return { ...worldOf(rows, new Set(walls.flatMap(edgesAlong))), hasRock: rock.length > 0 };
}

function holds(ring, x, y) {
  const crossed = ring.filter(([x0, y0], i) => {
    const [x1, y1] = ring[(i + 1) % ring.length];
    return y0 > y !== y1 > y && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0);
  });
  return crossed.length % 2 === 1;
}

export function readNav(text) {
  const { bits, cells, origin, spacing, doors } = JSON.parse(text);
  const inDoors = new Set(doors.flatMap(({ steps }) => steps.map(String)));
  const has = (x, y, bit) => ((cells[y]?.[x] ?? 0) & bit) !== 0;
  return {
    walkable: (x, y) => has(x, y, bits.walkable),
    blocked: (x, y) => has(x, y, bits.blocked),
    exits: (x, y, side) => has(x, y, 1 << side),
    hasDoor: (x, y, side) => inDoors.has(`${y * cells[0].length + x},${side}`),
    cellAt: (point) => [0, 1].map((axis) => Math.round((point[axis] - origin[axis]) / spacing)),
  };
}
