// Sprites as meshes. Sizes are in cells.
import { type Mesh, type MeshTexture, quadIndices } from '../../../compose/mesh.ts';
import { rectangle, unitVector, type Vec } from '../../../core/geometry.ts';
import type { View } from '../../../model/directions.ts';

/** A corner of a sprite, as shares of its width and height from the top left, and where that lies. */
type Corner = { uv: number[]; at: number[]; normal: Vec };

function spriteMesh(name: string, texture: MeshTexture, corners: Corner[], indices: Uint32Array): Mesh {
  return {
    name,
    positions: Float32Array.from(corners.flatMap(({ at }) => at)),
    normals: Float32Array.from(corners.flatMap(({ normal }) => normal)),
    uvs: Float32Array.from(corners.flatMap(({ uv }) => uv)),
    indices,
    material: { name, color: '#ffffff', roughness: 1, texture: { ...texture, cutout: true } },
    body: 'passable',
  };
}

/** Counter-clockwise on the page. */
const CORNERS = rectangle(0, 0, 1, 1).reverse();

/** A sprite on its feet. From above it is two cards that cross, so that it shows from every side. */
export function cardMesh(name: string, texture: MeshTexture, [width, height]: number[], view: View): Mesh {
  const card = (place: (across: number, up: number) => number[]) =>
    CORNERS.map((uv): Corner => ({ uv, at: place((uv[0] - 0.5) * width, (1 - uv[1]) * height), normal: [0, 0, 1] }));
  const fronts =
    view === 'side'
      ? [card((across, up) => [across, -up, 0])]
      : [card((across, up) => [across, 0, up]), card((across, up) => [0, across, up])];
  // A back of its own keeps the normal, where a double-sided material would leave it dark.
  const corners = fronts.flatMap((front) => [...front, ...front.toReversed()]);
  return spriteMesh(name, texture, corners, quadIndices(corners.length / 4));
}

/** Squares along each side of a dome, and its height as a share of its width. */
const [STEPS, BULGE] = [4, 0.6];

/** A sprite that was drawn from above, such as a tree's crown or a boulder, laid over a dome. */
export function domeMesh(name: string, texture: MeshTexture, [width, height]: number[]): Mesh {
  const corners: Corner[] = [];
  const indices: number[] = [];
  for (let row = 0; row <= STEPS; row++) {
    for (let column = 0; column <= STEPS; column++) {
      const uv = [column / STEPS, row / STEPS];
      const [x, y] = uv.map((share) => 2 * share - 1);
      const z = Math.sqrt(Math.max(0, 1 - x * x - y * y));
      const at = [(x * width) / 2, (y * height) / 2, z * BULGE * Math.min(width, height)];
      const last = corners.push({ uv, at, normal: unitVector([x, y, z + 1]) }) - 1;
      const above = last - STEPS - 1;
      if (row && column) indices.push(above - 1, last - 1, last, above - 1, last, above);
    }
  }
  return spriteMesh(name, texture, corners, Uint32Array.from(indices));
}
