import { spawnSchema } from '../features/spawn/schema.ts';
import { data, type RuleOf, selection } from './values.ts';

/** The keys that a section, branch, loop, room and site all have. */
export const area = {
  ...selection,
  spawn: spawnSchema.optional(),
  mood: data.describe('A name or values for light and colour, passed to its pieces.'),
  data,
};

export type Area = RuleOf<typeof area>;
