// The layouts that join rooms by doors, and the rules that they take.
import { drawingOf, someOf, times } from './drawing.js';
import { ASSEMBLED, BY_DOORS, drawKit } from './rooms.js';

const ANY = ['room', 'end'];

export function route(draft) {
  const { random, recipe } = draft;
  drawKit(draft, { oneSize: random.chance(0.3) });
  const middle = times(random.roll([1, 2]), (i) => ({
    id: `part-${i}`,
    use: 'room',
    pieces: random.pick([3, '2..5']),
  }));
  const ends = ['first', 'last'].map((id) => ({ id, use: random.pick(['end', ANY]), pieces: 1 }));
  recipe.layout = { kind: 'route', sections: [ends[0], ...middle, ends[1]] };
}

/** A tree, whose links all lead away from the start. */
export function graph(draft) {
  const { random, recipe } = draft;
  drawKit(draft, { oneSize: random.chance(0.3) });
  const ids = times(random.roll([3, 8]), (i) => `r${i}`);
  const rooms = Object.fromEntries(ids.map((id) => [id, { use: ANY }]));
  const links = ids.slice(1).map((to, i) => ({ from: ids[Math.max(0, i - random.below(2))], to }));
  recipe.layout = { kind: 'graph', rooms, links };
}

export function walk(draft) {
  const { random, recipe } = draft;
  drawKit(draft, { oneSize: true });
  const [join, match] = [random.pick(['touching', 'path']), random.pick(['exact', 'atLeast'])];
  recipe.layout = { kind: 'walk', grid: draft.square, use: ANY, pieces: random.pick([4, '5..9']), join, match };
}

const corridors = () => ({ use: 'room', pieces: '0..2' });

export const PLANS = {
  branches: {
    chance: 0.5,
    layouts: ['route', 'walk'],
    add({ random, recipe: { layout } }) {
      const holder = layout.sections?.[1] ?? layout;
      holder.branches = { count: random.pick([1, '1..2']), pieces: '1..2', use: 'room', end: 'end' };
    },
  },
  corridors: {
    chance: 0.4,
    layouts: ['graph'],
    add: ({ random, recipe }) => void (recipe.layout.corridors = { ...corridors(), pieces: random.pick([1, '0..2']) }),
  },
  loops: {
    chance: 0.3,
    layouts: ASSEMBLED,
    add({ random, recipe: { layout } }) {
      if (layout.sections) layout.sections.at(-2).loops = { pieces: '1..5', use: 'room' };
      else layout.links.push({ from: random.pick(layout.links.slice(1)).to, to: 'r0', corridors: corridors() });
    },
  },
  carving: {
    chance: 0.3,
    layouts: ASSEMBLED,
    add({ random, recipe: { layout } }) {
      const carve = () => random.pick([true, { length: '1..40' }, { length: '3..60', bends: 4 }, { winding: true }]);
      const isEverywhere = random.chance(0.6);
      if (isEverywhere) layout.corridors = { carve: carve() };
      if (layout.sections) return void (layout.sections.at(-2).loops = { carve: carve() });
      for (const link of isEverywhere ? layout.links : []) delete link.corridors;
      layout.links.push({ from: layout.links.at(-2).to, to: 'r0', corridors: { carve: carve() } });
    },
  },
  'one-way links': {
    chance: 0.4,
    layouts: ['graph'],
    add({ recipe: { layout } }) {
      // The last link enters the goal or closes a loop, so it strands nobody.
      layout.links.at(-1).oneWay = true;
    },
  },
  secrets: {
    chance: 0.15,
    layouts: ['graph'],
    add: ({ random, recipe }) => void (random.pick(recipe.layout.links).secret = true),
  },
  locks: {
    chance: 0.5,
    layouts: ASSEMBLED,
    add({ random, recipe: { layout } }) {
      if (layout.links && random.chance(0.6)) random.pick(layout.links).lock = 'gold';
      else layout.locks = random.pick([1, '1..2', { small: { count: 2, usedUp: true } }]);
    },
  },
  'side ways': {
    chance: 0.6,
    layouts: ['route'],
    add({ random, recipe: { layout } }) {
      const [{ branches }, { loops }] = [layout.sections[1], layout.sections.at(-2)];
      const marks = () => random.pick([{ lock: 'vault' }, { secret: true }, { lock: 'iron', secret: true }]);
      if (branches) Object.assign(branches, marks());
      if (loops) Object.assign(loops, random.chance(0.5) && marks(), { oneWay: random.chance(0.7) });
      return Boolean(branches ?? loops);
    },
  },
  leads: {
    chance: 0.3,
    layouts: ASSEMBLED,
    add({ random, recipe: { layout } }) {
      const rule = layout.links ? random.pick(layout.links) : layout.sections.at(-2).loops;
      return Boolean(rule && (rule.leads = random.pick(['south', 'east'])));
    },
  },
  apart: {
    chance: 0.25,
    layouts: BY_DOORS,
    add({ random, recipe, drawings }) {
      const [use, from] = times(2, () => random.pick(drawings).keys.id);
      recipe.layout.apart = { use, from, pieces: random.roll([1, 2]) };
    },
  },
  'weights by depth': {
    chance: 0.25,
    layouts: BY_DOORS,
    add(draft) {
      for (const { keys } of someOf(draft, 0.4)) keys.weight = { byDepth: times(3, () => draft.random.below(3)) };
    },
  },
  'no keys': {
    chance: 0.3,
    layouts: ASSEMBLED,
    add({ random, recipe: { layout } }) {
      random.pick(layout.sections ?? Object.values(layout.rooms)).keys = false;
    },
  },
  patterns: {
    chance: 0.4,
    layouts: ['graph'],
    add({ random, recipe: { layout } }) {
      const plain = layout.links.filter(({ lock, oneWay, secret }) => !lock && !oneWay && !secret);
      if (!plain.length) return false;
      for (const link of plain) link.grow = 'any';
      const [room, least] = [{ use: ANY }, Object.keys(layout.rooms).length];
      const mark = random.pick([{}, { lock: 'iron' }, { oneWay: true }, { secret: true }]);
      layout.size = `${least + 1}..${least + 4}`;
      layout.patterns = {
        step: { rooms: { a: room }, links: [{ from: 'in', to: 'a', grow: 'any' }, ['a', 'out']] },
        fork: {
          max: 2,
          rooms: { fork: room, end: room },
          links: [['in', 'fork'], { from: 'fork', to: 'end', grow: 'step' }, { from: 'fork', to: 'out', ...mark }],
          ...(mark.lock && { locks: { iron: { key: { in: 'end' } } } }),
        },
      };
    },
  },
  caps: { chance: 0.25, layouts: ASSEMBLED, add: ({ recipe }) => void (recipe.layout.unused = { cap: 'end' }) },
  overlap: {
    chance: 0.35,
    layouts: ASSEMBLED,
    add: ({ recipe, hasThinWalls }) => !hasThinWalls && void (recipe.layout.overlap = 1),
  },
  fill: {
    chance: 0.3,
    layouts: ['walk'],
    add: ({ recipe, square }) => void Object.assign(recipe.layout, { bounds: 4 * square, fill: ANY }),
  },
  player: {
    chance: 0.35,
    layouts: BY_DOORS,
    add({ random, recipe, doorWidth }) {
      const jump = { up: random.roll([2, 4]), across: random.roll([2, 4]) };
      recipe.player = recipe.view === 'side' ? { height: doorWidth, jump } : { radius: 0.4 * doorWidth };
    },
  },
  moves: {
    chance: 0.5,
    layouts: BY_DOORS,
    add({ random, recipe: { player, view } }) {
      if (!player || view !== 'side') return false;
      Object.assign(player, random.pick([{ airJumps: 1 }, { dash: 3 }, { wallJumps: true }, { crawl: 1 }]));
    },
  },
  abilities: {
    chance: 0.2,
    layouts: ASSEMBLED,
    add({ recipe, drawings, doorWidth, square }) {
      const { sections, rooms } = recipe.layout;
      const areas = sections ?? Object.values(rooms);
      recipe.player ??= recipe.view === 'side' ? { height: doorWidth, jump: { up: 3, across: 3 } } : {};
      recipe.abilities = { hammer: { breaks: true } };
      [areas[sections ? 1 : 0].gives, areas.at(sections ? 2 : -1).needs] = ['hammer', 'hammer'];
      // Rubble stands before the east door.
      for (const { keys, rows, sides } of drawings.filter(({ keys }) => /^plain-(ew|nesw)$/.test(keys.id))) {
        const rubble = drawingOf({ ...keys, id: `rubble-${sides}` }, [square, square], (x, y) =>
          x === square - 2 && rows[y][x] === '.' ? '%' : rows[y][x],
        );
        drawings.push({ ...rubble, sides, plain: true });
      }
    },
  },
  'open air': {
    chance: 0.35,
    layouts: BY_DOORS,
    add({ random, recipe }) {
      if (/"(locks?|oneWay)"/.test(JSON.stringify(recipe.layout))) return false;
      recipe.openAir = random.pick([true, ['up']]);
    },
  },
  'room pins': {
    chance: 0.15,
    layouts: ASSEMBLED,
    add({ recipe: { layout } }) {
      layout.pins = [{ area: layout.sections ? 'part-0' : 'r1', piece: 'plain-nesw' }];
    },
  },
};
