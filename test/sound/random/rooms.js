// Kits of rooms that are joined by doors, and what people draw in their walls.
import { cellsOf, drawingOf, OUT, paint, sideOf, sizeOf, someOf, times } from './drawing.js';

export const BY_DOORS = ['route', 'graph', 'walk'];
export const ASSEMBLED = ['route', 'graph'];

/** The sides that have doors. With turns, or in side view with mirrors, these are all that there can be. */
const CLASSES = {
  top: ['e', 'ew', 'ne', 'new', 'nesw'],
  side: ['e', 'n', 's', 'ew', 'ns', 'ne', 'es', 'new', 'esw', 'nes', 'nesw'],
};

function drawRoom({ recipe: { view }, doorWidth }, id, sides, [width, height]) {
  const keys = { id, tags: [sides.length > 1 ? 'room' : 'end'], ...(view === 'top' && { turn: true }), mirror: true };
  const room = drawingOf(keys, [width, height], (x, y) => (x % (width - 1) && y % (height - 1) ? '.' : '#'));
  for (const side of sides) {
    const wall = sideOf(room, side);
    const spare = wall.length - doorWidth;
    const first = view === 'side' && OUT[side][0] ? spare : spare >> 1;
    paint(room, wall.slice(first, first + doorWidth), '+');
  }
  if (view === 'side' && /[ns]/.test(sides)) {
    const ladder = times(height - 2, (i) => [(width - doorWidth) >> 1, i + 1]);
    paint(room, ladder, 'H');
  }
  return { ...room, sides };
}

/** A plain room of each class, of one size so that loops can close, and others for the features to work on. */
export function drawKit(draft, { oneSize }) {
  const { random, recipe, drawings } = draft;
  recipe.view = random.chance(0.25) ? 'side' : 'top';
  draft.doorWidth = random.pick([1, 1, 2]);
  draft.square = draft.doorWidth + random.pick([4, 6]);
  const { square } = draft;
  const classes = CLASSES[recipe.view];
  for (const sides of classes)
    drawings.push({ ...drawRoom(draft, `plain-${sides}`, sides, [square, square]), plain: true });
  ['e', ...times(random.roll([3, 5]), () => random.pick(classes))].forEach((sides, i) => {
    const size = times(2, () => (oneSize ? square : random.roll([draft.doorWidth + 2, 10])));
    const room = drawRoom(draft, `room-${i}`, sides, size);
    room.keys.weight = random.pick([1, 3, 6]);
    drawings.push(room);
  });
}

/** Open cells round the walls, as in a map that is larger than its room. Doors lead on through them between walls. */
function addMargin(room) {
  const [width, height] = sizeOf(room);
  const glyphAt = (x, y) => room.rows[y - 1]?.[x - 1] ?? '.';
  const padded = drawingOf(room.keys, [width + 2, height + 2], glyphAt);
  for (const side of room.sides) {
    const [dx, dy] = OUT[side];
    const inner = sideOf(room, side).flatMap(([x, y]) => (room.rows[y][x] === '+' ? [[x + 1, y + 1]] : []));
    const outer = inner.map(([x, y]) => [x + dx, y + dy]);
    const jambs = outer.flatMap(([x, y]) => [-1, 1].map((along) => [x + along * dy, y + along * dx]));
    paint(padded, jambs, '#');
    paint(padded, inner, '.');
    paint(padded, outer, '+');
  }
  Object.assign(room, { rows: padded.rows, hasMargin: true });
}

const doorless = (room) => Object.keys(OUT).filter((side) => !room.sides.includes(side));

export const ROOMS = {
  'optional doors': {
    chance: 0.3,
    layouts: BY_DOORS,
    add(draft) {
      for (const room of someOf(draft).filter((each) => doorless(each).length)) {
        const side = draft.random.pick(doorless(room));
        const wall = sideOf(room, side);
        const first = (wall.length - draft.doorWidth) >> 1;
        const cells = wall.slice(first, first + draft.doorWidth);
        const at = [0, 1].map((axis) => (cells[0][axis] + cells.at(-1)[axis] + 1 + OUT[side][axis]) / 2);
        paint(room, cells, draft.random.pick('.#'));
        room.keys.doors = { at, width: draft.doorWidth, optional: true };
        room.sides += side;
      }
    },
  },
  margins: {
    chance: 0.2,
    layouts: ASSEMBLED,
    add: (draft) => someOf(draft).forEach((room) => room.keys.doors || addMargin(room)),
  },
  'doors anywhere': {
    chance: 0.3,
    layouts: BY_DOORS,
    add(draft) {
      for (const room of someOf(draft).filter(({ keys, rows }) => !keys.doors && rows[0][0] === '#')) {
        paint(room, cellsOf(room, '+'), '#');
        room.keys.doors = { anywhere: { width: draft.doorWidth, margin: 1 } };
        room.keys.tags = ['room', 'end'];
      }
    },
  },
  'unmarked gaps': {
    chance: 0.3,
    layouts: BY_DOORS,
    add(draft) {
      for (const room of someOf(draft).filter((each) => doorless(each).length)) {
        const wall = sideOf(room, draft.random.pick(doorless(room)));
        paint(room, draft.random.chance(0.3) ? wall : [draft.random.pick(wall)], '.');
      }
    },
  },
  openings: {
    chance: 0.15,
    layouts: BY_DOORS,
    add(draft) {
      for (const room of someOf(draft).filter(({ keys, rows }) => !keys.doors && rows[0][0] === '#')) {
        paint(room, cellsOf(room, '+'), '.');
        room.keys.doors = 'openings';
      }
    },
  },
  'short corridors': {
    chance: 0.3,
    layouts: ASSEMBLED,
    add({ random, recipe, drawings, doorWidth }) {
      const keys = { id: 'duct', tags: ['room'], turn: recipe.view === 'top', weight: 3 };
      const { rooms = {}, sections = [] } = recipe.layout;
      for (const slot of [...Object.values(rooms), ...sections.filter(({ pieces }) => pieces === 1)])
        slot.except = 'duct';
      const length = random.roll([2, 3]);
      const glyphAt = (x, y) => (y % (doorWidth + 1) ? (x % (length - 1) ? '.' : '+') : '#');
      drawings.push({ ...drawingOf(keys, [length, doorWidth + 2], glyphAt), plain: true });
    },
  },
  'thin walls': {
    chance: 0.15,
    layouts: BY_DOORS,
    add(draft) {
      const { recipe, square, doorWidth } = draft;
      const doors = { anywhere: { width: doorWidth, margin: 1 } };
      recipe.pieces.push({ id: 'yard', tags: ['room', 'end'], weight: 4, size: [square, square], doors });
      draft.hasThinWalls = true;
    },
  },
  'door art': {
    chance: 0.2,
    layouts: BY_DOORS,
    add({ random, recipe, drawings, doorWidth }) {
      const art = (id, glyphAt) => ({ ...drawingOf({ id }, [doorWidth + 2, 2], glyphAt), plain: true });
      const isJamb = (x) => x % (doorWidth + 1) === 0;
      const jambs = random.roll([1, 2]);
      drawings.push(
        art('arch', (x, y) => (isJamb(x) && y < jambs ? '#' : '.')),
        art('bricks', (x, y) => (y < 1 ? '#' : '.')),
      );
      recipe.doors = { default: { open: 'arch', shut: 'bricks' } };
    },
  },
};
