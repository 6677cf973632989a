// Recipes that build levels from two asset packs, as they come.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

export function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path))]));
}

const FACINGS = ['north', 'east', 'south', 'west'];
const count = (length) => [...Array(length).keys()];

/** A room of 4 m floors, with walls just inside its box. `doors` gives, for some sides, which wall makes way for a door's art. */
function room(id, tags, [columns, rows], doors, more = {}) {
  const [width, depth] = [columns * 4, rows * 4];
  const sides = FACINGS.map((facing, side) => ({
    facing,
    turn: side * 90,
    length: side % 2 ? rows : columns,
    point: (n, inset, z = 0) => [[n * 4 + 2, inset, z], [width - inset, n * 4 + 2, z], [n * 4 + 2, depth - inset, z], [inset, n * 4 + 2, z]][side], // prettier-ignore
  }));
  const floors = count(columns).flatMap((x) =>
    count(rows).map((y) => ({ use: more.floor ?? 'floor_tile_large', at: [x * 4 + 2, y * 4 + 2, 0] })),
  );
  const walls = sides.flatMap(({ facing, turn, length, point }) =>
    count(length).flatMap(
      (n) =>
      doors[facing] === n
        ? []
        : [{ use: ['wall', 'wall_arched'], at: point(n, 0.5), turn }, { use: 'torch_mounted', at: point(n, 0.8, 2.2), turn, chance: 0.25 }], // prettier-ignore
    ),
  );
  return {
    id,
    tags,
    turn: true,
    boxes: [[[0, 0, 0], [width, depth, 4]]], // prettier-ignore
    doors: sides
      .filter(({ facing }) => facing in doors)
      .map(({ facing, point }) => ({ at: point(doors[facing], 0), facing, width: 2 })),
    parts: [...floors, ...walls, ...(more.parts ?? [])],
    props: more.props,
  };
}

/** KayKit's Dungeon Remastered. */
export const DUNGEON = {
  pieces: [
    { from: ['floor_*.glb', 'wall.gltf.glb', 'wall_arched.gltf.glb', 'pillar.gltf.glb'] },
    { id: 'arch', from: 'wall_doorway.glb', hide: '*_door', origin: [0, 0.5] },
    { id: 'barred', from: 'wall_gated.gltf.glb', origin: [0, 0.5] },
    { from: 'torch_mounted.gltf.glb', lights: [{ at: [0, 0.7, 0.8], color: '#ffa040', intensity: 30, range: 12 }] },
    room(
      'cell',
      ['end'],
      [2, 2],
      { west: 0 },
      { floor: 'floor_wood_large', props: [{ actor: 'chest', at: [5.5, 5.5, 0], turn: 135 }] },
    ),
    room('gallery', ['hall'], [3, 2], { west: 0, east: 1 }),
    room('turn', ['hall'], [2, 2], { west: 0, south: 1 }),
    room(
      'crypt',
      ['hall'],
      [3, 3],
      { west: 1, north: 1, east: 1 },
      { parts: [{ use: ['pillar', 'floor_tile_big_spikes'], at: [6, 7, 0] }] },
    ),
  ],
  doors: { default: { open: 'arch', shut: 'barred' } },
  actors: { chest: { mesh: 'chest.glb' } },
  layout: {
    kind: 'route',
    spread: 'compact',
    sections: [
      { id: 'entry', use: 'end', pieces: 1 },
      { id: 'halls', use: 'hall', pieces: 6, branches: [{ count: 2, pieces: '1..2', use: 'hall', end: 'end' }] },
      { id: 'exit', use: 'end', pieces: 1 },
    ],
  },
};

const roads = (...sides) => Object.fromEntries(FACINGS.map((side) => [side, sides.includes(side) ? 'road' : 'plot']));

const CROSSINGS = [[3, 3], [7, 3], [10, 6], [4, 6]].map((at) => ({ at, use: 'road-intersection' })); // prettier-ignore

/** Kenney's Starter Kit City Builder. */
export const TOWN = {
  pieces: [
    { from: 'road-straight*.glb', turn: true, weight: 6, edges: roads('north', 'south') },
    { from: 'road-corner.glb', turn: true, weight: 0.3, edges: roads('west', 'south') },
    { from: 'road-split.glb', turn: true, weight: 0.6, edges: roads('west', 'east', 'south') },
    { from: 'road-intersection.glb', weight: 0.6, edges: roads(...FACINGS) },
    { from: ['building-*.glb', 'grass*.glb'], turn: true, edges: roads() },
    { from: 'pavement*.glb', weight: 0.3, edges: roads() },
  ],
  layout: { kind: 'tiles', size: [14, 10], border: 'plot', connect: 'road', pins: CROSSINGS },
};
