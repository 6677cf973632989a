// A marker's properties come as text from its name, and as anything from its extras.
import { z } from 'zod';
import { DIRECTIONS } from '../../model/directions.ts';
import { roleOf, withRole } from '../../schema/values.ts';
import { type PlacedMarker, refuseMark, type ModelContents } from './survey.ts';

const like = <Schema extends z.ZodType>(schema: z.ZodType, made: Schema) => withRole(made, roleOf(schema));
const isNumeral = (value: unknown) => typeof value === 'string' && value.trim() !== '' && !Number.isNaN(Number(value));

/** Blender's 0.7 is saved as 0.699999988. */
function numberOf(value: unknown): unknown {
  return typeof value === 'number' || isNumeral(value) ? Number(Number(value).toPrecision(7)) : value;
}

export const numeric = <Schema extends z.ZodType>(schema: Schema) => like(schema, z.preprocess(numberOf, schema));

export const listOf = <Schema extends z.ZodType>(schema: Schema) =>
  like(
    schema,
    z.preprocess(
      (value) => (typeof value === 'string' ? value.split(/[\s,]+/).filter(Boolean) : [value].flat()),
      z.array(schema),
    ),
  );

export const flag = withRole(z.union([z.boolean(), z.literal([0, 1]).transform(Boolean), z.stringbool()]), {
  expected: '`true` or `false`',
});

export const facing = withRole(z.preprocess(numberOf, z.union([z.enum(DIRECTIONS), z.number()])), {
  expected: 'a direction or degrees',
});

type Values<Keys extends Record<string, z.ZodType>> = { [Key in keyof Keys]?: z.output<Keys[Key]> } & { data?: object };

/** Those that `keys` knows. The others are the game's own, and go under `data`. */
export function knownProperties<Keys extends Record<string, z.ZodType>>(
  found: ModelContents,
  mark: PlacedMarker,
  keys: Keys,
): Values<Keys> {
  const entries = Object.entries(mark.properties);
  const others = entries.filter(([key]) => !Object.hasOwn(keys, key));
  const known = entries
    .filter(([key]) => Object.hasOwn(keys, key))
    .map(([key, written]) => {
      const { success, data } = keys[key].safeParse(written);
      if (success) return [key, data];
      const help = `make it ${roleOf(keys[key]).expected ?? 'a name'}`;
      return refuseMark(found, mark, `has a \`${key}\` of ${JSON.stringify(written)}`, help);
    });
  // In a bundle, a key that starts with $ would be taken for a choice.
  const data = JSON.parse(
    JSON.stringify(Object.fromEntries(others), (key, value) => (key.startsWith('$') ? undefined : value)),
  );
  return { ...Object.fromEntries(known), ...(Object.keys(data).length > 0 && { data }) };
}
