import type { Range } from '../../core/random.ts';
import type { Located } from '../origin.ts';
import type { SurfaceNeeds } from './player.ts';

export interface Needs extends SurfaceNeeds, Located {
  tags?: string[];
}

export interface ActorRule extends Located {
  needs?: Needs;
  blocks: boolean;
  data?: unknown;
}

export interface SpawnRule extends Located {
  count?: Range;
  density?: number;
  needs?: Needs;
}

export type Spawn = Record<string, SpawnRule>;

export interface ActorRecipeKeys {
  actors: Record<string, ActorRule>;
  /** Over the whole level. */
  spawn?: Spawn;
}
