import { expect } from 'vitest';
import { runToEnd } from '../../src/core/stepper.ts';
import { equipped } from '../../src/generate/index.ts';
import { jobOf } from '../../src/generate/request.ts';
import { generate, verify } from '../../src/index.ts';
import { graph } from '../../src/layouts/assemble/graph/index.ts';
import { route } from '../../src/layouts/assemble/route/index.ts';
import { bakeRecipe, seeds } from '../helpers.js';

const drawn = (id, tags, ...map) => ({ id, tags, turn: true, mirror: true, map });

export const ROOMS = [
  drawn('cross', 'room', '##+##', '#...#', '+...+', '#...#', '##+##'),
  drawn('hall', 'room', '##+####', '#.....+', '#.....#', '+.....#', '####+##'),
  drawn('hook', 'room', '#+#', '#.#', '#.###', '+...+', '#####'),
  drawn('sill', 'way', '##', '++', '##'),
  drawn('duct', 'way', '###', '+.+', '###'),
  drawn('knee', 'way', '#+#', '#.+', '###'),
  drawn('den', 'end', '#+##', '#..#', '####'),
  drawn('plug', 'cap', '#+#', '###'),
];

/** On a base grid of 3: every set of doors on one square, and a gallery of two. */
export const SQUARES = [
  drawn('tip', 'end', '###', '+.#', '###'),
  drawn('line', 'square', '###', '+.+', '###'),
  drawn('turn', 'square', '#+#', '+.#', '###'),
  drawn('fork', 'square', '#+#', '+.+', '###'),
  drawn('gallery', 'long', '######', '+....+', '######'),
];

const anywhere = { tags: 'room', turn: true, doors: { anywhere: { margin: 1 } } };
export const OUTLINES = [
  { id: 'closet', size: [4, 4], ...anywhere },
  { id: 'saloon', size: [8, 5], ...anywhere },
  { id: 'nook', outline: [[0, 0], [7, 0], [7, 4], [4, 4], [4, 7], [0, 7]], ...anywhere }, // prettier-ignore
];

const door = (x, y, facing, z = 0) => ({ at: [x, y, z], facing, width: 1.5 });
const module = (id, [width, depth, height], ...doors) => ({ id, turn: 'free', boxes: [[[0, 0, 0], [width, depth, height]]], doors }); // prettier-ignore
export const MODULES = [
  module('tube', [5.3, 2.2, 3], door(0, 1.1, 180), door(5.3, 1.1, 0)),
  module('hub', [4.1, 4.1, 3], door(0, 2.05, 180), door(4.1, 2.05, 0), door(2.05, 0, 270), door(2.05, 4.1, 90)),
  module('wedge', [2, 2.2, 3], door(0, 1.1, 180), door(3.5, 2, 60)),
  module('ramp', [6, 2.2, 6.4], door(0, 1.1, 180), door(6, 1.1, 0, 3.4)),
  module('shaft', [3, 3, 3], door(0, 1.5, 180), door(1.5, 1.5, 'up', 3), door(1.5, 1.5, 'down')),
];

export const routeOf = (sections, keys) => ({ kind: 'route', sections, ...keys });

/** Links are written `a-b`, or in the long form. */
export function graphOf(written, keys = {}, room = { use: 'room' }) {
  const links = written.map((link) => (typeof link === 'string' ? link.split('-') : link));
  const ids = links.flatMap((link) => (Array.isArray(link) ? link : [link.from, link.to]));
  return {
    kind: 'graph',
    links,
    ...keys,
    rooms: { ...Object.fromEntries(ids.map((id) => [id, room])), ...keys.rooms },
  };
}

/** Levels of the first seeds, each of which has passed `verify`. */
export async function soundLevels(recipe, count = 10) {
  const bundle = await bakeRecipe(recipe);
  return seeds(count).map((seed) => {
    const level = generate(bundle, { seed });
    expect(verify(bundle, level)).toEqual([]);
    return level;
  });
}

/** What the solver alone makes of a recipe: `level`, or the kind of its refusal. */
export function outcomeOf(bundle, request) {
  const job = jobOf(bundle, { seed: 1, ...request }, equipped);
  const kind = { route, graph }[job.plan.layout.kind].layout;
  const [refusal] = kind.check(job.plan);
  if (refusal) return refusal.kind;
  try {
    return runToEnd(kind.layOut(job)) && 'level';
  } catch (error) {
    if (!error.diagnostics) throw error;
    return error.diagnostics[0].kind;
  }
}

export const withRole = (level, role) => level.pieces.filter((piece) => piece.role === role);
