import { type Accessor, type Mesh, Primitive } from '@gltf-transform/core';
import { memo } from '../../core/memo.ts';
import type { Matrix } from './space.ts';

/** One primitive of a mesh, as a plain list of triangles. */
export interface Triangles {
  primitive: Primitive;
  positions: Float32Array;
  indices: Uint32Array;
}

/** The values that an accessor stands for, however they are packed. */
export function floatsOf(accessor: Accessor): Float32Array<ArrayBuffer> {
  const array = accessor.getArray();
  if (array instanceof Float32Array) return array as Float32Array<ArrayBuffer>;
  const size = accessor.getElementSize();
  const floats = new Float32Array(accessor.getCount() * size);
  const element: number[] = [];
  for (let i = 0; i < accessor.getCount(); i++) floats.set(accessor.getElement(i, element), i * size);
  return floats;
}

function cornersOf(mode: number, listed: ArrayLike<number>): Uint32Array {
  const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;
  if (mode === TRIANGLES) return Uint32Array.from(listed).subarray(0, listed.length - (listed.length % 3));
  const corners: number[] = [];
  for (let i = 2; i < listed.length; i++) {
    if (mode === TRIANGLE_FAN) corners.push(listed[0], listed[i - 1], listed[i]);
    if (mode === TRIANGLE_STRIP) corners.push(listed[i - 2 + (i % 2)], listed[i - 1 - (i % 2)], listed[i]);
  }
  return Uint32Array.from(corners);
}

/** Points and lines are left out. */
export const trianglesIn = memo((mesh: Mesh): Triangles[] =>
  mesh.listPrimitives().flatMap((primitive) => {
    const vertices = primitive.getAttribute('POSITION');
    if (!vertices) return [];
    const listed = primitive.getIndices()?.getArray() ?? [...Array(vertices.getCount()).keys()];
    const indices = cornersOf(primitive.getMode(), listed);
    return indices.length ? [{ primitive, positions: floatsOf(vertices), indices }] : [];
  }),
);

export const isMirroring = (m: Matrix) =>
  m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) + m[8] * (m[1] * m[6] - m[2] * m[5]) < 0;

/** Under a mirror, the corners are turned round so that each triangle still faces out. */
export function movedTriangles({ primitive, positions, indices }: Triangles, matrix: Matrix): Triangles {
  const moved = new Float32Array(positions.length);
  for (let i = 0; i < positions.length; i += 3) {
    for (let axis = 0; axis < 3; axis++)
      moved[i + axis] =
        positions[i] * matrix[axis] +
        positions[i + 1] * matrix[4 + axis] +
        positions[i + 2] * matrix[8 + axis] +
        matrix[12 + axis];
  }
  return { primitive, positions: moved, indices: isMirroring(matrix) ? indices.toReversed() : indices };
}

export function joinedTriangles(parts: Triangles[]): Omit<Triangles, 'primitive'> {
  const [positions, indices] = [
    new Float32Array(parts.reduce((count, part) => count + part.positions.length, 0)),
    new Uint32Array(parts.reduce((count, part) => count + part.indices.length, 0)),
  ];
  let [vertices, corners] = [0, 0];
  for (const part of parts) {
    positions.set(part.positions, 3 * vertices);
    for (const index of part.indices) indices[corners++] = vertices + index;
    vertices += part.positions.length / 3;
  }
  return { positions, indices };
}
