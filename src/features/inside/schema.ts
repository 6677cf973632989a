import { recipeFile } from '../../schema/values.ts';

export const insidePieceKeys = {
  inside: recipeFile('within').optional().describe('A recipe that is laid out anew on its floor, each time.'),
};
