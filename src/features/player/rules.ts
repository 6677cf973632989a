import type { Range } from '../../core/random.ts';
import type { Located } from '../../model/origin.ts';

/** Lengths are in cells. The body is an upright box in side view, and a disc in top view. */
export interface Player extends Located {
  height: number;
  radius: number;
  /** The highest ledge that is walked up. */
  step: number;
  /** The steepest ground that can be walked, in degrees. */
  slope: number;
  /** The highest ledge that a jump reaches, and the widest gap that it clears on level ground. */
  jump: { up: number; across: number };
  /** How far below where it left the ground it may land. Any distance, if left out. */
  fall?: number;
  /** Holds on to walls. */
  climbs: boolean;
  /** Can let itself down through a platform. */
  drops: boolean;
}

export const SURFACES = ['floor', 'wall', 'ceiling'] as const;
export type Surface = (typeof SURFACES)[number];

/** How far each ribbon lies towards the viewer, in metres. */
export const RIBBONS = { player: 0, front: 1.5, back: -2 } as const;
export type Ribbon = keyof typeof RIBBONS;

export interface SurfaceNeeds {
  surface?: Surface;
  /** Free distance straight out from the surface, in cells. */
  clearance?: number;
  ribbon?: Ribbon;
  /** How much of one surface the actor takes, in cells. */
  width?: number;
}

export const PROFILES = ['flat', 'round', 'terraced', 'jagged'] as const;

/** How a biome shapes rock. Lengths are in metres. */
export interface RockLook extends Located {
  profile: (typeof PROFILES)[number];
  /** From the player's ribbon to the back wall. */
  depth: number;
  roughness: number;
  color: string;
  /** Of what faces up: moss, snow, sand. */
  cover?: string;
  gloss: number;
}

export const PLANT_FORMS = ['tuft', 'mushroom', 'spike', 'crystal', 'vine', 'boulder'] as const;

export interface FoliageRule extends Located, SurfaceNeeds {
  /** The share of the fitting sockets that get one. */
  density: number;
  scale: Range;
  /** What stands for it in a mesh. */
  form: (typeof PLANT_FORMS)[number];
  color: string;
  glows: boolean;
}

export interface CaveBiomeKeys {
  rock?: RockLook;
  foliage?: Record<string, FoliageRule>;
}

export interface Mood {
  /** Tints rock. */
  color?: string;
  /** The colour of the light. */
  light?: string;
  brightness?: number;
}

export interface CaveRecipeKeys {
  player?: Player;
  moods?: Record<string, Mood & Located>;
}
