import type { Point, Pose, Vec } from '../core/geometry.ts';
import type { TerrainLevelKeys } from '../layouts/terrain/rules.ts';
import type { LevelKeys } from '../registry/rules.ts';
import type { View } from './directions.ts';
import type { InnerPlace } from './inner-piece.ts';
import type { Pin } from './pins.ts';

export type Role = 'path' | 'branch' | 'loop' | 'cap' | 'room' | 'corridor' | 'fill' | 'site' | 'part';

export interface Placement extends Pose {
  /** The id of its piece, unless it has a `map`. `pieceOf` gives the piece in either case. */
  piece?: string;
  /** A shape of its own, unturned, with its top left at `at`: rows of one length, of `GLYPHS` and `+` for doors. */
  map?: string[];
  /** The id of its section, room or site; a branch's or loop's section. */
  area?: string;
  role: Role;
  /** On a branch or loop, the way from its section to its rule, such as `branches.0` or `loops.1.branches.0`. */
  rule?: string;
  /**
   * On a branch or loop, a number that only the pieces of that one chain share. On a corridor, if several links join
   * the same two rooms, the index of its own in the recipe.
   */
  chain?: number;
  /** For a part, the index of the piece that holds it. */
  parent?: number;
  /** It belongs to the level that lies inside another piece, of which it is a part. */
  inner?: InnerPlace;
  mood?: unknown;
  /** The `data` of its section or room, over that of the piece. */
  data?: unknown;
}

export interface Link {
  /** Indexes into `pieces`. */
  from: number;
  to: number;
  /** The door of `from`. With `overlap`, the door of `to` lies that many cells back. */
  at: Vec;
  /** A unit vector from `from` into `to`. */
  facing: Vec;
  width: number;
  lock?: string;
  oneWay?: true;
  secret?: true;
}

export interface LevelDoor {
  piece: number;
  at: Vec;
  facing: Vec;
  width: number;
  type?: string;
  depth?: number;
  /** An index into `links`, if it is in use. */
  link?: number;
}

export interface Actor {
  id: string;
  actor: string;
  /** Where it touches the ground. */
  at: Vec;
  turn: number;
  scale?: number;
  /** On a surface, a unit vector out of it. */
  normal?: Vec;
  /** The index of its piece. */
  in?: number;
  /** The lock that this key opens. */
  opens?: string;
  /** The ability that the player has once they pick it up. */
  gives?: string;
  /** What put it there, unless `spawn` or a lock did. A game's hook gives a name of its own. */
  source?: 'drawn' | 'prop' | 'prefab' | 'foliage' | 'creature' | 'mission' | 'threat' | 'portal' | (string & {});
  /** As drawn in its piece. */
  name?: string;
  size?: Point;
  mirror?: true;
  data?: unknown;
}

/** Pieces and links: what a layout makes. They fill 0..size, tightly. */
export interface Layout extends TerrainLevelKeys {
  size: Vec;
  pieces: Placement[];
  links: Link[];
  /** Unused ones too, but for optional doors. */
  doors: LevelDoor[];
  /** Pieces from start to goal. */
  path: number[];
  start?: Vec;
  goal?: Vec;
}

export interface Level extends Layout, LevelKeys {
  format: 1;
  /** Of the generator. */
  revision: number;
  /** The hash of what generation read. */
  bundle: string;
  seed: string;
  /** Stages that had a seed of their own. */
  seeds?: Record<string, string>;
  /** The pins of the request. Those of the recipe are not repeated here. */
  pins?: Pin[];
  /** The stored seed that stood in, because `seed` ran out of budget. */
  spare?: string;
  options: Record<string, string>;
  /** A fast hash of the content, not of the seed. */
  fingerprint: string;
  view: View;
  unit: number;
  actors: Actor[];
  /** The recipe's own. */
  data?: unknown;
}

/** A list of scatter has five numbers for each thing: x, y, z, turn and scale. */
export const scatterPoses = (points: ArrayLike<number>) =>
  Array.from({ length: points.length / 5 }, (_, nth) => {
    const i = 5 * nth;
    return {
      at: [points[i], points[i + 1], points[i + 2]] as Vec,
      turn: points[i + 3],
      mirror: false,
      scale: points[i + 4],
    };
  });

/** The keys and abilities that count in a level: its own, and those that the player fetches from others. */
export const pickupsIn = ({ actors, elsewhere = [] }: Level) => [
  ...actors.filter(({ opens, gives }) => (opens ?? gives) !== undefined),
  ...elsewhere,
];

export const isDecoration = ({ source }: Actor) => source === 'prop' || source === 'prefab' || source === 'foliage';

/** An object that is drawn only to say where the start or the goal is. */
export const isMarker = (actor: string) => /^(start|goal)$/i.test(actor);

/** Whether an actor is something that the player meets. */
export const isInPlay = (actor: Actor) => !isDecoration(actor) && !(actor.source === 'drawn' && isMarker(actor.actor));
