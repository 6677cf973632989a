// Colliders as OMI_physics_body and OMI_physics_shape have them. Godot reads those, and other importers pass over them.
import { hypot, thousandths } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { adopt, type Glb, placedMeshes, type SceneNode } from './nodes.ts';
import { columnOf, type Matrix, matrixOfTransform } from './space.ts';
import { isMirroring, joinedTriangles, movedTriangles, trianglesIn } from './triangles.ts';

const [BODY, SHAPE] = ['OMI_physics_body', 'OMI_physics_shape'];

/** What a matrix does besides moving, turning and scaling evenly, which is all that physics engines allow a shape. */
function stretchOf(matrix: Matrix): number[] {
  const [x, y, z] = [0, 1, 2].map((axis) => hypot(...columnOf(matrix, axis)));
  return [thousandths(((isMirroring(matrix) ? -1 : 1) * x) / y), 1, thousandths(z / y)];
}

/** Gives each solid mesh a child that is a static body of its triangles. Godot makes a node a mesh or a body, not both. */
export function addColliders(glb: Glb, root: SceneNode): void {
  const shapes: unknown[] = [];
  const known = new Map<string, number>();
  for (const { node, matrix, body } of placedMeshes(root)) {
    const parts = trianglesIn(glb.meshes.at(node.mesh!));
    const scale = stretchOf(matrix);
    if (body === 'passable' || !parts.length || !scale.every((each) => each && Number.isFinite(each))) continue;
    const isEven = scale.every((each) => each === 1);
    const shape = entryOf(known, `${node.mesh} ${scale}`, () => {
      const stretched = () => joinedTriangles(parts.map((part) => movedTriangles(part, matrixOfTransform({ scale }))));
      const mesh = isEven && parts.length === 1 ? node.mesh : glb.meshes.bare('collider', stretched());
      return shapes.push({ type: 'trimesh', trimesh: { mesh } }) - 1;
    });
    adopt(node, {
      name: 'collider',
      ...(!isEven && { scale: scale.map((each) => 1 / each) }),
      extensions: { [BODY]: { motion: { type: 'static' }, collider: { shape } } },
    });
  }
  if (!shapes.length) return;
  glb.extend(BODY);
  glb.extend(SHAPE, { shapes });
}
