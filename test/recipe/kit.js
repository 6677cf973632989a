import { planOf } from '../../src/model/plan.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';

export const HALL = { id: 'hall', tags: ['room'], turn: true, map: ['##+##', '#...#', '+...+', '#...#', '##+##'] };
export const LINE = { kind: 'route', sections: [{ id: 'main', pieces: 1 }] };

/** A small recipe that works, with these keys laid over it. */
export const recipeWith = (keys) => ({ pieces: [HALL], layout: LINE, ...keys });

export const planWith = async (keys, { seed = '1', options, files } = {}) =>
  planOf(await bakeRecipe(recipeWith(keys), files), seed, options);
export const shapeOf = async (piece, keys) =>
  (await planWith({ pieces: [{ id: 'it', ...piece }], ...keys })).pieces[0].shape;
export const mistakesIn = (recipe, files) =>
  refusalOf(() => bakeRecipe(typeof recipe === 'string' ? recipe : recipeWith(recipe), files));
