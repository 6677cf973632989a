// What stands in the pieces of any layout.
import { cellsOf, mark, paint, sizeOf, someOf, times } from './drawing.js';
import { BY_DOORS } from './rooms.js';

const IN_CELLS = [...BY_DOORS, 'tiles'];
const ALL = [...IN_CELLS, 'terrain'];

/** A few cells of some pieces, and now and then a line right across one. */
const strewn = (glyph) => (draft) => {
  const { random } = draft;
  for (const drawing of someOf(draft)) {
    const floor = cellsOf(drawing, '.').filter((cell) => !drawing.marks.some(({ at }) => `${at}` === `${cell}`));
    const [axis, through] = [random.below(2), random.pick(floor)];
    const line = floor.filter((cell) => cell[axis] === through[axis]);
    paint(drawing, random.chance(0.25) ? line : random.shuffle(floor).slice(0, random.roll([1, 3])), glyph);
  }
};

/** Puts a part that is `size` cells square somewhere in some pieces, off their outlines. */
function nest(draft, use, size) {
  const { random } = draft;
  for (const drawing of someOf(draft, 0.7)) {
    const inset = drawing.hasMargin ? 2 : 1;
    if (Math.min(...sizeOf(drawing)) < size + 2 * inset) continue;
    const place = () => ({
      use,
      at: sizeOf(drawing).map((side) => random.roll([inset, side - size - inset])),
      chance: 0.8,
    });
    drawing.keys.parts = [...(drawing.keys.parts ?? []), ...times(random.roll([1, 2]), place)];
  }
}

export const CONTENTS = {
  pillars: { chance: 0.4, layouts: ALL, add: strewn('#') },
  hazards: { chance: 0.35, layouts: IN_CELLS, add: strewn('^') },
  'cells that take an ability': {
    chance: 0.25,
    layouts: IN_CELLS,
    add: (draft) => strewn(draft.random.pick('~!%'))(draft),
  },
  'cells of chance': { chance: 0.3, layouts: ALL, add: strewn('?') },
  platforms: { chance: 0.5, layouts: BY_DOORS, add: (draft) => draft.recipe.view === 'side' && strewn('=')(draft) },
  'drawn blockers': {
    chance: 0.3,
    layouts: IN_CELLS,
    add(draft) {
      draft.recipe.actors.boulder = { blocks: draft.random.pick([true, true, 'gate']) };
      for (const drawing of someOf(draft)) times(2, () => mark(draft.random, drawing, { actor: 'boulder' }));
    },
  },
  'drawn actors': {
    chance: 0.3,
    layouts: IN_CELLS,
    add(draft) {
      for (const drawing of someOf(draft, 0.8))
        for (const glyphs of ['.', '+']) mark(draft.random, drawing, { actor: 'vase' }, glyphs);
    },
  },
  'marked ends': {
    chance: 0.2,
    layouts: BY_DOORS,
    add(draft) {
      for (const drawing of someOf(draft, 0.8))
        for (const socket of ['start', 'goal']) mark(draft.random, drawing, { socket }, '.^');
    },
  },
  'parts of cells': {
    chance: 0.3,
    layouts: ALL,
    add(draft) {
      const maps = { block: ['##', '#.'], spikes: ['^^', '_^'], clearing: ['..', '..'] };
      draft.recipe.pieces.push(...Object.entries(maps).map(([id, map]) => ({ id, tags: ['clutter'], map })));
      nest(draft, 'clutter', 2);
    },
  },
  'parts of boxes': {
    chance: 0.2,
    layouts: ALL,
    add(draft) {
      const size = draft.random.roll([1, 2]);
      draft.recipe.pieces.push({ id: 'cabinet', boxes: [{ min: [0, 0, 0], max: [size, size, 2] }] });
      nest(draft, 'cabinet', size);
    },
  },
  spawn: {
    chance: 0.6,
    layouts: ALL,
    add({ random, recipe }) {
      Object.assign(recipe.actors, { rat: {}, crate: { blocks: true } });
      const holder = recipe.layout.sites?.[1] ?? recipe;
      holder.spawn = {
        rat: random.pick([3, '2..8', { density: 0.5 }, { density: { byDepth: [0, 0.6] } }]),
        crate: random.pick([2, { density: 0.3 }]),
      };
    },
  },
  threat: {
    chance: 0.3,
    layouts: BY_DOORS,
    add({ random, recipe }) {
      Object.assign(recipe.actors, { bat: { cost: 1 }, golem: { cost: 3, blocks: true } });
      const { layout } = recipe;
      const holder = random.pick([layout, ...(layout.sections ?? Object.values(layout.rooms ?? {}))]);
      holder.threat = random.pick([4, '2..9', { budget: { byDepth: [0, 12] }, actors: ['golem', 'bat'] }]);
    },
  },
  torches: {
    chance: 0.2,
    layouts: BY_DOORS,
    add({ recipe }) {
      recipe.actors.torch = { needs: { surface: 'wall' } };
      recipe.spawn = { ...recipe.spawn, torch: { density: 0.3 } };
    },
  },
  resources: {
    chance: 0.25,
    layouts: ALL,
    add({ random, recipe, drawings }) {
      for (const drawing of drawings) mark(random, drawing, { socket: 'resource' });
      recipe.resources = { ore: { deposits: '1..2', amount: '50..90', radius: random.roll([0, 2]) } };
    },
  },
  'rare loot': {
    chance: 0.25,
    layouts: BY_DOORS,
    add({ random, recipe, drawings }) {
      const rooms = drawings.filter(({ keys }) => keys.tags?.includes('room'));
      for (const drawing of random.shuffle(rooms).slice(0, 2)) mark(random, drawing, { socket: 'hoard' });
      recipe.actors.hoard = { needs: { tags: 'hoard' } };
      recipe.spawn = { ...recipe.spawn, hoard: '0..3' };
    },
  },
  'min and max': {
    chance: 0.5,
    layouts: ALL,
    add(draft) {
      const { random, recipe } = draft;
      for (const { keys } of someOf(draft, 0.4)) {
        keys.min = random.below(recipe.layout.kind === 'tiles' ? 6 : 2);
        if (random.chance(0.6)) keys.max = keys.min + random.roll([keys.min ? 0 : 1, 2]);
      }
    },
  },
};
