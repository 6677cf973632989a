import type { Direction } from './directions.ts';
import type { Located } from './origin.ts';

export interface DoorType extends Located {
  /** Of a door of this type that gives none. */
  width?: number;
  /** The types that it joins, where not just its own. Either of two types may name the other. */
  joins?: string[];
  /** The ids of pieces that are its art, drawn as for a door that faces up the page. */
  open?: string;
  shut?: string;
}

/** Stands in `doors` and `joins` for doors that have no type. */
export const UNTYPED = 'default';

export interface DoorRecipeKeys {
  doors: Record<string, DoorType>;
  /** The sides of each piece, as it is drawn, whose openings are not shut. */
  openAir?: boolean | Exclude<Direction, number>[];
}

export function typesJoin({ doors }: DoorRecipeKeys, a = UNTYPED, b = UNTYPED): boolean {
  const joinsOf = (type: string) => (Object.hasOwn(doors, type) && doors[type].joins) || [type];
  return joinsOf(a).includes(b) || joinsOf(b).includes(a);
}
