import type { AssemblyPin } from '../layouts/assemble/schema.ts';

/** A pin of any layout, as a request or a recipe writes it. docs/pins.md says which keys each layout takes. */
export interface Pin extends Omit<AssemblyPin, '$at' | 'onlyDoors' | 'use' | 'except'> {
  use?: string | string[];
  except?: string | string[];
  first?: boolean;
  /** In a request: the ids of the portals that lead to the level that it is for. */
  behind?: string[];
}
