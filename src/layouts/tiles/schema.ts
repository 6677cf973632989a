import { z } from 'zod';
import type { Point } from '../../core/geometry.ts';
import type { Range } from '../../core/random.ts';
import { pinned } from '../../schema/pins.ts';
import { grid, label, number, object, range, selection, shorthand, whole, withRole } from '../../schema/values.ts';
import type { TileOpening } from './rules.ts';

const LONGEST_SIDE = 512;

const squares = range(1, LONGEST_SIDE);
const place = whole(0, LONGEST_SIDE - 1);
const side = z.array(label).min(1).optional();

const size = withRole(
  z.union([z.tuple([squares, squares]), squares.transform((both): [Range, Range] => [both, both])]),
  { expected: `[columns, rows], each a whole number or a range from 1 to ${LONGEST_SIDE}` },
);

const players = object({
  count: whole(1, 64),
  apart: number(0).optional().describe('The least distance between two starts, in cells.'),
  tolerance: number(0, 10)
    .default(0.25)
    .describe('By what share the longest walk to the basic resources may exceed the shortest.'),
});

export const tilesLayoutSchema = object({
  kind: z.literal('tiles'),
  grid,
  size: size.describe('Columns and rows of base squares.'),
  ...selection,
  border: label.optional().describe('The label of every outer edge.'),
  connect: label.optional().describe('All edges whose label has this part form one network.'),
  pins: z
    .array(
      object({
        at: z.tuple([place, place]).describe('[column, row], from 0.'),
        first: z.boolean().optional().describe("The square is its piece's first: the leftmost of the top row."),
        ...pinned,
      }),
    )
    .default([])
    .describe('What covers particular squares.'),
  players: shorthand('count', players).optional().describe('How many starts the level has.'),
});

const edges = object({
  north: side,
  east: side,
  south: side,
  west: side,
  all: label.optional().describe('The label of every side that has none of its own.'),
  from: side.describe('Reads the other sides from the cells along them: names of masks, or `cells`.'),
});

export const tilesPieceKeys = {
  edges: shorthand('all', edges)
    .optional()
    .describe('Labels that neighbours must match: one a side, or one for each base square along it.'),
  meets: z
    .record(label, z.array(label))
    .optional()
    .describe('For a label that does not simply meet itself, the labels that it meets.'),
};

export type Edges = z.output<typeof edges>;
export type Players = z.output<typeof players>;
export type TilesRules = z.output<typeof tilesLayoutSchema> & {
  /** Inside a piece, the edges behind its doors. */
  openings?: TileOpening[];
  /** Inside a piece, the squares that are off its floor. They act as the border does. */
  holes?: Point[];
};
export type TilePin = TilesRules['pins'][number];
