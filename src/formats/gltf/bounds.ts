import type { Mesh } from '@gltf-transform/core';
import type { Bounds, Vec } from '../../core/geometry.ts';
import { memo } from '../../core/memo.ts';
import type { Matrix } from './space.ts';

/** The vertices that a mesh draws, whatever form they are stored in. Meshes may share a list and draw parts of it. */
export const verticesOf = memo((mesh: Mesh): Float64Array[] =>
  mesh.listPrimitives().flatMap((primitive) => {
    const positions = primitive.getAttribute('POSITION');
    if (!positions) return [];
    const indices = primitive.getIndices()?.getArray();
    const drawn = new Uint8Array(positions.getCount()).fill(indices ? 0 : 1);
    for (const index of indices ?? []) {
      if (index >= drawn.length) throw new Error(`the mesh \`${mesh.getName()}\` names a vertex that it does not have`);
      drawn[index] = 1;
    }
    const vertices = new Float64Array(drawn.reduce((count, each) => count + each, 0) * 3);
    const vertex: number[] = [];
    for (let i = 0, filled = 0; i < drawn.length; i++)
      if (drawn[i]) vertices.set(positions.getElement(i, vertex), 3 * filled++);
    if (!vertices.every(Number.isFinite))
      throw new Error(`the mesh \`${mesh.getName()}\` has a vertex that is no number`);
    return [vertices];
  }),
);

/** Tight, since it moves every vertex and not just the corners of their box. Undefined if nothing is drawn. */
export function boundsOfMeshes(uses: { mesh: Mesh; matrix: Matrix }[]): Bounds | undefined {
  const min: Vec = [Infinity, Infinity, Infinity];
  const max: Vec = [-Infinity, -Infinity, -Infinity];
  for (const { mesh, matrix } of uses) {
    for (const vertices of verticesOf(mesh)) {
      for (let axis = 0; axis < 3; axis++) {
        const [x, y, z, shift] = [0, 4, 8, 12].map((column) => matrix[column + axis]);
        let [low, high] = [min[axis], max[axis]];
        for (let i = 0; i < vertices.length; i += 3) {
          const value = vertices[i] * x + vertices[i + 1] * y + vertices[i + 2] * z + shift;
          if (value < low) low = value;
          if (value > high) high = value;
        }
        [min[axis], max[axis]] = [low, high];
      }
    }
  }
  return min[0] <= max[0] ? { min, max } : undefined;
}
