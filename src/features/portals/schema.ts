import { z } from 'zod';
import { id, object, recipeFile, refers } from '../../schema/values.ts';

const portal = object({
  to: recipeFile('beyond').describe('The recipe of the level behind it.'),
  in: refers('area').describe('The section, room or site in which it stands.'),
  align: z.boolean().optional().describe('The start of that level lies straight under it, within the same `bounds`.'),
});

export const portalRecipeKeys = {
  portals: z.record(id, portal).optional().describe('Stairs, hatches and cave mouths that lead to other levels.'),
};

export type PortalRule = z.output<typeof portal>;
