import { z } from 'zod';
import { recipeSchema } from '../schema/recipe.ts';
import { roleOf } from '../schema/values.ts';
import { coreOf, defOf, schemaKeysOf, listLengthsOf, type Schema } from './recipe/schema-shape.ts';

type Json = Record<string, unknown>;

const CONDITIONS = {
  when: { type: 'object', description: 'Keeps this entry only for these values of options.' },
  chance: { type: 'number', minimum: 0, maximum: 1, description: 'Keeps this entry in this share of levels.' },
};

const closed = (properties: Json, required: string[]): Json => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});
const tuple = (items: Json[], minItems = items.length): Json => ({
  type: 'array',
  items,
  minItems,
  maxItems: items.length,
});
const isOptional = (schema: Schema) => ['optional', 'default', 'prefault'].includes(defOf(schema).type);

/** The recipe language as a JSON Schema, for completion in editors. `bake` checks more than it can say. */
export function recipeJsonSchema(): Json {
  const definitions: Json[] = [];
  const known = { value: new Map<Schema, Json>(), entry: new Map<Schema, Json>() };

  function plain(schema: Schema, isEntry: boolean): Json[] {
    const def = defOf(schema);
    const { shorthand } = roleOf(schema);
    switch (def.type) {
      case 'object': {
        const properties = Object.entries(def.shape).map(([key, inner]) => {
          const description = z.globalRegistry.get(inner)?.description;
          return [key, description ? { description, allOf: [refer(inner)] } : refer(inner)];
        });
        // A recipe that extends another may leave out what that one has.
        const required =
          schema === recipeSchema || 'kind' in def.shape
            ? []
            : schemaKeysOf(schema).filter((key) => !isOptional(def.shape[key]));
        const long = closed({ ...(isEntry && CONDITIONS), ...Object.fromEntries(properties) }, required);
        if (!shorthand) return [long, { type: 'null' }];
        if (!Array.isArray(shorthand)) return [long, refer(def.shape[shorthand])];
        return [long, tuple(shorthand.map((key) => refer(def.shape[key])))];
      }
      case 'array': {
        const [minItems, most] = listLengthsOf(schema);
        const list = {
          type: 'array',
          items: refer(def.element, true),
          minItems,
          ...(most < Infinity && { maxItems: most }),
        };
        return minItems > 1 ? [list] : [list, refer(def.element, true)];
      }
      case 'tuple': {
        const items = def.items.map((item) => refer(item));
        return [tuple(items, def.items.filter((item) => !isOptional(item)).length)];
      }
      case 'record':
        return [{ type: 'object', additionalProperties: refer(def.valueType, true) }];
      case 'union':
        return def.options.flatMap((option) => plain(coreOf(option), isEntry));
      default: {
        const { $schema, ...leaf } = z.toJSONSchema(schema, { io: 'input', target: 'draft-7', unrepresentable: 'any' });
        // Editors compile patterns without Unicode classes.
        return [
          JSON.parse(
            JSON.stringify(leaf, (key, value) => (key === 'pattern' && value.includes('\\p') ? undefined : value)),
          ),
        ];
      }
    }
  }

  function refer(wrapped: Schema, isEntry = false): Json {
    const schema = coreOf(wrapped);
    const cache = known[isEntry ? 'entry' : 'value'];
    if (cache.has(schema)) return cache.get(schema)!;
    const definition: Json = {};
    const self = { $ref: `#/definitions/${definitions.push(definition) - 1}` };
    cache.set(schema, self);
    const conditions = isEntry ? CONDITIONS : {};
    const cases = { type: 'object', additionalProperties: self };
    const weighted = closed({ value: self, weight: { type: 'number' } }, ['value']);
    const choices = [
      closed({ by: { type: 'string' }, cases, else: self, ...conditions }, ['by', 'cases']),
      closed({ pick: { type: 'array', items: { anyOf: [weighted, self] } }, ...conditions }, ['pick']),
      ...(isEntry ? [closed({ value: self, ...CONDITIONS }, ['value']), { type: 'array', items: self }] : []),
    ];
    definition.anyOf = [...plain(schema, isEntry), ...(roleOf(schema).fixed ? [] : choices)];
    return self;
  }

  const [recipe] = plain(recipeSchema, false);
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Levelwright recipe',
    ...recipe,
    definitions: { ...definitions },
  };
}
