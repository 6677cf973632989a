// The words that the recipe's schema is written in. A schema describes a recipe with nothing left to decide;
// ../recipe/validate.ts adds to every part of it `by`, `pick`, `when`, `chance`, one value for a list of one, and `$at`.
// It walks objects, lists, tuples, records, unions, `optional`, `default`, `prefault` and `lazy` itself, and hands only
// other schemas to zod whole. So refine or transform single values only; what spans keys belongs in a stage's `check`.
import { z } from 'zod';
import type { Point, Vec } from '../core/geometry.ts';
import type { Range } from '../core/random.ts';
import { byText, grouped } from '../core/words.ts';
import { DIRECTIONS } from '../model/directions.ts';
import { LIMITS } from '../model/limits.ts';
import type { Origin } from '../model/origin.ts';

export interface SchemaRole {
  /** The value, or the key of a record, gives a name of this kind. */
  declares?: string;
  /** It must be a name of this kind. `piece` names are ids; `use` names are ids, tags and sets. */
  refers?: string;
  /** The rooms that it declares are its own. It may refer only to those, and to these. */
  ownRooms?: string[];
  /** A file, relative to the one that names it. */
  file?: true;
  /** The file is a recipe, of a level that lies within this one or beyond a portal. */
  recipe?: 'within' | 'beyond';
  /** Keys that take what is written in place of the mapping: the whole of it, or the entries of a list. */
  shorthand?: string | string[];
  /** No choice may stand in it. */
  fixed?: true;
  /** The game's own values. */
  free?: true;
  /** How messages describe a right value. */
  expected?: string;
}

const roles = new WeakMap<z.core.$ZodType, SchemaRole>();

/** Follows `describe`, which makes a copy of a schema. */
export const roleOf = (schema: z.core.$ZodType): SchemaRole =>
  roles.get(schema) ?? (schema._zod.parent ? roleOf(schema._zod.parent) : {});

export function withRole<Schema extends z.ZodType>(schema: Schema, role: SchemaRole): Schema {
  const copy = schema.clone();
  roles.set(copy, { ...roleOf(schema), ...role });
  return copy;
}

/** A mapping with fixed keys. Reading one adds `$at`. */
export const object = z.strictObject as <Keys extends z.ZodRawShape>(keys: Keys) => MappingSchema<Keys>;
export type MappingSchema<Keys extends z.ZodRawShape> = z.ZodObject<
  Keys & { $at: z.ZodOptional<z.ZodType<Origin, never>> },
  z.core.$strict
>;

/** The type of a rule that has these keys. */
export type RuleOf<Keys extends z.ZodRawShape> = z.output<MappingSchema<Keys>>;

/** A bundle's hash follows the order of its keys, which must not depend on the feature that adds each. */
export const byName = <Keys extends object>(keys: Keys) =>
  Object.fromEntries(Object.entries(keys).sort(([a], [b]) => byText(a, b))) as Keys;

/** `shorthand('count', …)` reads `3` as `{ count: 3 }`; `shorthand(['from', 'to'], …)` reads `[a, b]`. */
export const shorthand = <const Keys extends string | string[], Schema extends z.ZodObject>(keys: Keys, long: Schema) =>
  withRole(long, { shorthand: keys }) as Schema & { shorthand?: Keys };
export const fixed = <Schema extends z.ZodType>(schema: Schema) => withRole(schema, { fixed: true });

export const id = withRole(
  z
    .string()
    .max(200)
    .regex(/^\p{L}/u),
  { expected: 'a name that starts with a letter' },
);
export const label = withRole(z.union([z.string().min(1).max(1000), z.number()]).transform(String), {
  expected: 'a name',
});
export const declares = (kind: string) => withRole(id, { declares: kind });
export const refers = (kind: string) => withRole(label, { refers: kind });
/** A mapping whose keys give names of this kind. It may be left out. */
export const declared = <Value extends z.ZodType>(kind: string, value: Value) =>
  z.record(declares(kind), value).optional();
export const file = withRole(z.string().min(1), { file: true, expected: 'the path of a file' });
/** An image or mesh. `bake` copies it beside the bundle, and warns if it is missing. */
export const asset = withRole(file, { refers: 'asset' });
/** Another recipe. In the bundle, the value is an index into `nested`. */
export const recipeFile = (lies: SchemaRole['recipe']) =>
  withRole(file, { recipe: lies, expected: 'the path of a recipe' }) as z.ZodType as z.ZodType<number, string>;
export const data = withRole(z.unknown(), { free: true })
  .optional()
  .describe("The game's own values. They come out in the level.");

function bounded(schema: z.ZodNumber, what: string, low: number, high: number) {
  return withRole(schema.min(low).max(high), { expected: `${what} from ${grouped(low)} to ${grouped(high)}` });
}

export const whole = (low: number, high: number) => bounded(z.number().int(), 'a whole number', low, high);
export const number = (low: number = -LIMITS.coordinate, high: number = LIMITS.coordinate) =>
  bounded(z.number(), 'a number', low, high);
export const share = number(0, 1);
export const weight = number(0, 1e9);
export const color = withRole(z.string().regex(/^#[0-9a-fA-F]{6}$/), {
  expected: "a colour in quotes, such as '#ffaa00'",
});

const RANGE = /^\s*(-?\d*\.?\d+)\s*\.\.\s*(-?\d*\.?\d+)\s*$/;

function rangeOf(end: z.ZodNumber): z.ZodType<Range, number | string> {
  const ends = (value: number | string): Range =>
    typeof value === 'number' ? [value, value] : [Number(RANGE.exec(value)![1]), Number(RANGE.exec(value)![2])];
  const schema = z
    .union([end, z.string().regex(RANGE)])
    .transform(ends)
    .refine(([low, high]) => low <= high && end.safeParse(low).success && end.safeParse(high).success);
  return withRole(schema, { expected: `${roleOf(end).expected}, or a range of them from low to high such as 2..4` });
}

/** A whole number or `2..4`, for `Random.roll`. */
export const range = (low: number, high: number) => rangeOf(whole(low, high));
/** Any number or `0.5..2`, for `Random.between`. */
export const span = (low?: number, high?: number) => rangeOf(number(low, high));

export const point: z.ZodType<Point, Point> = withRole(z.tuple([number(), number()]), { expected: 'a point, [x, y]' });
export const vec: z.ZodType<Vec, [number, number, number?]> = withRole(
  z.tuple([number(), number(), number().default(0)]),
  { expected: 'a point, [x, y] or [x, y, z]' },
);
/** One number stands for both. */
export const pair = (each: z.ZodNumber): z.ZodType<Point, Point | number> =>
  withRole(z.union([z.tuple([each, each]), each.transform((value): Point => [value, value])]), {
    expected: `${roleOf(each).expected}, or two of them as [x, y]`,
  });

export const direction = withRole(z.union([z.enum(DIRECTIONS), number(-360, 360)]), {
  expected: `a direction (${DIRECTIONS.join(', ')}) or degrees`,
});

export const turning = withRole(z.union([z.boolean(), z.literal('free')]), { expected: '`true`, `false` or `free`' });

export const tags = z.array(label);
/** Names, of which there must be some. */
export const labels = z.array(label).min(1);
export const use = z.array(refers('use')).min(1);
export const grid = pair(whole(1, LIMITS.pieceSide)).prefault(1).describe('The size of a base square, in cells.');

export const selection = {
  use: use.optional().describe('Ids, tags or sets, of which any may match. All pieces if left out.'),
  except: z.array(refers('use')).optional().describe('Ids, tags or sets to leave out.'),
};

export const optionValue = withRole(z.union([z.string(), z.number(), z.boolean()]).transform(String), {
  expected: 'a name or number',
});

/** The keys that a recipe and a campaign both start with. */
export const header = {
  $schema: fixed(z.string()).optional(),
  format: fixed(withRole(z.literal(1), { expected: '1, the format that this release reads' })),
};

export type Selection = RuleOf<typeof selection>;
