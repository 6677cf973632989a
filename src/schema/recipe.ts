import { z } from 'zod';
import { DIRECTIONS } from '../model/directions.ts';
import { STAGES } from '../model/job.ts';
import { LIMITS } from '../model/limits.ts';
import { layoutSchemas, recipeKeys } from '../registry/schema.ts';
import type { Input } from './input.ts';
import { pieceEntry } from './piece.ts';
import { sweepRecipeKeys } from './sweep.ts';
import {
  byName,
  data,
  declares,
  file,
  fixed,
  header,
  id,
  label,
  number,
  object,
  optionValue,
  refers,
  use,
} from './values.ts';

const doorType = object({
  width: fixed(number(0.001, LIMITS.pieceSide)).optional().describe('Of a door of this type that gives none.'),
  joins: z.array(label).optional().describe('The types that it joins, where not just its own.'),
  open: refers('piece').optional().describe('The piece that is its art when in use.'),
  shut: refers('piece').optional().describe('The piece that is its art when unused.'),
});

const openAir = z.union([z.boolean(), z.array(z.enum(DIRECTIONS))]);

const seeds = object(Object.fromEntries(STAGES.map((stage) => [stage, label.optional()])));

export const recipeSchema = object({
  ...header,
  extends: fixed(file)
    .optional()
    .describe('A recipe to start from. Mappings are merged; lists and values are replaced.'),
  view: fixed(z.enum(['top', 'side'])).default('top'),
  unit: fixed(number(1e-6, 1e6)).default(1).describe('Metres a cell.'),
  options: fixed(
    z.record(id, z.union([z.array(optionValue).min(1), z.record(label, z.record(id, z.union([optionValue, seeds])))])),
  )
    .default({})
    .describe(
      'The values of each option; the first is the default. As a mapping, each value sets other options and `seeds`.',
    ),
  pieces: z.array(pieceEntry).default([]),
  sets: z.record(declares('set'), use).default({}).describe('Names for lists of ids, tags and other sets.'),
  doors: z.record(label, doorType).default({}).describe('Door types. `default` stands for doors that have none.'),
  openAir: openAir.optional().describe('The sides of pieces that stay open where they have no wall, or true for all.'),
  gaps: z.enum(['clear', 'rock']).optional().describe('What is painted where no piece lies.'),
  layout: z.discriminatedUnion('kind', layoutSchemas),
  seeds: seeds.optional().describe('Stages that have a seed of their own.'),
  data,
  ...byName({ ...recipeKeys, ...sweepRecipeKeys }),
});

/** A recipe as a program writes it: all that a file may hold, choices and short forms too. */
export type RecipeInput = Input<typeof recipeSchema>;
export type RecipeKeys = z.output<typeof recipeSchema>;
export type DoorType = z.output<typeof doorType>;
