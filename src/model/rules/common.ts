import type { Located } from '../origin.ts';
import type { Spawn } from '../../features/spawn/rules.ts';

/** Ids, tags or names of sets. Without `use`, all pieces. */
export interface Selection {
  use?: string[];
  except?: string[];
}

/** What a section, branch, loop, room or site has in common with the others. */
export interface Area extends Selection, Located {
  spawn?: Spawn;
  mood?: unknown;
  data?: unknown;
}
