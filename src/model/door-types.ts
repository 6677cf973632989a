import type { Recipe } from './recipe.ts';

/** Stands in `doors` and `joins` for doors that have no type. */
export const UNTYPED = 'default';

export function typesJoin({ doors }: Pick<Recipe, 'doors'>, a = UNTYPED, b = UNTYPED): boolean {
  const joinsOf = (type: string) => (Object.hasOwn(doors, type) && doors[type].joins) || [type];
  return joinsOf(a).includes(b) || joinsOf(b).includes(a);
}
