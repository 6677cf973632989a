import type { Point } from '../../core/geometry.ts';
import type { Range } from '../../core/random.ts';
import type { Direction } from '../directions.ts';
import type { Located } from '../origin.ts';
import type { Area, Selection } from './common.ts';
import type { LockLayoutKeys } from './locks.ts';

/** A run of pieces, measured by `pieces` or by `length`. */
export interface Chain extends Area {
  pieces?: Range;
  length?: Range;
  avoid?: Direction[];
  /** How many pieces must lie between two uses of one piece along the chain. */
  repeatGap?: number;
  branches?: Branch[];
  loops?: Loop[];
}

export interface Section extends Chain {
  id: string;
}

export interface Branch extends Chain {
  count: Range;
  end?: string[];
}

export interface Loop extends Chain {
  count: Range;
  rejoin?: string;
}

interface Assembly extends Located, LockLayoutKeys {
  grid: Point;
  /** In cells. */
  bounds?: number[];
  overlap: number;
  /** The shape that the level leans to. */
  spread?: 'compact' | 'sprawling';
  unused: 'wall' | 'forbid' | { cap: string[] };
}

export interface RouteRules extends Assembly {
  kind: 'route';
  sections: Section[];
}

export interface Corridors extends Selection, Located {
  pieces: Range;
}

export interface Room extends Area {
  /** Every link of this room is secret. */
  secret?: boolean;
}

export interface GraphLink extends Located {
  from: string;
  to: string;
  lock?: string;
  oneWay?: boolean;
  secret?: boolean;
  /** The type of door that it must use. */
  door?: string;
  corridors?: Corridors;
}

export interface GraphRules extends Assembly {
  kind: 'graph';
  rooms: Record<string, Room>;
  /** A link of a room that `when` or `chance` left out is still listed, and counts for nothing. */
  links: GraphLink[];
  start?: string;
  goal?: string;
  corridors?: Corridors;
}
