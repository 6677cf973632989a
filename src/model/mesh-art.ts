import type { Vec } from '../core/geometry.ts';
import type { Located } from './origin.ts';

/** What draws a piece or an actor in 3D: a glTF file, or a part of one. */
export interface MeshArt extends Located {
  file: string;
  /** The name of one node, which is then moved to the origin. */
  node?: string;
  /** The name of a scene other than the default one. */
  scene?: string;
  /** The names of nodes to leave out. */
  hide?: string[];
  /** Turns the file's units into metres. */
  scale?: number;
  /** Where the file's origin lies in the piece, in cells. */
  origin?: Vec;
}
