import { z } from 'zod';
import { selector } from '../../schema/drawn.ts';
import { declared, label, object, selection, shorthand, turning, use } from '../../schema/values.ts';

export const maskShapeKeys = {
  masks: z
    .record(label, z.union([z.string(), z.array(z.string()), selector]))
    .optional()
    .describe('Painted areas by name: rows in which all but `.`, `_` and space is painted, or a selector.'),
};

const prefab = object({
  use: use.describe('The scenes, of which a level rolls one: pieces with props drawn in them.'),
  except: selection.except,
  turn: turning
    .default('free')
    .describe('How the scene may lie: at any angle, at quarter turns (`true`), or as drawn.'),
});

export const maskRecipeKeys = {
  prefabs: declared('prefab', shorthand('use', prefab)).describe(
    'Scenes that lie under the whole world, and show wherever the mask of this name is painted.',
  ),
};

export type Prefab = z.output<typeof prefab>;
