import type { Point, Vec } from '../../core/geometry.ts';
import type { Range } from '../../core/random.ts';
import type { Located } from '../../model/origin.ts';
import type { Area } from '../../model/rules/common.ts';
import type { Pinned } from '../../model/pins.ts';

export const REGION_KINDS = ['lowland', 'highland'] as const;
export type RegionKind = (typeof REGION_KINDS)[number];

export const STAMP_SHAPES = ['crater', 'mesa', 'hill', 'peak', 'basin', 'dune'] as const;
export const SCATTER_SHAPES = ['conifer', 'tree', 'palm', 'bush', 'grass', 'rock', 'cactus', 'crystal'] as const;
export const COVER_KINDS = ['cover', 'solid', 'decoration'] as const;
export type CoverKind = (typeof COVER_KINDS)[number];

export const TERRAIN_LIMITS = { side: 8193, sites: 2000, stamps: 100_000, scatter: 5_000_000 } as const;

export interface RegionRules extends Located {
  count?: Range;
  subregions: number;
  highland: number;
  cliffs: number;
  ramps: number;
}

export interface StampRule extends Located {
  shape?: (typeof STAMP_SHAPES)[number];
  profile?: number[];
  radius: Range;
  height: Range;
  stretch: Range;
  turn: Range;
  weight: number;
}

export interface StampGroup extends Located {
  features: StampRule[];
  density: number;
  spacing: number;
  probability: number;
  region?: RegionKind;
}

export interface Displacement extends Located {
  kind: 'dig' | 'raise' | 'flatten';
  at: Point;
  to?: Point;
  radius: number;
  blend?: number;
  height?: number;
}

export interface SiteRule extends Area {
  id: string;
  count: Range;
  radius: number;
  flat: number;
  start: boolean;
  goal: boolean;
  region?: RegionKind;
  awayFrom?: Record<string, number>;
  near?: Record<string, number>;
}

/** Holds one site of the kind `area` with its centre `at` a place, whatever region lies there. */
export interface SitePin extends Pinned {
  area: string;
  at: Point;
}

export interface RoadRule extends Located {
  between: string[];
  kind: string;
  width: number;
  meshWidth?: number;
  slope: number;
}

/** What a layer of the skin or a species asks of the ground. */
export interface GroundRule extends Located {
  height?: Range;
  slope?: Range;
  region?: RegionKind;
}

export interface Patches extends Located {
  size: number;
  share: number;
}

export interface SkinLayer extends GroundRule {
  id: string;
  color: string;
  road?: string[];
  site?: string[];
  patches?: Patches;
}

export interface TerrainRules extends Located {
  kind: 'terrain';
  size: Point;
  spacing: number;
  relief: number;
  regions: RegionRules;
  mountains: number;
  roughness: number;
  erosion: number;
  water?: { level: number; color: string };
  stamps: StampGroup[];
  displace: Displacement[];
  sites: SiteRule[];
  pins?: SitePin[];
  roads: RoadRule[];
  skin?: SkinLayer[];
}

export interface Species extends GroundRule {
  spacing: number;
  biomes?: string[];
  density: number;
  clumps?: Patches;
  clearings?: Patches;
  underwater: boolean;
  radius?: number;
  scale: Range;
  shape: (typeof SCATTER_SHAPES)[number];
  tall?: number;
  color?: string;
}

export interface TerrainPieceKeys {
  cover?: Located & { kind: CoverKind; height?: number };
}

export interface TerrainRecipeKeys {
  scatter?: Record<string, Species>;
}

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
