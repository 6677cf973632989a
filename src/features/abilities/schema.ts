import { z } from 'zod';
import { declares, type MappingSchema, object, refers, type RuleOf } from '../../schema/values.ts';
import { playerKeys } from '../player/schema.ts';

type Bare<Schema> = Schema extends z.ZodOptional<infer Of> | z.ZodDefault<infer Of> | z.ZodPrefault<infer Of>
  ? Bare<Of>
  : Schema extends z.ZodObject<infer Keys>
    ? MappingSchema<Changes<Omit<Keys, '$at'>>>
    : Schema;
type Changes<Keys> = { [Key in keyof Keys]: z.ZodOptional<Bare<Keys[Key]> & z.core.$ZodType> };

function bare(schema: z.ZodType): z.ZodType {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault)
    return bare(schema.unwrap() as z.ZodType);
  return schema instanceof z.ZodObject ? object(changesTo(schema.shape)) : schema;
}

/** The same keys with no defaults, so that what is not written stays as it was. */
function changesTo<Keys extends object>(keys: Keys): Changes<Keys> {
  const changes = Object.entries(keys).map(([name, schema]: [string, z.ZodType]) => {
    const change = bare(schema).optional();
    return [name, schema.description ? change.describe(schema.description) : change];
  });
  return Object.fromEntries(changes);
}

const { margin, ...moves } = playerKeys;
const ability = object(changesTo(moves));

export const abilityRecipeKeys = {
  abilities: z
    .record(declares('ability'), ability)
    .optional()
    .describe('What the player can find. Each is some keys of `player`, which count from then on.'),
};

/** For a section, branch, loop or room. */
export const abilityAreaKeys = {
  gives: z.array(refers('ability')).optional().describe('Abilities that are found in it, or on its side ways.'),
  needs: z
    .array(refers('ability'))
    .optional()
    .describe('Without these, the player gets no further than its first piece.'),
};

export type AbilityArea = RuleOf<typeof abilityAreaKeys>;
