import { z } from 'zod';
import { MOST_MISSIONS } from '../model/campaign.ts';
import { data, file, fixed, header, id, label, object, optionValue, range, withRole } from './values.ts';

const chapter = object({
  id: fixed(id).describe('Names its files, and keeps its seeds when other entries change.'),
  level: fixed(withRole(z.unknown(), { free: true }))
    .optional()
    .describe(
      'A story level: a drawn file, a recipe, or the keys of one piece with `view`, `unit`, `player` and `use`.',
    ),
  seed: fixed(label).optional().describe("The story level's own seed. 1 by default."),
  recipe: fixed(z.array(file).min(1))
    .optional()
    .describe('The recipe of generated missions, or several to take turns.'),
  count: range(0, MOST_MISSIONS).optional().describe('How many missions are generated. 1 by default.'),
  options: z
    .record(id, z.array(optionValue).min(1))
    .default({})
    .describe("Values for the recipe's options. A list is spread over the run of missions, from first to last."),
  data,
});

export const campaignSchema = object({
  ...header,
  options: fixed(z.record(id, z.array(optionValue).min(1)))
    .default({})
    .describe("The player's options. The first value is the default. Recipes with an option of the same name get it."),
  campaign: z.array(chapter).min(1).describe('Story levels and runs of generated missions, in order.'),
});

export type WrittenChapter = z.output<typeof chapter>;
