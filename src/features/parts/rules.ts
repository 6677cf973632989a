import type { Vec } from '../../core/geometry.ts';
import type { Located } from '../../model/origin.ts';
import type { Selection } from '../../model/rules/common.ts';

/** A place in a piece where another piece is nested. */
export interface PartRule extends Selection, Located {
  use: string[];
  /** Where the part's origin lies, in the holder's own space. */
  at: Vec;
  /** Degrees about the part's origin. With `any` the seed chooses, and a part of cells keeps its footprint. */
  turn: number | 'any';
  mirror: boolean | 'any';
  /** Rolled for each placement of the holder. */
  chance: number;
  data?: unknown;
}

export interface PartPieceKeys {
  parts?: PartRule[];
}
