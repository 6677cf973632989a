import { z } from 'zod';
import { selector } from '../../schema/drawn.ts';
import { declares, label, object, selection, shorthand, use, withRole } from '../../schema/values.ts';

export const maskShapeKeys = {
  masks: z
    .record(label, z.union([z.string(), z.array(z.string()), selector]))
    .optional()
    .describe('Painted areas by name: rows in which all but `.`, `_` and space is painted, or a selector.'),
};

const prefab = object({
  use: use.describe('The scenes, of which a level rolls one: pieces with props drawn in them.'),
  except: selection.except,
  turn: withRole(z.union([z.boolean(), z.literal('free')]), { expected: '`true`, `false` or `free`' })
    .default('free')
    .describe('How the scene may lie: at any angle, at quarter turns (`true`), or as drawn.'),
});

export const maskRecipeKeys = {
  prefabs: z
    .record(declares('prefab'), shorthand('use', prefab))
    .optional()
    .describe('Scenes that lie under the whole world, and show wherever the mask of this name is painted.'),
};

export type Prefab = z.output<typeof prefab>;
