import { z } from 'zod';
import { orByDepth } from '../features/depth/schema.ts';
import { maskShapeKeys } from '../features/masks/schema.ts';
import { LIMITS } from '../model/limits.ts';
import { pieceKeys } from '../registry/schema.ts';
import { doorSelector, drawnShapeKeys, maybeKeys, selector, socketSelector } from './drawn.ts';
import { gltfShapeKeys } from './gltf.ts';
import { svgShapeKeys } from './svg.ts';
import {
  byName,
  data,
  direction,
  file,
  fixed,
  id,
  label,
  number,
  object,
  point,
  type RuleOf,
  shorthand,
  tags,
  turning,
  vec,
  weight,
  whole,
  withRole,
} from './values.ts';

const side = whole(1, LIMITS.pieceSide);
const polygon = z.array(point).min(3);
const cellKind = z.enum(['solid', 'open', 'outside', 'platform', 'ladder', 'hazard', 'water', 'harmful', 'breakable']);

const door = object({
  at: vec.describe('The middle of the opening; in 3D, of its sill.'),
  facing: direction.optional().describe('Out of the piece. On cells it follows from the outline.'),
  width: number(0.001, LIMITS.pieceSide).optional(),
  type: label.optional(),
  optional: z.boolean().optional().describe('Unused, it stays as drawn and needs no cap.'),
});

const anywhere = object({
  width: side.optional(),
  margin: whole(0, LIMITS.pieceSide).default(0),
  type: label.optional(),
});

const socket = object({ at: vec, tags: tags.default([]), turn: number(-360, 360).optional(), data });

const legendEntry = object({
  cell: cellKind.default('open'),
  maybe: shorthand('cell', object(maybeKeys)).optional().describe('What each is instead, by chance.'),
  door: label.optional().describe('A run of it along the outline is a door of this type.'),
  socket: tags.optional().describe('Each is a socket with these tags.'),
  actor: label.optional().describe('Each is this actor, placed as drawn.'),
  data,
});

/** These make a piece's shape, at bake time. */
export const shapeKeys = {
  from: z.array(file).min(1).optional().describe('Files or globs: a YAML list, text, Tiled, LDtk, SVG or glTF.'),
  skip: z
    .array(label)
    .optional()
    .describe('The files, LDtk levels or text rooms of `from` that are not read, by name.'),
  map: z
    .union([z.string(), z.array(z.string())])
    .optional()
    .describe(
      'Rows of cells: # solid, . open, + door, = platform, H ladder, ^ hazard, ~ water, ! harmful, % breakable, _ or space outside.',
    ),
  legend: z
    .record(withRole(z.string().regex(/^.$/u), { expected: 'one character' }), shorthand('cell', legendEntry))
    .optional(),
  outline: polygon.optional().describe('A polygon on the cell grid, open inside.'),
  size: z.tuple([side, side]).optional().describe('A rectangle, open inside.'),
  rock: z
    .array(z.union([polygon, z.string(), selector]))
    .optional()
    .describe('Solid polygons or SVG paths, within `size` or `outline`.'),
  boxes: z
    .array(shorthand(['min', 'max'], object({ min: vec, max: vec, turn: number(-360, 360).optional() })))
    .min(1)
    .optional()
    .describe('3D boxes, [[min], [max]] each, on no grid.'),
  doors: z.array(z.union([z.literal('openings'), door, object({ anywhere }), doorSelector])).optional(),
  sockets: z.array(z.union([socket, socketSelector])).optional(),
  ...drawnShapeKeys,
  ...maskShapeKeys,
  ...svgShapeKeys,
  ...gltfShapeKeys,
};

/** These go into the bundle as they are. They have no defaults here, so that a file's own values can show through. */
const usageKeys = {
  id: fixed(id).optional(),
  tags: tags.optional(),
  weight: orByDepth(weight).optional().describe('How often it is picked, against the others. 1 by default.'),
  min: whole(0, LIMITS.levelPieces).optional().describe('The fewest in one level.'),
  max: whole(0, LIMITS.levelPieces).optional().describe('The most in one level.'),
  turn: turning.optional(),
  mirror: z.boolean().optional(),
  data,
  ...byName(pieceKeys),
};

export const pieceEntry = object({ ...usageKeys, ...shapeKeys });

export type ShapeKeys = RuleOf<typeof shapeKeys>;
export type UsageKeys = RuleOf<typeof usageKeys>;
export type WrittenDoor = z.output<typeof door>;
export type AnywhereDoors = z.output<typeof anywhere>;
export type WrittenSocket = z.output<typeof socket>;
