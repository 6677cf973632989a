// UNBUILT
import type { Located } from '../origin.ts';
export interface WalkRules extends Located {
  kind: 'walk';
}
