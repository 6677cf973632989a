import type { Point } from '../../core/geometry.ts';
import type { Range } from '../../core/random.ts';
import type { Located } from '../../model/origin.ts';
import type { Selection } from '../../model/rules/common.ts';
import type { Pinned } from '../../model/pins.ts';

/** The sides of a piece as drawn, in the order of `SIDES`. */
export const EDGE_SIDES = ['east', 'south', 'west', 'north'] as const;
export type EdgeSide = (typeof EDGE_SIDES)[number];

/** A side has one label, or one for each base square along it. A side left out takes `all`, or else reads `from`. */
export interface Edges extends Located, Partial<Record<EdgeSide, string[]>> {
  all?: string;
  /** Names of masks, and `cells`: each cell along the edge gives the first of these that it has. */
  from?: string[];
}

export interface TilesPieceKeys {
  edges?: Edges;
  /** For a label that does not simply meet itself, the labels that it meets. */
  meets?: Record<string, string[]>;
}

export interface TilePin extends Pinned {
  at: Point;
  /** The square is its piece's first: the leftmost of the top row. */
  first?: boolean;
}

export interface Players extends Located {
  count: number;
  /** The least distance between two starts, in cells. */
  apart?: number;
  /** By what share the longest walk to the basic resources may exceed the shortest. */
  tolerance: number;
}

export interface TilesRules extends Located, Selection {
  kind: 'tiles';
  grid: Point;
  size: [columns: Range, rows: Range];
  border?: string;
  connect?: string;
  pins: TilePin[];
  players?: Players;
}
