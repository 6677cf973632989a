import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fromLevelCode, levelCode, verify } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { ROOT, seeds } from '../helpers.js';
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
