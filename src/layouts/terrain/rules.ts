import type { Vec } from '../../core/geometry.ts';

export const terrainModuleKeys = { terrain: ['layout.kind=terrain', 'scatter'] };

export const REGION_KINDS = ['lowland', 'highland'] as const;
export type RegionKind = (typeof REGION_KINDS)[number];

export const STAMP_SHAPES = ['crater', 'mesa', 'hill', 'peak', 'basin', 'dune'] as const;
export const SCATTER_SHAPES = ['conifer', 'tree', 'palm', 'bush', 'grass', 'rock', 'cactus', 'crystal'] as const;
export const COVER_KINDS = ['cover', 'solid', 'decoration'] as const;
export type CoverKind = (typeof COVER_KINDS)[number];

export const TERRAIN_LIMITS = { side: 8193, sites: 2000, stamps: 100_000, scatter: 5_000_000 } as const;

export interface Terrain {
  columns: number;
  rows: number;
  spacing: number;
  min: number;
  max: number;
  /** Row by row, 0..65535 over min..max. */
  heights: Uint16Array;
  /** The height of the water's surface. */
  water?: number;
}

/** A coarse map of the regions. */
export interface Regions {
  columns: number;
  rows: number;
  spacing: number;
  /** Row by row, an index into `kinds`. */
  cells: number[];
  kinds: RegionKind[];
}

export interface Site {
  site: string;
  /** Its centre, on the ground. */
  at: Vec;
  radius: number;
  /** The ground is level this far out: the rule's `flat`, or more if its piece needs it. */
  flat: number;
  /** An index into `pieces`. */
  piece?: number;
  mood?: unknown;
  data?: unknown;
}

export interface Road {
  kind: string;
  /** What can be driven on. */
  width: number;
  /** What is drawn, verges included. */
  meshWidth: number;
  points: Vec[];
}

export interface TerrainLevelKeys {
  terrain?: Terrain;
  regions?: Regions;
  sites?: Site[];
  roads?: Road[];
  /** Ways that can be walked to the sites that no road reaches. They have no surface of their own. */
  trails?: Vec[][];
  /** x, y, z, turn and scale, repeated. */
  scatter?: { actor: string; points: ArrayLike<number> }[];
}
