import { z } from 'zod';
import { apartLayoutKeys } from '../../features/apart/schema.ts';
import { lockAreaKeys, lockLayoutKeys, namedLocksSchema } from '../../features/locks/schema.ts';
import { threatAreaKeys } from '../../features/threat/schema.ts';
import { abilityAreaKeys } from '../../features/abilities/schema.ts';
import { LIMITS } from '../../model/limits.ts';
import { area } from '../../schema/area.ts';
import type { ListInput, MappingInput } from '../../schema/input.ts';
import { pinned } from '../../schema/pins.ts';
import {
  declares,
  direction,
  grid,
  id,
  label,
  number,
  object,
  range,
  refers,
  type RuleOf,
  selection,
  shorthand,
  use,
  whole,
  withRole,
} from '../../schema/values.ts';
import { carveKey } from '../carve/schema.ts';
import { flowKeysOf, growKeys } from '../flows/schema.ts';

const count = range(0, LIMITS.levelPieces);

const linkedArea = { ...area, ...lockAreaKeys, ...threatAreaKeys, ...abilityAreaKeys };

const run = {
  ...linkedArea,
  pieces: count.optional().describe('Its size in pieces.'),
  length: count.optional().describe('Its size in base squares crossed.'),
  avoid: z.array(direction).optional().describe('Directions in which it never leaves a piece.'),
  repeatGap: whole(0, 1000).optional().describe('How many pieces must lie between two uses of one piece.'),
};
const sideKeys = {
  lock: id.optional().describe('The name of the lock on its first link.'),
  secret: z.boolean().optional().describe('Its first link is hidden.'),
};
const branchKeys = { count: count.prefault(1), end: use.optional().describe('Picks its last piece.'), ...sideKeys };
const loopKeys = {
  carve: carveKey,
  count: count.prefault(1),
  rejoin: refers('section').optional().describe('The section in which it comes back.'),
  ...sideKeys,
  oneWay: z.boolean().optional().describe('Its last link can be taken only out of it.'),
  leads: direction.optional().describe('The direction of its last link, by which it comes back.'),
};

// Chains hold chains, and the compiler infers no type that holds itself.
export interface Chain extends RuleOf<typeof run> {
  branches?: Branch[];
  loops?: Loop[];
}
export interface Branch extends Chain, RuleOf<typeof branchKeys> {}
export interface Loop extends Chain, RuleOf<typeof loopKeys> {}

interface ChainInput extends MappingInput<typeof run> {
  branches?: ListInput<BranchInput>;
  loops?: ListInput<LoopInput>;
}
export interface BranchInput extends ChainInput, MappingInput<typeof branchKeys> {}
export interface LoopInput extends ChainInput, MappingInput<typeof loopKeys> {}

const chain = {
  ...run,
  branches: z
    .array(z.lazy((): z.ZodType<Branch, BranchInput> => branch as never))
    .optional()
    .describe('Side chains that end in a dead end.'),
  loops: z
    .array(z.lazy((): z.ZodType<Loop, LoopInput> => loop as never))
    .optional()
    .describe('Side chains that come back.'),
};
const branch = object({ ...chain, ...branchKeys });
const loop = object({ ...chain, ...loopKeys });

const index = whole(0, LIMITS.levelPieces);

/** The place that a piece fills in a route or graph. */
const slot = {
  area: label.optional().describe('Its section or room.'),
  rule: label.optional().describe('On a branch or loop, its rule, such as `branches.0`.'),
  chain: index.optional().describe("Which of that rule's chains, from 0."),
  within: z.array(index).optional().describe('Which of each chain that its own hangs from.'),
  link: index.optional().describe('On a corridor, the index of its link.'),
  step: index.optional().describe('Which piece of its section, chain or corridor, from 0.'),
  cap: index.optional().describe('It is the cap on this door of that piece.'),
};

const pin = object({
  ...pinned,
  ...slot,
  of: whole(1, LIMITS.levelPieces).optional().describe('How many pieces its section, chain or corridor has.'),
  length: index.optional().describe('The length of its section or chain.'),
  sides: z.array(index).optional().describe('The count of each of its `branches`, and then of its `loops`.'),
  group: label.optional().describe('Pins of one group keep their places against each other.'),
  at: z.array(number(-1e9, 1e9)).min(2).max(3).optional().describe('Its place within its group.'),
  doors: z.array(index).optional().describe('The doors by which it joins its group.'),
  corridors: z
    .array(label)
    .optional()
    .describe('For each of those doors that has a carved corridor, its index and way.'),
  joins: z.array(label).optional().describe('The rooms of its group that it joins wall to wall.'),
});

const side = number(0);
const square = side.transform((size) => [size, size]);
const bounds = withRole(z.union([z.tuple([side, side]), z.tuple([side, side, side]), square]), {
  expected: 'a size: one number, [x, y] or [x, y, z]',
});

const assembly = {
  pins: z.array(pin).optional().describe('Pieces that every seed keeps.'),
  grid,
  bounds: bounds.optional().describe('The largest size of the level.'),
  overlap: whole(0, 16).default(0).describe('Cells of wall that neighbours share.'),
  spread: z.enum(['compact', 'sprawling']).optional().describe('The shape that the level leans to.'),
  unused: z
    .union([z.enum(['wall', 'forbid']), object({ cap: use })])
    .default('wall')
    .describe('What becomes of a door that joins nothing.'),
  ...lockLayoutKeys,
  ...apartLayoutKeys,
  ...threatAreaKeys,
};

export const routeLayoutSchema = object({
  kind: z.literal('route'),
  ...assembly,
  corridors: object({ carve: carveKey }).optional().describe('Corridors between its pieces.'),
  sections: z.array(object({ id: declares('section'), ...chain })).min(1),
});

const corridors = object({
  ...selection,
  carve: carveKey,
  pieces: range(0, 1000).prefault(1).describe('Each link takes any number in this range that fits.'),
}).optional();

const link = object({
  from: refers('room'),
  to: refers('room'),
  lock: id.optional().describe('The name of its lock.'),
  oneWay: z.boolean().optional().describe('It can be taken only from `from` to `to`.'),
  leads: direction.optional().describe('The direction in which it leaves `from` and enters `to`.'),
  secret: z.boolean().optional(),
  door: label.optional().describe('The type of door that it must use.'),
  corridors,
  ...growKeys,
});

const rooms = z.record(declares('room'), object({ ...linkedArea, secret: z.boolean().optional() }));
const links = z.array(shorthand(['from', 'to'], link));

export const graphLayoutSchema = object({
  kind: z.literal('graph'),
  ...assembly,
  rooms,
  links: links.default([]),
  start: refers('room').optional().describe('The first room by default.'),
  goal: refers('room').optional().describe('The last room by default.'),
  corridors,
  ...flowKeysOf({ rooms: rooms.optional(), links, locks: namedLocksSchema.optional() }),
});

export type AssemblyPin = z.output<typeof pin> & {
  /** In a hold, and never written: it joins by no other doors. */
  onlyDoors?: number[];
};
export type RouteRules = z.output<typeof routeLayoutSchema>;
export type GraphRules = z.output<typeof graphLayoutSchema>;
export type GraphLink = z.output<typeof link>;

export type Section = RouteRules['sections'][number];
export type GraphRoom = GraphRules['rooms'][string];
export type Pattern = NonNullable<GraphRules['patterns']>[string];
export type Corridors = NonNullable<GraphRules['corridors']>;
export type Slot = RuleOf<typeof slot>;
