import type { Range } from '../../core/random.ts';
import type { Located } from '../../model/origin.ts';
import type { DecorActorKeys } from '../decor/rules.ts';
import type { SurfaceNeeds } from '../player/rules.ts';

export interface Needs extends SurfaceNeeds, Located {
  /** It stands at a hand-placed socket that has them all. */
  tags?: string[];
  /** The least distance from any other actor. */
  apart?: number;
  /** The least distance from the middle of each door in use of its piece. */
  fromDoors?: number;
}

export interface ActorRule extends Located, DecorActorKeys {
  needs?: Needs;
  /** A `gate` blocks until the game opens it, so one that was drawn may bar the way. */
  blocks: boolean | 'gate';
  data?: unknown;
}

export interface SpawnRule extends Located {
  count?: Range;
  /** The share of the fitting spots that get one. */
  density?: number;
  /** Put over the actor's own. */
  needs?: Needs;
  spread?: 'random' | 'even';
}

export type Spawn = Record<string, SpawnRule>;

export interface ActorRecipeKeys {
  actors: Record<string, ActorRule>;
  /** Over the whole level. */
  spawn?: Spawn;
}
