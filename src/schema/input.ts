// What may be written for a schema. These types follow src/bake/recipe/validate.ts, which reads it.
import type { z } from 'zod';

type Name = string | number | boolean;

type Choice<Value> =
  | { by: string; cases: Record<string, Value | Choice<Value>>; else?: Value | Choice<Value> }
  | { pick: readonly (Value | { value: Value; weight?: number })[] };

interface Condition {
  when?: Record<string, Name | readonly Name[]>;
  chance?: number;
}

/** An entry of a list or record may be left out by a condition. */
type Entry<Value> = Value | Choice<Value> | (Condition & (Extract<Value, object> | { value: Value }));

/** One value stands for a list of one, and a list within a list is spliced into it. */
export type ListInput<Value> = Entry<Value> | readonly (Entry<Value> | Entry<readonly Entry<Value>[]>)[];

type Inner<Schema> = Schema extends z.ZodOptional<infer Of> | z.ZodDefault<infer Of> | z.ZodPrefault<infer Of>
  ? Of
  : never;
type Needed<Keys> = { [Key in keyof Keys]: [Inner<Keys[Key]>] extends [never] ? Key : never }[keyof Keys];
type OrChoice<Value> = Value | Choice<Value>;

/** The compiler refuses a value that shares no key with one mapping, but not with two that are joined. */
type Flat<Keys> = { [Key in keyof Keys]: Keys[Key] };

/** Else a list would pass for a mapping that has a `length`. */
type NoList = { [Symbol.iterator]?: never };

export type MappingInput<Keys> = Flat<
  NoList & { [Key in keyof Keys as Key & Needed<Keys>]: OrChoice<Input<Keys[Key]>> } & {
    [Key in keyof Keys as Exclude<Key, Needed<Keys> | '$at'>]?: OrChoice<Input<Keys[Key]>>;
  }
>;

type Shorthand<Schema, Keys> = Schema extends { shorthand?: infer Key }
  ? Key extends keyof Keys
    ? Input<Keys[Key]>
    : Key extends readonly (keyof Keys)[]
      ? { readonly [Index in keyof Key]: Input<Keys[Key[Index] & keyof Keys]> }
      : never
  : never;

type Nested<Schema> =
  Schema extends z.ZodObject<infer Keys>
    ? MappingInput<Keys> | Shorthand<Schema, Keys>
    : Schema extends z.ZodArray<infer Element>
      ? ListInput<Input<Element>>
      : Schema extends z.ZodRecord<z.core.$ZodRecordKey, infer Value>
        ? { readonly [name: string]: Entry<Input<Value>> }
        : Schema extends z.ZodUnion<infer Options>
          ? Input<Options[number]>
          : Schema extends z.ZodLazy<infer Of>
            ? Input<Of>
            : Readonly<z.input<Schema>>;

export type Input<Schema> = Schema extends unknown
  ? [Inner<Schema>] extends [never]
    ? Schema extends z.ZodUnknown
      ? unknown
      : Nested<Schema>
    : Input<Inner<Schema>>
  : never;
