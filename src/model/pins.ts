import type { Located } from './origin.ts';
import type { AssemblyPin } from '../layouts/assemble/rules.ts';
import type { Selection } from './rules/common.ts';

/** What a pin asks of its piece, in every layout. Each layout adds the keys that say where. */
export interface Pinned extends Located, Selection {
  /** One piece by its id, where `use` would also match a tag or a set of that name. */
  piece?: string;
  turn?: number;
  mirror?: boolean;
}

/** A pin of any layout, as a request or a recipe writes it. docs/pins.md says which keys each layout takes. */
export interface Pin extends Omit<AssemblyPin, '$at' | 'use' | 'except'> {
  use?: string | string[];
  except?: string | string[];
  first?: boolean;
}
