// A recipe of its own inside a room, a tile or a site.
import { drawingOf, OUT, paint, sideOf } from './drawing.js';
import { ASSEMBLED, BY_DOORS } from './rooms.js';

/** What only a whole level may have, and what would make a small floor too tight too often. */
const LEFT_OUT = ['abilities', 'resources', 'thin walls', 'open air', 'player', 'moves', 'tile pins', 'portals'];

/** Tiles with ways as wide as the doors, and a wall of one cell. */
function maze({ recipe: { view }, doorWidth = 1 }) {
  const grid = doorWidth + 2;
  const pieces = ['', 'n', 'ns', 'ne', 'nes', 'nesw'].map((sides) => {
    const tile = drawingOf({}, [grid, grid], (x, y) => (sides && x % (grid - 1) && y % (grid - 1) ? '.' : '#'));
    for (const side of sides) paint(tile, sideOf(tile, side), '.');
    const labels = Object.keys(OUT).map((side) => (sides.includes(side) ? 'way' : 'wall'));
    const [north, east, south, west] = labels;
    const map = tile.rows.map((row) => row.join(''));
    return { id: `maze-${sides}x`, turn: true, map, edges: { north, east, south, west } };
  });
  const layout = { kind: 'tiles', grid, size: 3, border: 'wall', connect: 'way' };
  const recipe = { format: 1, view, pieces, layout, spawn: { moth: { density: 0.1 } }, actors: { moth: {} } };
  return { isMaze: true, recipe, files: { 'level.yaml': JSON.stringify(recipe) } };
}

function hall({ recipe: { view }, doorWidth }, size) {
  const keys = { id: 'holder', tags: ['room', 'end'], weight: 20, max: 2, turn: view === 'top', mirror: true };
  const room = drawingOf(keys, [size, size], (x, y) => (x % (size - 1) && y % (size - 1) ? '.' : '#'));
  const first = (size - 2 - doorWidth) >> 1;
  for (const side of 'nesw') paint(room, sideOf(room, side).slice(first, first + doorWidth), '+');
  return room;
}

/** A random recipe that is seen from the same side, and whose actors block as the outer ones do. */
function otherRecipe({ random, recipe, another }) {
  const kind = random.pick(recipe.view === 'side' ? BY_DOORS : [...BY_DOORS, 'tiles']);
  const blocks = ({ actors }) => actors.boulder?.blocks;
  for (;;) {
    const inner = another(kind, random.word(), LEFT_OUT);
    const agrees = [undefined, blocks(inner.recipe)].includes(blocks(recipe)) || !blocks(inner.recipe);
    if (agrees && (inner.recipe.view ?? 'top') === (recipe.view ?? 'top')) return inner;
  }
}

export const INSIDE = {
  inside: {
    chance: 0.15,
    layouts: [...BY_DOORS, 'tiles', 'terrain'],
    add(draft) {
      const { random, recipe, drawings, square, doorWidth, isInner } = draft;
      const { layout } = recipe;
      // A jumper would need stairs up to the inner level.
      if (recipe.player && recipe.view === 'side') return false;
      const isRoomy = !isInner && (ASSEMBLED.includes(layout.kind) || layout.spacing === 1);
      const inner = isRoomy && random.chance(0.7) ? otherRecipe(draft) : maze(draft);
      const inside = 'inner/level.yaml';
      const { isMaze } = inner;
      if (layout.kind === 'terrain') {
        if (layout.spacing > 1) return false;
        layout.size = [160, 160];
        layout.sites.push({ id: 'fort', radius: isMaze ? 12 : 36, flat: isMaze ? 10 : 32, inside });
      } else if (layout.kind === 'tiles') {
        const keys = { id: 'holder', edges: 'grass', turn: true, mirror: true, weight: 20, max: 2, inside };
        drawings.push(drawingOf(keys, [2 * square, 2 * square], () => '.'));
      } else {
        const size = layout.kind === 'walk' ? square : isMaze ? 2 + random.pick([1, 3, 5]) * (doorWidth + 2) : 42;
        const holder = hall(draft, size);
        drawings.push({ ...holder, keys: { ...holder.keys, inside } });
      }
      draft.inner = inner;
    },
  },
};
