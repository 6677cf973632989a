import { z } from 'zod';
import { apartLayoutKeys } from '../../features/apart/schema.ts';
import { threatAreaKeys } from '../../features/threat/schema.ts';
import { DIRECTIONS } from '../../model/directions.ts';
import { LIMITS } from '../../model/limits.ts';
import { area } from '../../schema/area.ts';
import { pinned } from '../../schema/pins.ts';
import { direction, grid, label, object, pair, range, shorthand, use, whole } from '../../schema/values.ts';

const squares = range(1, LIMITS.levelPieces);
const avoid = z.array(direction).optional().describe('Directions in which it never steps.');
const { spawn, ...unpeopled } = area;

const branch = object({
  ...area,
  ...threatAreaKeys,
  count: range(0, LIMITS.levelPieces).prefault(1).describe('How many such branches there are.'),
  pieces: squares.prefault(1).describe('The squares of each, with its end.'),
  end: use.optional().describe('The pieces for its last square.'),
  avoid,
});

const place = whole(-LIMITS.coordinate, LIMITS.coordinate);

const pin = object({
  rule: label.optional().describe('The rule of its branch, such as `branches.0`. The path if left out.'),
  chain: whole(0, LIMITS.levelPieces).optional().describe('Which branch of that rule, from 0.'),
  step: whole(0, LIMITS.levelPieces).optional().describe('Which square of the path or the branch, from 0.'),
  at: z.tuple([place, place]).optional().describe('[column, row].'),
  joins: z.array(z.enum(DIRECTIONS)).max(4).optional().describe('All the sides on which it is joined.'),
  ...pinned,
});

export const walkLayoutSchema = object({
  kind: z.literal('walk'),
  ...area,
  grid,
  pieces: squares.optional().describe('How many squares the walk takes. It may be left out with `bounds`.'),
  avoid,
  bounds: pair(whole(1, LIMITS.coordinate)).optional().describe('The largest size of the level, in cells.'),
  across: z
    .union([direction, z.literal(false)])
    .optional()
    .describe('The walk crosses `bounds` in this direction, from edge to edge.'),
  join: z
    .enum(['touching', 'path'])
    .default('touching')
    .describe('Which squares are joined: all that lie side by side, or only those that follow each other.'),
  match: z
    .enum(['exact', 'atLeast'])
    .default('exact')
    .describe('Whether a piece may have more doors than its square has joins. Those turn to wall.'),
  start: use.optional().describe('The pieces for the first square.'),
  goal: use.optional().describe('The pieces for the last square.'),
  fill: shorthand('use', object(unpeopled)).optional().describe('The pieces for the squares that the walk leaves.'),
  branches: z.array(branch).default([]).describe('Dead ends off the walk.'),
  ...apartLayoutKeys,
  ...threatAreaKeys,
  pins: z.array(pin).optional().describe('Squares that every seed keeps.'),
});

export type WalkBranch = z.output<typeof branch>;
export type WalkPin = z.output<typeof pin> & {
  /** In a hold, and never written: how many squares its path or branch has. */
  of?: number;
};
export type WalkRules = z.output<typeof walkLayoutSchema>;
