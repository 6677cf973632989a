import { generate } from '../../src/index.ts';
import { bakeRecipe } from '../helpers.js';

const ROOM = ['####+####', '#.......#', '#.......#', '#.......#', '+.......+', '#.......#', '#.......#', '#.......#', '####+####']; // prettier-ignore
const DOORS = { anywhere: { width: 1, margin: 4 } };

/** Nine cells square, so that it suits every layout. */
export const room = (id, more) => ({ id, size: [9, 9], doors: DOORS, edges: { all: 'open' }, ...more });

export const ACTORS = { console: {}, cell: {}, pilot: {}, grunt: {}, ogre: {} };

const MARKS = [
  { at: [2.5, 2.5], tags: 'start' },
  { at: [6.5, 6.5], tags: 'goal' },
];

const chain = (ids) => ids.slice(1).map((id, i) => [ids[i], id]);
const ROOMS = [...'abcdefg'];

export const LAYOUTS = {
  route: { kind: 'route', locks: 1, sections: [{ id: 'halls', pieces: 8, branches: [{ count: 1, pieces: 1 }] }] },
  graph: { kind: 'graph', rooms: Object.fromEntries(ROOMS.map((id) => [id, {}])), links: chain(ROOMS) },
  walk: { kind: 'walk', grid: 9, pieces: 9, match: 'atLeast' },
  tiles: { kind: 'tiles', grid: 9, size: [4, 4] },
  terrain: {
    kind: 'terrain',
    size: 256,
    spacing: 2,
    relief: 12,
    sites: [
      { id: 'drop', start: true, radius: 12, flat: 6 },
      { id: 'post', count: 0, radius: 16, use: ['lab', 'nest', 'depot'] },
      { id: 'exit', goal: true, radius: 12, flat: 6 },
    ],
  },
};

export const FORCES = {
  squads: { pack: { units: { grunt: '3..5' } }, mob: { units: { grunt: 4, ogre: 1 } } },
  encounters: { light: ['pack'], heavy: ['pack', 'mob'] },
  director: { squads: { waves: 'heavy', patrols: 'light' }, threat: { ogre: 4 } },
};

/** Hosts that no layout would place by itself, and objectives that use every stage type between them. */
export const MISSION = {
  ...FORCES,
  actors: ACTORS,
  pieces: [
    room('hall', { sockets: MARKS }),
    room('lab', {
      weight: 0,
      max: 1,
      hosts: ['intel', 'rescue'],
      sockets: [{ at: [4.5, 2.5], tags: 'desk' }],
      garrison: 3,
    }),
    room('nest', { weight: 0, hosts: 'raze', spawners: [{ spawner: 'hole', at: [4.5, 4.5] }] }),
    { ...room('depot', { weight: 0, hosts: ['haul', 'rescue'] }), size: undefined, doors: undefined, map: ROOM.map((row, y) => (y === 2 ? '#.c...c.#' : row)), legend: { c: { actor: 'cell' } } }, // prettier-ignore
  ],
  spawners: { hole: { encounters: 'light' } },
  mission: { core: 2, support: 1, equipment: 'bomb' },
  objectives: {
    upload: {
      tags: 'intel',
      targets: { desk: { actor: 'console', protected: true } },
      stages: [{ type: 'interact', target: 'desk', terminal: 'upload', signal: 'alarm' }, { type: 'defend', seconds: 10 }], // prettier-ignore
    },
    raze: {
      targets: { hole: 1 },
      stages: [{ type: 'call-in', requires: 'bomb' }, { type: 'destroy', target: 'hole', requires: 'bomb' }], // prettier-ignore
    },
    rescue: { targets: { pilot: { actor: 'pilot' } }, stages: { type: 'escort', target: 'pilot', to: 'goal' } },
    forage: {
      slot: 'support',
      at: 'anywhere',
      targets: { cell: { actor: 'cell', count: '2..3' } },
      stages: [{ type: 'collect', target: 'cell' }, { type: 'kill', count: 2 }, { type: 'wait', seconds: 3 }], // prettier-ignore
    },
    haul: { slot: 'delivery', targets: { cell: 2 }, stages: { type: 'deliver', target: 'cell', to: 'goal' } },
    leave: { slot: 'delivery', always: true, at: 'goal', stages: ['reach', { type: 'extract', seconds: 5 }] },
  },
};

export function missionOn(kind, more = {}) {
  // Walls would cut a map of tiles apart.
  const open = (piece) => (piece.map ? { ...piece, map: piece.map.map((row) => row.replace(/[#+]/g, '.')) } : piece);
  const pieces = kind === 'tiles' ? MISSION.pieces.map(open) : MISSION.pieces;
  return bakeRecipe({ ...MISSION, pieces, layout: LAYOUTS[kind], ...more });
}

/** A flat field with a start and a goal far apart, and a level of it. */
export async function field(recipe, sites = [], request = {}) {
  const [drop, , exit] = LAYOUTS.terrain.sites;
  const layout = { ...LAYOUTS.terrain, size: 384, spacing: 4, relief: 1, sites: [drop, { ...exit, awayFrom: { drop: 150 } }, ...sites] }; // prettier-ignore
  const bundle = await bakeRecipe({ actors: ACTORS, layout, ...recipe });
  return { bundle, level: generate(bundle, { seed: 1, ...request }) };
}

export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
