import type { Point } from '../../core/geometry.ts';
import type { Range } from '../../core/random.ts';
import type { Direction } from '../../model/directions.ts';
import type { Located } from '../../model/origin.ts';
import type { Area, Selection } from '../../model/rules/common.ts';
import type { LockLayoutKeys } from '../../features/locks/rules.ts';
import type { Pinned } from '../../model/pins.ts';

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

/** The place that a piece fills in a route or graph. Numbers count from 0. */
export interface Slot {
  /** A section or room. */
  area?: string;
  /** A branch or loop: its rule, which of that rule's chains, and which of each chain that it hangs from. */
  rule?: string;
  chain?: number;
  within?: number[];
  /** A corridor: the index of its link. */
  link?: number;
  step?: number;
  /** The cap on this door of the piece that the other keys name. */
  cap?: number;
}

export interface AssemblyPin extends Pinned, Slot {
  /** How many pieces its section, chain or corridor has, and how long that is. */
  of?: number;
  length?: number;
  /** How many chains each of its `branches`, and then each of its `loops`, has. */
  sides?: number[];
  /** Pins of one group keep the differences of their `at`, and join each other by their `doors`. */
  group?: string;
  at?: number[];
  doors?: number[];
  /** The rooms of its group that a room joins wall to wall. */
  joins?: string[];
}

interface Assembly extends Located, LockLayoutKeys {
  grid: Point;
  /** In cells. */
  bounds?: number[];
  overlap: number;
  pins?: AssemblyPin[];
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
