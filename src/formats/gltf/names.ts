import type { SceneNode } from './nodes.ts';

/** Godot's editor turns a node whose name ends so into something else, whatever digits follow. */
const HINT = /[-_$](?=(?:(?:conv)?col(?:only)?|occ(?:only)?|noimp|navmesh|rigid|vehicle|wheel)[\d\s_]*$)/i;

/** A name that engines keep as it is. In a designer's own art, a hint to Godot is meant. */
export function portableName({ name, extras }: SceneNode): string | undefined {
  const plain = name?.replace(/[.:@/"%]/g, '_');
  return extras?.kind ? plain?.replace(HINT, ' ') : plain;
}
