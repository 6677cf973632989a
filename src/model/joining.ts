import type { Recipe } from './recipe.ts';

/** Tiles and the pieces of sites lie in open country: they have no doors, and their outlines are no walls. */
export const joinsByDoors = ({ layout }: Pick<Recipe, 'layout'>) =>
  layout.kind !== 'tiles' && layout.kind !== 'terrain';
