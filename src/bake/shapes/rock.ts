// UNBUILT
import type { Shape } from '../../model/shape.ts';
import type { Baking } from '../reader.ts';
import type { ShapeKeys } from '../schema/piece.ts';
/** Gives a shape made from `size` or `outline` the `rock` of its keys, and with `doors: openings` the doors in its gaps. */
export function addRock(_id: string, shape: Shape, keys: ShapeKeys, _baking: Baking): void {
  shape.rock = keys.rock?.filter((rock) => typeof rock !== 'string');
}
