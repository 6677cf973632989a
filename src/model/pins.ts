import type { AssemblyPin } from '../layouts/assemble/schema.ts';

/** A pin of any layout, as a request or a recipe writes it. docs/pins.md says which keys each layout takes. */
export interface Pin extends Omit<AssemblyPin, '$at' | 'use' | 'except'> {
  use?: string | string[];
  except?: string | string[];
  first?: boolean;
}
