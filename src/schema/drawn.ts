import { z } from 'zod';
import { isMapping } from '../model/data.ts';
import type { Located } from '../model/origin.ts';
import { label, object, share, shorthand, tags, whole, withRole } from './values.ts';

const scalar = withRole(z.union([z.string(), z.number(), z.boolean()]), { expected: 'text, a number, true or false' });
const tileId = whole(0, 1 << 20);

const selectorKeys = {
  layer: label.optional().describe('The name of a layer or group. In any name, * stands for any text.'),
  class: label.optional().describe('The class of an object or tile, or an LDtk entity or tag.'),
  name: label.optional().describe('The name of an object.'),
  property: z
    .union([label, z.record(label, scalar)])
    .optional()
    .describe('A property that is set, or { NAME: value }.'),
  values: z
    .array(withRole(z.union([tileId, z.string()]), { expected: 'a number or a name' }))
    .min(1)
    .optional()
    .describe('IntGrid values, by number or name; on a tile layer, tile ids.'),
  tile: z.array(tileId).min(1).optional().describe('Tile ids, as the tileset shows them.'),
  tileset: label.optional().describe('The name of a tileset.'),
};

/** Picks things out of a drawn file: those that have all that it gives. */
export const selector = object(selectorKeys);

export const doorSelector = object({
  ...selectorKeys,
  type: label.optional().describe('The type that these doors get.'),
  optional: z.boolean().optional().describe('Unused, these doors need no cap.'),
});

export const socketSelector = object({
  ...selectorKeys,
  tags: tags.optional().describe('The tags that these sockets get, in place of their class and name.'),
});

export const maybeKeys = {
  cell: z
    .enum(['solid', 'open', 'platform', 'ladder', 'hazard', 'water', 'harmful', 'breakable'])
    .default('solid')
    .describe('What the cell may be.'),
  chance: share.default(0.5).describe('How often it is, rolled for each cell each time the piece is placed.'),
};

const cells = (what: string) =>
  z.array(shorthand('layer', selector)).optional().describe(`Selects the cells that ${what}.`);
const field = (what: string) => label.optional().describe(`The property that holds ${what}.`);

/** Keys beside `from` for Tiled and LDtk files. */
export const drawnShapeKeys = {
  solid: cells('block'),
  platform: cells('are platforms'),
  ladder: cells('are ladders'),
  hazard: cells('are hazards'),
  maybe: z
    .array(shorthand('layer', object({ ...selectorKeys, ...maybeKeys })))
    .optional()
    .describe('Selects the cells that are left to chance.'),
  water: cells('are water'),
  harmful: cells('harm a player who lacks `survives`'),
  breakable: cells('block a player who lacks `breaks`'),
  boundary: z
    .union([z.enum(['map', 'tiles']), selector])
    .optional()
    .describe(
      'What belongs to the piece: the whole `map`, all within its outermost `tiles`, or what a selector picks.',
    ),
  fields: object({
    id: field("the piece's id"),
    tags: field('its tags'),
    weight: field('its weight'),
    min: field('its `min`'),
    max: field('its `max`'),
    turn: field('whether it may turn'),
    mirror: field('whether it may be mirrored'),
    doorType: field("a door's type, on the door"),
  })
    .optional()
    .describe("Reads these from the editor's own properties."),
};

export type Selector = z.output<typeof selector>;
export type DoorSelector = z.output<typeof doorSelector>;
export type SocketSelector = z.output<typeof socketSelector>;

/** Whether an entry of `doors`, `sockets`, `rock` or `masks` picks from a file, and is not written out. */
export const isSelector = (rule: unknown): rule is DoorSelector & SocketSelector & Located =>
  isMapping(rule) && !('at' in rule) && !('anywhere' in rule);
