// Writes the 3D demo of engines/godot. Run: node scripts/art/godot/3d.mjs
import { encode } from 'fast-png';
import { flagstones, rug } from '../dungeon/masonry.mjs';
import { mix, noise, Picture } from '../dungeon/picture.mjs';
import { DEMO, FLIERS, frameOf, save, saveGame, saveScene, script, THINGS, titled } from './demo.mjs';
import { file, node, resource, resourceText, strings, vector } from './scene.mjs';

const RECIPE = `format: 1
actors:
  skeleton: { needs: { tags: post } }
  ghost: { needs: { tags: post } }
  chest: { needs: { tags: treasure } }
  lich: { needs: { tags: boss } }
layout:
  kind: route
  spread: compact
  locks:
    boss: { into: lair, key: { use: vault, needs: { tags: prize } } }
  sections:
    - { id: entry, use: cell, pieces: 1 }
    - id: upper
      use: [hall, chapel, passage]
      pieces: 3..4
      spawn: { skeleton: 3, ghost: 1 }
      branches: { count: 2, pieces: 1, use: vault, spawn: { chest: 1 } }
    - { id: descent, use: ramp, pieces: 1 }
    - { id: lower, use: [hall, chapel], pieces: 1, spawn: { skeleton: 2 } }
    - { id: lair, use: lair, pieces: 1, spawn: { lich: 1 } }
`;

function material(name, picture, metres) {
  save(`3d/${name}.png`, encode(picture));
  const look = { uv1_scale: vector(1 / metres, 1 / metres, 1 / metres), uv1_triplanar: true, texture_filter: 2 };
  const albedo = file('Texture2D', `${DEMO}/3d/${name}.png`);
  save(
    `3d/${name}.tres`,
    resourceText('StandardMaterial3D', { albedo_texture: albedo, metallic_specular: 0, ...look }),
  );
  return file('Material', `${DEMO}/3d/${name}.tres`);
}

const slabs = new Picture(64, 64);
for (let i = 0; i < 16; i++) slabs.over(flagstones('#6a6880', Math.floor(8 * noise(i))), 16 * (i % 4), 16 * (i >> 2));
const bricks = new Picture(32, 32).paint((x, y) => {
  const along = (x + 4 * (y & 4 ? 1 : 0)) % 32;
  if (y % 4 === 3 || along % 8 === 7) return '#403b58';
  return mix('#7f7a98', y % 4 ? '#5c5776' : '#aaa6be', 0.7 * noise(along >> 3, y >> 2));
});
const [FLOOR, WALL, RUG] = [
  material('floor', slabs, 5),
  material('wall', bricks, 2.5),
  material('rug', rug('#8e2638', '00000000'), 1),
];

const [HEIGHT, THICK, DROP] = [1.8, 0.5, 1.5];
const SIDES = { south: [0, 1], east: [1, 0], north: [0, -1], west: [-1, 0] };

const box = (name, size, at, material, more) =>
  node(name, 'CSGBox3D', { position: vector(...at), size: vector(...size), material, ...more });

const sprite = (name, more) =>
  node('Sprite', 'Sprite3D', {
    position: vector(0, 0.75, 0),
    pixel_size: 0.09,
    billboard: 1,
    alpha_cut: 1,
    texture_filter: 0,
    ...frameOf(name),
    ...more,
  });

const light = (at, energy, range) =>
  node('Light', 'OmniLight3D', {
    position: vector(...at),
    light_color: 'Color(1, 0.68, 0.38, 1)',
    light_energy: energy,
    omni_range: range,
  });

const brazier = ([x, z]) =>
  node('Brazier', 'Node3D', { position: vector(x, 0, z) }, [sprite('flame'), light([0, 1.6, 0], 2.2, 7)]);

function room(id, { size: [width, depth], doors, pillars = [], fires = [], sockets = {}, carpet, drop = 0 }) {
  const sills = doors.map((side) => {
    const [x, z] = SIDES[side];
    return { at: [(x * width) / 2, side === 'south' ? -drop : 0, (z * depth) / 2], x, z };
  });
  const [tall, middle] = [HEIGHT + drop, (HEIGHT - drop) / 2];
  const slope = Math.atan2(drop, depth - 4);
  const ramp = [
    box('Landing', [width - 2 * THICK, drop, 2], [0, -drop / 2, 1 - depth / 2], FLOOR),
    box('Slope', [width - 2 * THICK, 0.2, Math.hypot(drop, depth - 4)], [0, -drop / 2 - 0.1, -0.1 * slope], FLOOR, {
      rotation: vector(slope, 0, 0),
    }),
  ];
  const shell = node('Shell', 'CSGCombiner3D', { use_collision: true }, [
    box('Walls', [width, tall + THICK, depth], [0, middle - THICK / 2, 0], WALL),
    box('Inside', [width - 2 * THICK, tall + 2, depth - 2 * THICK], [0, middle + 1, 0], WALL, { operation: 2 }),
    box('Floor', [width - 2 * THICK, 0.1, depth - 2 * THICK], [0, -drop - 0.04, 0], FLOOR),
    ...(drop ? ramp : []),
    ...sills.map(({ at, x }) =>
      box('Doorway', x ? [1.2, 4, 2] : [2, 4, 1.2], [at[0], at[1] + 2, at[2]], WALL, { operation: 2 }),
    ),
    ...pillars.map(([x, z]) => box('Pillar', [0.8, HEIGHT + 0.4, 0.8], [x, HEIGHT / 2 + 0.2, z], WALL)),
  ]);
  const shut = ({ x, z }) =>
    box('Shut', x ? [THICK, HEIGHT, 2] : [2, HEIGHT, THICK], [(-x * THICK) / 2, HEIGHT / 2, (-z * THICK) / 2], WALL, {
      use_collision: true,
    });
  saveScene(
    `3d/rooms/${id}`,
    node(titled(id), 'Node3D', {}, [
      shell,
      ...(carpet ? [box('Carpet', [carpet[0], 0.06, carpet[1]], [0, 0, 0], RUG)] : []),
      ...fires.map(brazier),
      ...sills.map((sill) => node('Door', 'LevelwrightDoor3D', { position: vector(...sill.at) }, [shut(sill)])),
      ...Object.entries(sockets).flatMap(([tag, places]) =>
        places.map(([x, z]) =>
          node('Socket', 'LevelwrightSocket3D', { position: vector(x, 0, z), tags: strings(tag) }),
        ),
      ),
    ]),
  );
  return id;
}

const corners = (x, z) => [-x, x].flatMap((each) => [-z, z].map((other) => [each, other]));
const ALL = Object.keys(SIDES);

const rooms = [
  room('cell', {
    size: [7, 7],
    doors: ['north', 'east', 'west'],
    fires: [[-2.3, -2.3]],
    carpet: [3, 3],
    sockets: { start: [[0, 0]] },
  }),
  room('hall', {
    size: [11, 11],
    doors: ALL,
    pillars: corners(2.5, 2.5),
    fires: [
      [-4.2, -4.2],
      [4.2, 4.2],
    ],
    sockets: {
      post: [
        [4, -3],
        [-4, 3],
        [1, 1],
      ],
    },
  }),
  room('chapel', {
    size: [9, 13],
    doors: ALL,
    pillars: corners(2.4, 3),
    fires: [
      [-2.4, -5],
      [2.4, 5],
    ],
    carpet: [2, 10],
    sockets: { post: corners(3.2, 1.6) },
  }),
  room('passage', { size: [3, 6], doors: ['north', 'south'], sockets: { post: [[0.5, 0]] } }),
  room('ramp', { size: [4, 9], doors: ['north', 'south'], drop: DROP }),
  room('vault', {
    size: [6, 6],
    doors: ['south'],
    fires: [[-1.8, -1.8]],
    sockets: { treasure: [[1.5, -1.5]], prize: [[0, 0]] },
  }),
  room('lair', {
    size: [13, 13],
    doors: ['south'],
    pillars: corners(4, 2),
    fires: [
      [-2, -5],
      [2, -5],
    ],
    carpet: [3, 9],
    sockets: { boss: [[0, -1]], goal: [[0, -5]] },
  }),
];

const shape = (type, properties, y) =>
  node('Shape', 'CollisionShape3D', { position: vector(0, y, 0), shape: resource(type, properties) });
const capsule = shape('CapsuleShape3D', { radius: 0.35, height: 1.5 }, 0.77);
const flat = { pixel_size: 0.125, billboard: 0 };

for (const name of THINGS) {
  const flight = FLIERS.includes(name) ? { sight: 5, speed: 2 } : {};
  const properties = { collision_layer: 0, collision_mask: 2, script: script('thing'), ...flight };
  const look = name === 'goal' ? { ...flat, position: vector(0, 0.05, 0), axis: 1 } : {};
  saveScene(`3d/things/${name}`, node(titled(name), 'Area3D', properties, [sprite(name, look), capsule]));
}
saveScene(
  '3d/things/lock',
  node('Gate', 'StaticBody3D', { groups: 'gates' }, [
    sprite('lock', { ...flat, position: vector(0, 1, 0) }),
    shape('BoxShape3D', { size: vector(2, 2, 0.3) }, 1),
  ]),
);
saveScene(
  '3d/player',
  node('Player', 'CharacterBody3D', { groups: 'player', collision_layer: 2, script: script('3d/player') }, [
    sprite('start', { no_depth_test: true, alpha_cut: 0 }),
    capsule,
    light([0, 2, 0], 0.8, 6),
    node('Camera', 'Camera3D', { position: vector(0, 13, 8), rotation: vector(-1, 0, 0), fov: 55, current: true }),
  ]),
);

const environment = resource('Environment', {
  background_mode: 1,
  background_color: 'Color(0.05, 0.04, 0.08, 1)',
  ambient_light_source: 2,
  ambient_light_color: 'Color(0.45, 0.45, 0.65, 1)',
});
saveGame('3d', rooms, RECIPE, [
  node('Night', 'WorldEnvironment', { environment }),
  node('Moon', 'DirectionalLight3D', {
    rotation: vector(-1.1, 0.6, 0),
    light_color: 'Color(0.6, 0.7, 1, 1)',
    light_energy: 0.45,
  }),
]);
