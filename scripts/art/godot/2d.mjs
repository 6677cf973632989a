// Writes the 2D demo of engines/godot from the crypt's rooms. After a build, run: node scripts/art/godot/2d.mjs
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { loadRecipe } from 'levelwright/node';
import { DEMO, FLIERS, frameOf, save, saveGame, saveScene, script, THINGS, titled } from './demo.mjs';
import { file, node, resource, resourceText, strings, tileData, vector } from './scene.mjs';

const EXAMPLES = new URL('../../../examples/', import.meta.url);
const ROOMS = ['gatehouse', 'nave', 'cistern', 'rotunda', 'tombs', 'ossuary', 'library', 'hoard', 'sanctum'];
const PEERS = [
  'top_side',
  'top_right_corner',
  'right_side',
  'bottom_right_corner',
  'bottom_side',
  'bottom_left_corner',
  'left_side',
  'top_left_corner',
];

const RECIPE = `format: 1
actors:
  skeleton: { needs: { fromDoors: 3 } }
  bat: {}
  ghost: {}
  chest: { needs: { tags: treasure } }
  lich: { needs: { tags: boss } }
layout:
  kind: graph
  corridors: { carve: { length: 3..30, hug: false } }
  rooms:
    gate: { use: entrance }
    crossing: { use: hall, spawn: { bat: 2 } }
    west: { use: chamber, spawn: { skeleton: 2 } }
    pool: { use: hall, spawn: { ghost: 1, skeleton: 2 } }
    east: { use: chamber, spawn: { skeleton: 2 } }
    hoard: { use: vault, spawn: { chest: 1 } }
    lair: { use: lair, spawn: { lich: 1 } }
  links:
    - [gate, crossing]
    - [crossing, west]
    - [west, pool]
    - [pool, east]
    - [east, crossing]
    - [west, hoard]
    - { from: pool, to: lair, lock: boss }
`;

const { recipe, tilesets } = await loadRecipe(fileURLToPath(new URL('catacombs/catacombs.yaml', EXAMPLES)));

/** A gid as [source, atlas x, atlas y, alternative]. The rooms flip only from left to right. */
function tileOf(art, gid) {
  const { firstGid, id } = art.tilesets.findLast((each) => each.firstGid <= (gid & 0xfffffff));
  const [source, tile] = [tilesets.findIndex((each) => each.id === id), (gid & 0xfffffff) - firstGid];
  const { columns } = tilesets[source];
  return [source, tile % columns, Math.floor(tile / columns), gid >>> 31 ? 4096 : 0];
}

const cellsOf = (art, { tiles }) =>
  tiles.flatMap((x, i) => (i % 3 ? [] : [[x, tiles[i + 1], ...tileOf(art, tiles[i + 2])]]));

const cellsIn = (isWanted) =>
  recipe.pieces.flatMap(({ shape: { art } }) =>
    art.layers
      .filter((layer) => layer.kind === 'tiles' && isWanted(layer.path[0]))
      .flatMap((layer) => cellsOf(art, layer)),
  );

function atlasOf({ name, tileSize, columns, tiles, wangSets }, source) {
  const idsOf = (cells) => cells.filter((cell) => cell[2] === source).map(([, , , x, y]) => y * columns + x);
  const terrains = new Map(wangSets?.[0].tiles.map(({ tile, colors }) => [tile, colors]));
  const walls = new Set([...idsOf(cellsIn((layer) => layer === 'Walls')), ...terrains.keys()]);
  const properties = {
    texture: file('Texture2D', `${DEMO}/${name}.png`),
    texture_region_size: `Vector2i(${tileSize.join(', ')})`,
  };
  for (const id of [...new Set([...walls, ...idsOf(cellsIn(() => true))])].sort((a, b) => a - b)) {
    const [at, details] = [`${id % columns}:${Math.floor(id / columns)}`, tiles.find((tile) => tile.id === id)];
    const has = (wanted) => details?.properties?.some((property) => property.name === wanted);
    // Godot's frames lie in one row.
    if ((id % columns) + details?.animation?.length <= columns)
      details.animation.forEach((_, frame) => (properties[`${at}/animation_frame_${frame}/duration`] = 0.14));
    properties[`${at}/0`] = 0;
    if (terrains.has(id)) Object.assign(properties, { [`${at}/0/terrain_set`]: 0, [`${at}/0/terrain`]: 0 });
    terrains.get(id)?.forEach((color, place) => {
      if (color) properties[`${at}/0/terrains_peering_bit/${PEERS[place]}`] = 0;
    });
    if (walls.has(id) || has('solid') || details?.class === 'water')
      properties[`${at}/0/physics_layer_0/polygon_0/points`] = 'PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)';
    if (has('upright')) properties[`${at}/0/custom_data_0`] = true;
    if (details?.class === 'water') properties[`${at}/0/custom_data_1`] = '"hazard"';
  }
  save(`${name}.png`, readFileSync(new URL(`crypt/${name}.png`, EXAMPLES)));
  return [`sources/${source}`, resource('TileSetAtlasSource', properties)];
}

save(
  '2d/tiles.tres',
  resourceText('TileSet', {
    'physics_layer_0/collision_layer': 1,
    'terrain_set_0/mode': 0,
    'terrain_set_0/terrain_0/name': '"Top of a wall"',
    'custom_data_layer_0/name': '"upright"',
    'custom_data_layer_0/type': 1,
    'custom_data_layer_1/name': '"cell"',
    'custom_data_layer_1/type': 4,
    ...Object.fromEntries(tilesets.map(atlasOf)),
  }),
);

const pixels = ([x, y]) => vector(16 * x, 16 * y);
const tileSet = file('TileSet', `${DEMO}/2d/tiles.tres`);

for (const id of ROOMS) {
  const { tags, shape } = recipe.pieces.find((piece) => piece.id === id);
  const layerOf = (layer) =>
    node(layer.path[0], 'TileMapLayer', {
      z_index: layer.path[0] === 'Above' ? 1 : undefined,
      tile_map_data: tileData(cellsOf(shape.art, layer)),
      tile_set: tileSet,
    });
  saveScene(
    `2d/rooms/${id}`,
    node(titled(id), 'Node2D', {}, [
      node('Room', 'LevelwrightRoom', { tags: strings(...tags), mirror: true }),
      ...shape.art.layers.filter(({ kind }) => kind === 'tiles').map(layerOf),
      ...shape.doors.map(({ at }) => node('Door', 'LevelwrightDoor2D', { position: pixels(at) })),
      ...shape.sockets.map(({ at, tags }) =>
        node('Socket', 'LevelwrightSocket2D', { position: pixels(at), tags: strings(...tags) }),
      ),
    ]),
  );
}

const sprite = (name, more) => node('Sprite', 'Sprite2D', { ...frameOf(name), ...more });
const shape = (type, properties) => node('Shape', 'CollisionShape2D', { shape: resource(type, properties) });
const circle = shape('CircleShape2D', { radius: 5 });

for (const name of THINGS) {
  const flight = FLIERS.includes(name) ? { sight: 70, speed: 30 } : {};
  const properties = { collision_layer: 0, collision_mask: 2, script: script('thing'), ...flight };
  saveScene(`2d/things/${name}`, node(titled(name), 'Area2D', properties, [sprite(name), circle]));
}
saveScene(
  '2d/things/lock',
  node('Gate', 'StaticBody2D', { groups: 'gates' }, [
    ...[-8, 8].map((x) => sprite('lock', { position: vector(x, 0) })),
    shape('RectangleShape2D', { size: vector(32, 8) }),
  ]),
);
saveScene(
  '2d/player',
  node(
    'Player',
    'CharacterBody2D',
    { groups: 'player', collision_layer: 2, motion_mode: 1, script: script('2d/player') },
    [sprite('start', { position: vector(0, -3) }), circle, node('Camera', 'Camera2D', { zoom: vector(2, 2) })],
  ),
);
saveGame('2d', ROOMS, RECIPE);
