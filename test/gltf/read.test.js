import { describe, expect, test } from 'vitest';
import { bake, memoryFiles } from '../../src/bake/index.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { block, CUBE_BYTES, gltf, near, ONE_PIECE, piecesFrom, yaw } from './files.js';

const ROOM = block('room', [0, 0, 0], [7.3, 3, 4]);

async function pieceWith(nodes, keys, more) {
  const [piece] = await piecesFrom({ from: 'room.gltf', ...keys }, { 'room.gltf': gltf(nodes) }, more);
  return piece;
}
const shapeWith = async (...given) => (await pieceWith(...given)).shape;

describe('bounds', () => {
  test('are those of the mesh, with height as z', async () => {
    expect(await pieceWith([ROOM])).toMatchObject({
      id: 'room',
      shape: { size: [7.3, 4, 3], boxes: [{ min: [0, 0, 0], max: [7.3, 4, 3] }], mesh: { file: 'room.gltf' } },
    });
  });

  test('in side view, have y down and z toward the viewer', async () => {
    expect((await shapeWith([ROOM], {}, { view: 'side' })).boxes).toEqual([{ min: [0, -3, 0], max: [7.3, 0, 4] }]);
  });

  test('are in cells, after `scale`', async () => {
    expect((await shapeWith([ROOM], { scale: 4 }, { unit: 2 })).size).toEqual([14.6, 8, 6]);
  });

  test('follow nested, turned and mirrored nodes', async () => {
    const inner = { rotation: yaw(90), children: [block('slab', [1, 0, 0], [3, 1, 1])] };
    const { boxes } = await shapeWith([{ scale: [-1, 1, 1], translation: [10, 0, 0], children: [inner] }]);
    expect(boxes).toEqual([{ min: [9, -3, 0], max: [10, -1, 1] }]);
  });

  test('come from `bounds` nodes, as cubes or empties, each turned as drawn', async () => {
    const empty = { name: 'bounds.001', translation: [5, 1, 5], scale: [2, 1, 0.5], rotation: yaw(-30) };
    const { boxes } = await shapeWith([ROOM, block('bounds', [0, 0, 0], [2, 3, 9]), empty]);
    expect(boxes).toEqual([
      { min: [0, 0, 0], max: [2, 9, 3] },
      { min: near([3, 4.5, 0], 4), max: near([7, 5.5, 2], 4), turn: 30 },
    ]);
  });

  test('leave out what `hide` names', async () => {
    expect((await shapeWith([ROOM, block('UCX_room.001', [0, 0, 0], [9, 9, 9])], { hide: 'UCX_*' })).size).toEqual([
      7.3, 4, 3,
    ]);
  });

  test('come from `boxes` in the recipe before all else', async () => {
    const { boxes, mesh } = await shapeWith([ROOM], { boxes: [[[1, 1, 0], [2, 2, 2]]] }); // prettier-ignore
    expect(boxes).toEqual([{ min: [1, 1, 0], max: [2, 2, 2] }]);
    expect(mesh.file).toBe('room.gltf');
  });

  test("leave out a door's leaf and stand-in meshes", async () => {
    const door = { name: 'door', translation: [7.3, 0, 2], children: [block('open', [0, 0, 0], [1, 2, 0.1])] };
    const preview = block('crate', [9, 0, 0], [10, 1, 1], { extras: { marker: 'prop' } });
    expect((await shapeWith([ROOM, door, preview])).size).toEqual([7.3, 4, 3]);
  });
});

describe('a piece of cells', () => {
  test.each([
    ['middle', [-2, 0, -1], [2.6, 1, 1], [2, 1, 0]],
    ['corner', [0, 0, -2], [4, 1, 0], [0, 2, 0]],
  ])('finds an origin at the %s of its mesh', async (_, min, max, origin) => {
    const shape = await shapeWith([block('tile', min, max)], { size: [4, 2] });
    expect(shape).toMatchObject({ cells: ['....', '....'], mesh: { origin } });
  });

  test.each([{ size: [4, 2] }, { map: ['####', '#...'] }])('keeps its markers: %j', async (keys) => {
    const markers = [{ name: 'door', translation: [2, 0.05, 0.5] }, { name: 'socket_loot', translation: [0.5, 0, 0.5] }]; // prettier-ignore
    const { doors, sockets } = await shapeWith([block('tile', [-2, 0, -1], [2, 1, 1]), ...markers], keys);
    expect(doors).toEqual([{ at: [4, 1.5, 0], facing: [1, 0, 0], width: 1 }]);
    expect(sockets).toEqual([{ at: [2.5, 1.5, 0], tags: ['loot'] }]);
  });
});

describe('doors', () => {
  const doorOf = async (node, ...more) => (await shapeWith([ROOM, node], ...more)).doors[0];

  test.each([
    [[7.3, 0, 2], [1, 0, 0]],
    [[0, 0, 1], [-1, 0, 0]],
    [[3, 0, 4], [0, 1, 0]],
    [[3, 0, -0.2], [0, -1, 0]],
  ])('never turned, at %j, face out', async ([x, y, z], facing) => {
    const door = await doorOf({ name: 'Door.003', translation: [x, y, z].map(Math.fround) });
    expect(door).toEqual({ at: [x, z, y], facing, width: 1 });
  }); // prettier-ignore

  test("face along Blender's Y axis, at the very angle typed", async () => {
    const { facing } = await doorOf({ name: 'door', rotation: yaw(-120) });
    const [written] = (await shapeWith([ROOM], { doors: [{ at: [0, 0, 0], facing: 30 }] })).doors;
    expect(facing).toEqual(written.facing);
    expect((await doorOf({ name: 'door', rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2] })).facing).toEqual([0, 0, 1]);
  });

  test('turn with a mirrored parent', async () => {
    const mirrored = { scale: [-1, 1, 1], children: [{ name: 'door', translation: [1, 0, 0], rotation: yaw(-90) }] };
    expect(await doorOf(mirrored)).toMatchObject({ at: [-1, 0, 0], facing: [-1, 0, 0] });
  });

  test.each([
    { name: 'door_north type=blast width=2.5 facing=down optional=true.001' },
    { name: 'Empty', extras: { marker: 'door', type: 'blast', width: 2.5, facing: 'down', optional: 1 } },
  ])('take properties from %j', async (node) => {
    expect(await doorOf(node)).toEqual({
      at: [0, 0, 0],
      facing: [0, 0, -1],
      type: 'blast',
      width: 2.5,
      optional: true,
    });
  });

  test('take the width of their type', async () => {
    expect((await doorOf({ name: 'door type=blast' }, {}, { doors: { blast: { width: 3 } } })).width).toBe(3);
  });

  test.each([block('door', [0, 0, 0], [1, 1, 1]), { name: 'door', children: [ROOM] }, { name: 'doorbell' }])(
    'are not made of what is merely called so: %#',
    async (node) => expect(await doorOf(node)).toBeUndefined(),
  );

  test.each([{ name: 'Conn*' }, { name: 'Connector' }, { property: 'exit' }, { property: { exit: 2 } }])(
    'are picked by %j',
    async (selector) => {
      const node = { name: 'Connector.001', extras: { exit: 2 }, translation: [7.3, 0, 2] };
      expect(await doorOf(node, { doors: [{ ...selector, type: 'wide' }] })).toMatchObject({
        facing: [1, 0, 0],
        type: 'wide',
      });
    },
  );
});

test('sockets take tags from their name, a turn, and other extras as data', async () => {
  const node = {
    name: 'socket_post high.002',
    translation: [1, 2, 3],
    rotation: yaw(-90),
    extras: { squad: 'red', $by: 1 },
  };
  const { sockets } = await shapeWith([ROOM, node], { sockets: [{ at: [1, 1], tags: 'more' }] });
  expect(sockets).toEqual([
    { at: [1, 3, 2], tags: ['post', 'high'], turn: 90, data: { squad: 'red' } },
    { at: [1, 1, 0], tags: ['more'] },
  ]);
});

test('props and lights become rules of the piece', async () => {
  const light = {
    type: 'spot',
    color: [1, 0.21586, 0],
    intensity: 50,
    range: 8,
    spot: { outerConeAngle: Math.PI / 6 },
  };
  const { props, lights } = await pieceWith([
    ROOM,
    { name: 'prop_crate barrel chance=0.25', translation: [1, 0, 2], rotation: yaw(-45) },
    {
      name: 'Spot',
      light,
      translation: [1, 3, 2],
      rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2],
      extras: { chance: Math.fround(0.7) },
    },
    { name: 'Sun', light: { type: 'directional' } },
    { name: 'light color=#ff0000,#00ff00 intensity=5..9' },
  ]);
  expect(props).toMatchObject([{ actor: ['crate', 'barrel'], at: [1, 2, 0], chance: 0.25, turn: [45, 45] }]);
  expect(lights).toMatchObject([
    {
      type: 'spot',
      at: [1, 2, 3],
      color: ['#ff8000'],
      intensity: [50, 50],
      range: 8,
      angle: 30,
      direction: [0, 0, -1],
      chance: 0.7,
    },
    { type: 'point', color: ['#ff0000', '#00ff00'], intensity: [5, 9] },
  ]);
});

describe('several pieces in one file', () => {
  const hall = {
    name: 'piece_hall big weight=3',
    translation: [20, 0, 0],
    children: [ROOM, { name: 'door', translation: [7.3, 0, 1] }],
  };
  const cell = {
    name: 'Cold cell',
    extras: { marker: 'piece', tags: 'small dark', loot: 2 },
    translation: [40, 0, 9],
    children: [ROOM],
  };
  const files = { 'kit.gltf': gltf([{ name: 'Root', scale: [2, 2, 2], children: [hall, cell] }]) };

  test('are marked, and each has its own origin', async () => {
    expect(await piecesFrom({ from: 'kit.gltf' }, files)).toMatchObject([
      {
        id: 'Cold cell',
        tags: ['small', 'dark'],
        data: { loot: 2 },
        shape: { boxes: [{ min: [0, 0, 0], max: [14.6, 8, 6] }], doors: [] },
      },
      { id: 'hall', tags: ['big'], weight: 3, shape: { doors: [{ at: [14.6, 2, 0], facing: [1, 0, 0] }] } },
    ]);
  });

  test('are picked by `nodes`', async () => {
    const pack = {
      'pack.gltf': gltf(['wall_a', 'wall_b', 'floor'].map((name, i) => block(name, [i, 0, 0], [i + 1, 1, 1]))),
    };
    const pieces = await piecesFrom({ from: 'pack.gltf', nodes: 'wall*' }, pack);
    expect(pieces.map(({ id, shape }) => [id, shape.boxes[0].min])).toEqual([['wall_a', [0, 0, 0]], ['wall_b', [0, 0, 0]]]); // prettier-ignore
    const [refusal] = await refusalOf(() => piecesFrom({ from: 'pack.gltf', nodes: 'flor' }, pack));
    expect(refusal).toMatchObject({ code: 'no-match', help: 'did you mean `floor`?' });
  });

  test('are picked by `scenes`', async () => {
    const scenes = [{ name: 'small', nodes: [0] }, { name: 'large', nodes: [1] }]; // prettier-ignore
    const file = gltf([block('a', [0, 0, 0], [1, 1, 1]), ROOM], { scenes });
    const pieces = await piecesFrom({ from: 'kit.gltf', scenes: '*' }, { 'kit.gltf': file });
    expect(pieces.map(({ id, shape }) => [id, shape.size[0]])).toEqual([['large', 7.3], ['small', 1]]); // prettier-ignore
  });
});

describe('files beside it', () => {
  const naming = (uri) => gltf([ROOM], { buffers: [{ byteLength: 168, uri }], images: [{ uri: '../paint.png' }] });

  test.each(['d%C3%A9cor%20100%25.bin', 'décor 100%.bin', '.\\décor 100%.bin'])(
    'are found by %s, and are assets',
    async (uri) => {
      const files = { 'kit/room.gltf': `\ufeff${naming(uri)}`, 'kit/décor 100%.bin': CUBE_BYTES, 'paint.png': 'png' };
      const { assets } = await bakeRecipe({ pieces: [{ from: 'kit/room.gltf' }], layout: ONE_PIECE }, files);
      expect(assets).toEqual(['kit/décor 100%.bin', 'kit/room.gltf', 'paint.png']);
    },
  );

  test.each(['https://example.invalid/a.bin', 'file:///a.bin', '/a.bin', 'C:\\a.bin', '%2Fa.bin'])(
    'are never %s',
    async (uri) => {
      const files = memoryFiles({
        'room.gltf': naming(uri),
        'level.yaml': JSON.stringify({ format: 1, pieces: [{ from: 'room.gltf' }], layout: ONE_PIECE }),
      });
      const asked = new Set();
      const watched = { ...files, read: (path) => (asked.add(path), files.read(path)) };
      expect(await refusalOf(() => bake('level.yaml', watched))).toMatchObject([{ code: 'not-a-file' }]);
      expect([...asked]).toEqual(['level.yaml', 'room.gltf']);
    },
  );
});

test("an actor's mesh changes no hash either", async () => {
  const recipe = (robot) => ({ pieces: [{ id: 'a', size: [2, 2] }], actors: { robot }, layout: ONE_PIECE });
  const hashOf = async (robot) =>
    (await bakeRecipe(recipe(robot), { 'a.gltf': gltf([ROOM]), 'b.gltf': gltf([ROOM]) })).hash;
  expect(await hashOf({ mesh: { file: 'b.gltf', scale: 2 } })).toBe(await hashOf({ mesh: 'a.gltf' }));
});

test('what picks no node in any file is a warning', async () => {
  const pieces = [{ from: '*.gltf', hide: 'UCX_*', sockets: [{ name: 'pin' }], doors: [{ name: 'way' }] }];
  const recipe = JSON.stringify({ format: 1, pieces, layout: ONE_PIECE }, null, 1);
  const files = memoryFiles({ 'a.gltf': gltf([ROOM]), 'b.gltf': gltf([ROOM, { name: 'pin' }]), 'level.yaml': recipe });
  const warnings = [];
  await bake('level.yaml', files, { onWarning: (warning) => warnings.push(warning) });
  expect(warnings).toMatchObject([6, 13].map((line) => ({ code: 'no-match', line })));
});

test('repainting or renaming changes no hash', async () => {
  const hashOf = async (path, change) =>
    (await bakeRecipe({ pieces: [{ id: 'room', from: path }], layout: ONE_PIECE }, { [path]: gltf([ROOM], change) }))
      .hash;
  expect(await hashOf('b.gltf', { materials: [{ name: 'red' }] })).toBe(await hashOf('a.gltf'));
});

const deep = (depth) => (depth ? { children: [deep(depth - 1)] } : ROOM);

test.each([
  ['text that is no JSON', 'version https://git-lfs', 'bad-file', /cannot be read as glTF/],
  ['glTF 1', gltf([ROOM], { asset: { version: '1.0' } }), 'bad-file', /version 2.0/],
  [
    'a short buffer',
    gltf([ROOM], { buffers: [{ byteLength: 168, uri: 'data:;base64,AAAA' }] }),
    'bad-file',
    /cut short/,
  ],
  ['a missing buffer', gltf([ROOM], { buffers: [{ byteLength: 168, uri: 'gone.bin' }] }), 'missing-file', /gone.bin/],
  ['a node within itself', gltf([ROOM], { nodes: [{ children: [0] }] }), 'bad-file', /within itself/],
  ['a missing mesh', gltf([{ mesh: 4 }]), 'bad-file', /no mesh 4/],
  ['a short matrix', gltf([{ mesh: 0, matrix: [1] }]), 'bad-file', /16 numbers/],
  ['deep nesting', gltf([deep(300)]), 'too-large', /256 deep/],
  [
    'a huge accessor',
    gltf([ROOM], { accessors: [{ componentType: 5126, count: 1e9, type: 'VEC3' }] }),
    'too-large',
    /12,000,000,000 bytes/,
  ],
  ['an unknown extension', gltf([ROOM], { extensionsRequired: ['ACME_magic'] }), 'gltf-extension', /ACME_magic/],
  ['no mesh', gltf([{ name: 'Camera' }]), 'empty-piece', /no mesh/],
  ['a bad property', gltf([ROOM, { name: 'door width=wide' }]), 'bad-marker', /door width=wide/],
  ['a sloping door', gltf([ROOM, { name: 'door', rotation: [0.26, 0, 0, 0.966] }]), 'bad-marker', /slopes/],
])('refuses %s', async (_, file, code, message) => {
  const refusals = await refusalOf(() => piecesFrom({ from: 'room.gltf' }, { 'room.gltf': file }));
  expect(refusals).toMatchObject([
    { code, message: expect.stringMatching(message), file: 'level.recipe', line: 5, help: expect.any(String) },
  ]);
});

test.each([{ solid: 'walls' }, { doors: [{ layer: 'doors' }] }, { doors: 'openings' }])(
  'refuses %j, which is for cells',
  async (keys) => {
    expect(await refusalOf(() => pieceWith([ROOM], keys))).toHaveLength(1);
  },
);
