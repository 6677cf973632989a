import { crossProduct, placePoint, type Pose, type Vec } from '../../core/geometry.ts';
import { hypot } from '../../core/maths.ts';
import { type Material, type Mesh, quadIndices, type Solidity } from '../mesh.ts';
import { rectanglesOf } from '../shapes/merge.ts';

const COLORS = {
  floor: '#8b919b',
  wall: '#c9ccd2',
  platform: '#b98a4e',
  ladder: '#d8b545',
  hazard: '#cf4a3c',
  water: '#3d8fd9',
  harmful: '#8fc93a',
  breakable: '#a58aa8',
};
export type BlockColor = keyof typeof COLORS;

const BODIES: Record<string, Solidity> = {
  ladder: 'passable',
  hazard: 'passable',
  water: 'passable',
  harmful: 'passable',
  breakable: 'gate',
};

/** In metres. */
export const STOREY = 2.5;
export const THICKNESS = 0.1;

/** Corner n of a block is at the high end of x if n has bit 0, of y if bit 1, and of z if bit 2. */
// prettier-ignore
const FACES = [[4, 6, 7, 5], [0, 1, 3, 2], [0, 2, 6, 4], [1, 5, 7, 3], [0, 4, 5, 1], [2, 3, 7, 6]];

export const blockCorners = (min: Vec, max: Vec) =>
  Array.from({ length: 8 }, (_, n) => min.map((low, axis) => (n & (1 << axis) ? max[axis] : low)) as Vec);

/** Gathers flat-shaded blocks of one surface into a mesh. */
export class Blocks {
  private readonly positions: number[] = [];
  private readonly normals: number[] = [];
  private readonly material: Material;

  constructor(surface: BlockColor) {
    this.material = { name: surface, color: COLORS[surface], roughness: 0.9 };
  }

  box(min: Vec, max: Vec, pose?: Pose): void {
    const corners = blockCorners(min, max);
    this.block(pose ? corners.map((corner) => placePoint(pose, corner)) : corners);
  }

  /** A box whose corners may have been moved, as for a ramp. */
  block(corners: Vec[]): void {
    for (const face of FACES) {
      const [a, b, c, d] = face.map((corner) => corners[corner]);
      const diagonal = (from: Vec, to: Vec) => to.map((value, axis) => value - from[axis]);
      const normal = crossProduct(diagonal(b, d), diagonal(a, c));
      const length = hypot(...normal);
      if (length < 1e-9) continue;
      for (const corner of [a, b, c, d]) {
        this.positions.push(...corner);
        this.normals.push(normal[0] / length, normal[1] / length, normal[2] / length);
      }
    }
  }

  mesh(): Mesh {
    return {
      name: this.material.name,
      positions: Float32Array.from(this.positions),
      normals: Float32Array.from(this.normals),
      indices: quadIndices(this.positions.length / 12),
      material: this.material,
      body: BODIES[this.material.name],
    };
  }
}

/** Covers the squares that pass a test with few rectangles, and hands each over by its edges. */
export function eachRectangle(
  [width, height]: readonly number[],
  wanted: (x: number, y: number) => boolean,
  visit: (left: number, top: number, right: number, bottom: number) => void,
): void {
  const cells = Uint8Array.from({ length: width * height }, (_, i) => Number(wanted(i % width, Math.floor(i / width))));
  for (const each of rectanglesOf({ width, height, cells }, 1))
    visit(each.x, each.y, each.x + each.width, each.y + each.height);
}
