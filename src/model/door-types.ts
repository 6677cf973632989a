import type { Recipe } from './recipe.ts';

/** Stands in `doors` and `joins` for doors that have no type. */
export const UNTYPED = 'default';

export function typesJoin({ doors }: Pick<Recipe, 'doors'>, a = UNTYPED, b = UNTYPED): boolean {
  const joinsOf = (type: string) => (Object.hasOwn(doors, type) && doors[type].joins) || [type];
  return joinsOf(a).includes(b) || joinsOf(b).includes(a);
}

/** The ids of the pieces that draw doors and portals. No layout places those. */
export const artIdsOf = ({ doors = {}, portals = {}, entrance }: Partial<Recipe>): string[] =>
  [
    ...Object.values(doors).flatMap(({ open, shut }) => [open, shut]),
    ...[entrance, ...Object.values(portals)].map((rule) => rule?.art),
  ].filter((id) => id !== undefined);
