// UNBUILT
import type { Range } from '../../core/random.ts';

/** On a route or a graph. */
export interface LockLayoutKeys {
  locks?: Range;
}
export interface LockLevelKeys {}
