import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fromLevelCode, generate, levelCode, pinsOf, verify } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { bakeRecipe, ROOT, seeds } from '../helpers.js';
import { square } from '../walk/kit.js';
import { codesOf, lookOf, reroll } from './kept.js';

/** The pieces of an area, from the place of its first. */
function shapeOf({ pieces }, area) {
  const own = pieces.filter((each) => each.area === area && ['path', 'room'].includes(each.role));
  return own.map((each) =>
    lookOf(
      each,
      own[0].at.map((at) => -at),
    ),
  );
}

test.each(['crypt', 'keep'])('a pinned area of the %s keeps its shape, through a level code too', async (name) => {
  const bundle = await loadRecipe(join(ROOT, `examples/${name}/${name}.yaml`));
  for (const seed of seeds(3)) {
    const { before, after, kept } = reroll(bundle, seed, ({ pieces }) => ({
      areas: [pieces[2].area ?? pieces[0].area],
    }));
    expect(shapeOf(after, kept.areas[0])).toEqual(shapeOf(before, kept.areas[0]));
    expect(after.fingerprint).not.toBe(before.fingerprint);
    expect(fromLevelCode(bundle, levelCode(after))).toEqual(after);
    const pins = after.pins.map((pin) => ({ ...pin, mirror: !pin.mirror }));
    expect(codesOf(verify(bundle, { ...after, pins }))).toEqual(['pin-broken']);
  }
});

test('a pinned corridor stays on its own link, where two join the same rooms', async () => {
  const bundle = await bakeRecipe({
    pieces: [square('room', 'nesw'), square('red', 'ne'), square('blue', 'ne')],
    layout: {
      kind: 'graph',
      rooms: { a: { use: 'room' }, b: { use: 'room' } },
      links: [
        { from: 'a', to: 'b', corridors: { use: ['red', 'blue'], pieces: 1 } },
        { from: 'a', to: 'b', corridors: { use: 'blue', pieces: 1 } },
      ],
      pins: [{ link: 0, step: 0, use: 'red' }],
    },
  });
  for (const seed of seeds(20)) {
    const level = generate(bundle, { seed });
    expect(verify(bundle, level)).toEqual([]);
    const pieces = [level.pieces.findIndex(({ piece }) => piece === 'blue')];
    expect(pinsOf(bundle, level, { pieces })).toMatchObject([{ link: 1, piece: 'blue' }]);
  }
});
