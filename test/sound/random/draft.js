// A draft is a recipe in the making: `{ random, recipe, drawings }`, and what its layout notes for the features.
// A feature is `{ chance, layouts, add(draft) }`. Each has a random stream of its own, so a new one moves no other.
// `add` gives false if the feature does not suit the draft.
import { streamOf } from '../../../src/core/random.ts';
import { CONTENTS } from './contents.js';
import { INSIDE } from './inside.js';
import { LAND, terrain, tiles } from './land.js';
import { filesOf } from './media.js';
import { graph, PLANS, route, walk } from './plans.js';
import { PORTALS } from './portals.js';
import { ROOMS } from './rooms.js';

export const LAYOUTS = { route, graph, walk, tiles, terrain };
const FEATURES = { ...ROOMS, ...PLANS, ...LAND, ...CONTENTS, ...INSIDE, ...PORTALS };

export const featuresFor = (kind) => Object.keys(FEATURES).filter((name) => FEATURES[name].layouts.includes(kind));

/** A random recipe of one layout, with the files that it names and the names of its features. An inner one has `leftOut`. */
export function randomRecipe(kind, seed, leftOut) {
  const draft = { random: streamOf(`${seed}`, kind), recipe: { format: 1, pieces: [], actors: {} }, drawings: [] };
  Object.assign(draft, { another: randomRecipe, isInner: Boolean(leftOut) });
  LAYOUTS[kind](draft);
  const features = [];
  for (const name of featuresFor(kind)) {
    const { chance, add } = FEATURES[name];
    draft.random = streamOf(`${seed}`, kind, name);
    if (!leftOut?.includes(name) && draft.random.chance(chance) && add(draft) !== false) features.push(name);
  }
  draft.random = streamOf(`${seed}`, kind, 'files');
  const files = filesOf(draft);
  for (const [path, content] of Object.entries(draft.inner?.files ?? {})) files[`inner/${path}`] = content;
  for (const [path, content] of Object.entries(draft.behind?.files ?? {})) files[`behind/${path}`] = content;
  // The judge must know which of the inner actors block.
  return {
    files,
    recipe: {
      ...draft.recipe,
      inner: draft.inner?.recipe,
      actors: { ...draft.inner?.recipe.actors, ...draft.recipe.actors },
    },
    behind: draft.behind?.recipe,
    features,
  };
}
