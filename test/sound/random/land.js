// The layouts that have no doors: tile maps and terrains.
import { drawingOf, mark, someOf, times } from './drawing.js';

const SIDES = { n: 'north', e: 'east', s: 'south', w: 'west' };

function drawTile({ random, square }, id, roads, squares = 1) {
  const edges = { all: 'grass', ...Object.fromEntries([...roads].map((side) => [SIDES[side], 'road'])) };
  const keys = { id, edges, turn: true, weight: random.pick([0.3, 1, 2, 4]) };
  return drawingOf(keys, [squares * square, squares * square], () => '.');
}

export function tiles(draft) {
  const { random, recipe, drawings } = draft;
  draft.square = random.roll([3, 5]);
  const plain = ['', 'ns', 'ne', ...['n', 'nes', 'nesw'].filter(() => random.chance(0.4))];
  drawings.push(
    ...plain.map((roads) => ({ ...drawTile(draft, `plain-${roads}x`, roads), plain: true })),
    ...times(3, (i) => drawTile(draft, `tile-${i}`, random.pick(plain))),
    drawTile(draft, 'large', '', 2),
  );
  recipe.layout = { kind: 'tiles', grid: draft.square, size: times(2, () => random.pick([5, 8, '4..9'])) };
  if (random.chance(0.7)) recipe.layout.border = 'grass';
  if (random.chance(0.7)) recipe.layout.connect = 'road';
}

export function terrain({ random, recipe, drawings }) {
  const hutAt = (x, y) => (x % 6 && y % 6 ? '.' : x === 3 ? '+' : '#');
  drawings.push(...times(2, (i) => drawingOf({ id: `hut-${i}`, tags: ['hut'], turn: true }, [7, 7], hutAt)));
  const site = (id, more) => ({ id, radius: 9, flat: 5, ...(random.chance(0.6) && { use: 'hut' }), ...more });
  const sites = [
    site('drop', { start: true }),
    site('camp', { count: '1..2', use: 'hut' }),
    site('exit', { goal: true }),
  ];
  recipe.player = { slope: random.roll([25, 45]) };
  recipe.layout = {
    kind: 'terrain',
    size: [96, 80],
    spacing: random.pick([1, 2]),
    relief: random.roll([5, 40]),
    sites,
  };
}

export const LAND = {
  'tile pins': {
    chance: 0.3,
    layouts: ['tiles'],
    add({ random, recipe }) {
      recipe.layout.pins = [{ at: [1, random.roll([1, 2])], use: random.pick(['plain-nex', 'tile-0', 'large']) }];
    },
  },
  cliffs: {
    chance: 0.4,
    layouts: ['tiles'],
    add(draft) {
      for (const { rows } of someOf(draft, 0.7)) draft.random.pick(rows).fill(draft.random.pick('#^'));
    },
  },
  'start and goal': {
    chance: 0.7,
    layouts: ['tiles'],
    add({ random, drawings }) {
      mark(random, drawings[0], { socket: 'start' });
      drawings[0].keys.min = 1;
      if (random.chance(0.6)) mark(random, random.pick(drawings), { socket: 'goal' });
    },
  },
  water: {
    chance: 0.5,
    layouts: ['terrain'],
    add: ({ random, recipe: { layout } }) => void (layout.water = layout.relief * random.between([0.1, 0.4])),
  },
  roads: {
    chance: 0.6,
    layouts: ['terrain'],
    add: ({ recipe }) => void (recipe.layout.roads = [{ between: ['drop', 'camp', 'exit'], width: 3 }]),
  },
  scatter: {
    chance: 0.6,
    layouts: ['terrain'],
    add({ random, recipe }) {
      recipe.actors.pine = { blocks: random.chance(0.7) };
      recipe.scatter = { pine: random.roll([3, 6]) };
    },
  },
};
