// Colliders as OMI_physics_body and OMI_physics_shape have them. Godot reads those, and other importers pass over them.
import { hypot, thousandths } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import type { Writing } from '../writer.ts';
import { blockerMeshOf } from './blockers.ts';
import { adopt, type Glb, placedMeshes, type SceneNode } from './nodes.ts';
import { columnOf, inverseOf, type Matrix, matrixOfTransform } from './space.ts';
import { isMirroring, joinedTriangles, movedTriangles, trianglesIn } from './triangles.ts';

const [BODY, SHAPE] = ['OMI_physics_body', 'OMI_physics_shape'];

/** What a matrix does besides moving, turning and scaling evenly, which is all that physics engines allow a shape. */
function stretchOf(matrix: Matrix): number[] {
  const [x, y, z] = [0, 1, 2].map((axis) => hypot(...columnOf(matrix, axis)));
  return [thousandths(((isMirroring(matrix) ? -1 : 1) * x) / y), 1, thousandths(z / y)];
}

const bodyOf = (shape: number) => ({ [BODY]: { motion: { type: 'static' }, collider: { shape } } });

/**
 * Gives each solid mesh a child that is a static body of its triangles, since Godot makes a node a mesh or a body, not
 * both. An actor that blocks with no mesh gets one of its cells.
 */
export function addColliders({ plan, level }: Writing, glb: Glb, root: SceneNode): void {
  const shapes: unknown[] = [];
  const addShape = (mesh?: number) => shapes.push({ type: 'trimesh', trimesh: { mesh } }) - 1;
  const known = new Map<string, number>();
  for (const { node, matrix, body } of placedMeshes(root)) {
    const parts = trianglesIn(glb.meshes.at(node.mesh!));
    const scale = stretchOf(matrix);
    if (body === 'passable' || !parts.length || !scale.every((each) => each && Number.isFinite(each))) continue;
    const isEven = scale.every((each) => each === 1);
    const shape = entryOf(known, `${node.mesh} ${scale}`, () => {
      const stretched = () => joinedTriangles(parts.map((part) => movedTriangles(part, matrixOfTransform({ scale }))));
      return addShape(isEven && parts.length === 1 ? node.mesh : glb.meshes.bare('collider', stretched()));
    });
    adopt(node, {
      name: 'collider',
      ...(!isEven && { scale: scale.map((each) => 1 / each) }),
      extensions: bodyOf(shape),
    });
  }
  const actors = root.children!.find(({ name }) => name === 'actors')?.children ?? [];
  for (const [index, node] of actors.entries()) {
    // A cell high, or a metre, which nobody steps onto.
    const cells = blockerMeshOf(plan, level.actors[index], Math.max(1, 1 / level.unit));
    // The cells are in the level's space, however the actor is turned.
    if (cells)
      adopt(node, { name: 'collider', ...inverseOf(node), extensions: bodyOf(addShape(glb.meshes.composed(cells))) });
  }
  if (!shapes.length) return;
  glb.extend(BODY);
  glb.extend(SHAPE, { shapes });
}
