import { z } from 'zod';
import { id, label, object, optionValue, recipeFile, refers, tags } from '../../schema/values.ts';

const portal = object({
  to: recipeFile('beyond').optional().describe('The recipe of the level behind it.'),
  floors: label
    .optional()
    .describe('In place of `to`: an option. It leads to this recipe with the next value, and the last has no portal.'),
  options: z.record(id, optionValue).optional().describe('For that level. It inherits those that this one has too.'),
  in: refers('area').optional().describe("The section, room or site in which it stands. The goal's by default."),
  socket: tags.min(1).optional().describe('It stands at a socket that has all these tags.'),
  door: z
    .union([z.literal(true), label])
    .optional()
    .describe('It stands before a door that joins nothing: any, or one of this type.'),
  art: refers('piece').optional().describe('The piece that draws it.'),
  back: label.optional().describe("The piece of that level's recipe that draws the way back."),
  align: z
    .union([z.boolean(), z.enum(['under', 'over'])])
    .optional()
    .describe('That level starts straight under or over it, and keeps within the same `bounds`. `true` is `under`.'),
});

export const portalRecipeKeys = {
  portals: z.record(id, portal).optional().describe('Stairs, hatches and cave mouths that lead to other levels.'),
};

export type PortalRule = z.output<typeof portal>;
