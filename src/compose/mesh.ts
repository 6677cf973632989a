import { type Pose, tidyVec, unplacePoint } from '../core/geometry.ts';
import { modulo, tidy } from '../core/maths.ts';

export interface Material {
  name: string;
  /** sRGB, as `#rrggbb`. */
  color: string;
  roughness: number;
  emissive?: string;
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
  indices: Uint32Array;
  material: Material;
}

/** One use of a mesh. Instances that share a mesh object are stored once. */
export interface MeshInstance extends Pose {
  mesh: Mesh;
  scale?: number;
  /** The index of the piece that it belongs to. */
  piece?: number;
}

/** A pose in the level, as seen from within a piece. */
export function poseWithin(outer: Pose, { at, turn, mirror }: Pose): Pose {
  return {
    at: tidyVec(unplacePoint(outer, at)),
    turn: tidy(modulo(outer.mirror ? outer.turn - turn : turn - outer.turn, 360)),
    mirror: outer.mirror !== mirror,
  };
}
