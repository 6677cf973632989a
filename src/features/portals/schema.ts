import { z } from 'zod';
import { id, label, object, optionValue, recipeFile, refers, shorthand, tags } from '../../schema/values.ts';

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
  carry: z.array(id).optional().describe('Keys, by their locks, and abilities that are found here and used behind it.'),
  fetch: z.array(id).optional().describe('Those that are found behind it and used here.'),
  align: z
    .union([z.boolean(), z.enum(['under', 'over'])])
    .optional()
    .describe('That level starts straight under or over it, and keeps within the same `bounds`. `true` is `under`.'),
});

const entrance = object({ art: refers('piece').describe('The piece that draws the way back, at the start.') });

export const portalRecipeKeys = {
  entrance: shorthand('art', entrance).optional().describe('For when this level lies behind a portal.'),
  portals: z.record(id, portal).optional().describe('Stairs, hatches and cave mouths that lead to other levels.'),
};

export type PortalRule = z.output<typeof portal>;
