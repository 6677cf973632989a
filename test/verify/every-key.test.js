import { join } from 'node:path';
import { expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { fingerprintOf } from '../../src/model/fingerprint.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { ROOT } from '../helpers.js';
import { SHIPPED } from '../stored/recipes.js';

/** Any text is a seed, and the fingerprint is made anew. */
const FREE = ['seed', 'fingerprint'];

/** A list this short is a point or a record, such as x, y, z, turn and scale, in which each place has its own meaning. */
const RECORD = 5;

/** By name, the way to the first value under each key. A prop and a plant, or a room and a part, count apart. */
function keysOf(value, name = '', path = [], found = new Map()) {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) {
    if (value !== undefined && !found.has(name)) found.set(name, path);
  } else if (!Array.isArray(value)) {
    for (const key of Object.keys(value)) keysOf(value[key], `${name}.${key}`, [...path, key], found);
  } else if (typeof value[0] === 'number') {
    value.slice(0, RECORD).forEach((item, i) => keysOf(item, `${name}[${i}]`, [...path, i], found));
  } else {
    value.forEach((item, i) =>
      keysOf(item, `${name}[${item.source ?? item.role ?? (item.opens ? 'key' : '')}]`, [...path, i], found),
    );
  }
  return found;
}

function damaged(value, [key, ...rest]) {
  if (key !== undefined)
    return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: damaged(value[key], rest) });
  if (ArrayBuffer.isView(value)) return value.toReversed();
  return typeof value === 'number' ? -9999 : typeof value === 'boolean' ? !value : 'damaged';
}

test.each(SHIPPED)('damage to any key of a level of %s is caught', async (recipe) => {
  const bundle = await loadRecipe(join(ROOT, recipe));
  const level = generate(bundle, { seed: 1 });
  expect(verify(bundle, level)).toEqual([]);
  const keys = [...keysOf(level)].filter(([name, [key]]) => !FREE.includes(key) && name !== '.insides[].seed');
  expect(keys.length).toBeGreaterThan(10);
  const missed = keys.filter(([, path]) => {
    const copy = damaged(level, path);
    copy.fingerprint = fingerprintOf(copy);
    // A check that crashes has not understood what is wrong.
    return verify(bundle, copy).every(({ message }) => message.includes('read to its end'));
  });
  expect(missed.map(([name]) => name)).toEqual([]);
});
