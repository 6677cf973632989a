import { type Pose, tidyVec, unplacePoint } from '../core/geometry.ts';
import { modulo, tidy } from '../core/maths.ts';

/** A gate is solid until the game opens or breaks it. */
export type Solidity = 'solid' | 'gate' | 'passable';

export interface MeshTexture {
  /** Red, green, blue and straight alpha, row by row. */
  image: { width: number; height: number; data: Uint8Array };
  /** Its pixels stay square when it is enlarged. */
  pixelated?: boolean;
  repeats?: boolean;
  /** Where it is clear, there is no surface. */
  cutout?: boolean;
}

export interface Material {
  name: string;
  /** sRGB, as `#rrggbb`. */
  color: string;
  roughness: number;
  emissive?: string;
  /** It multiplies both colours. */
  texture?: MeshTexture;
}

/**
 * Triangles in the level's own space and units. Seen from outside, as the level is shown (not as its left-handed
 * coordinates would plot), the corners run counter-clockwise: the order that glTF wants once the axes are swapped.
 */
export interface Mesh {
  name: string;
  positions: Float32Array;
  normals?: Float32Array;
  /** Linear red, green and blue for each vertex. */
  colors?: Float32Array;
  /** Across and down the texture, for each vertex. */
  uvs?: Float32Array;
  indices: Uint32Array;
  material: Material;
  /** Solid, if left out. */
  body?: Solidity;
}

/** One use of a mesh. Instances that share a mesh object are stored once. */
export interface MeshInstance extends Pose {
  mesh: Mesh;
  scale?: number;
  /** The index of the piece that it belongs to. */
  piece?: number;
}

const QUAD = [0, 1, 2, 0, 2, 3];

/** For vertices that come four to a face. */
export const quadIndices = (faces: number) =>
  Uint32Array.from({ length: 6 * faces }, (_, i) => Math.floor(i / 6) * 4 + QUAD[i % 6]);

/** A pose in the level, as seen from within a piece. */
export function poseWithin(outer: Pose, { at, turn, mirror }: Pose): Pose {
  return {
    at: tidyVec(unplacePoint(outer, at)),
    turn: tidy(modulo(outer.mirror ? outer.turn - turn : turn - outer.turn, 360)),
    mirror: outer.mirror !== mirror,
  };
}
