import { z } from 'zod';
import { LIMITS } from '../../model/limits.ts';
import type { Branch, Loop } from '../../model/rules/assemble.ts';
import { area } from './area.ts';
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
  selection,
  shorthand,
  use,
  whole,
} from './kit.ts';
import { lockLayoutKeys } from './locks.ts';

const count = range(0, LIMITS.levelPieces);

const chain = {
  ...area,
  pieces: count.optional(),
  length: count.optional(),
  avoid: z.array(direction).optional(),
  repeatGap: whole(0, 1000).optional(),
  branches: z.array(z.lazy((): z.ZodType<Branch> => branch)).optional(),
  loops: z.array(z.lazy((): z.ZodType<Loop> => loop)).optional(),
};
const branch = object({ ...chain, count: count.prefault(1), end: use.optional() });
const loop = object({ ...chain, count: count.prefault(1), rejoin: refers('section').optional() });

const assembly = {
  grid,
  bounds: z.array(number(0)).min(2).max(3).optional(),
  overlap: whole(0, 16).default(0),
  unused: z.union([z.enum(['wall', 'forbid']), object({ cap: use })]).default('wall'),
  ...lockLayoutKeys,
};

export const routeLayout = object({
  kind: z.literal('route'),
  ...assembly,
  sections: z.array(object({ id: declares('section'), ...chain })).min(1),
});

const corridors = object({ ...selection, pieces: range(0, 1000).prefault(1) }).optional();

const link = object({
  from: refers('room'),
  to: refers('room'),
  lock: id.optional(),
  oneWay: z.boolean().optional(),
  secret: z.boolean().optional(),
  door: label.optional(),
  corridors,
});

export const graphLayout = object({
  kind: z.literal('graph'),
  ...assembly,
  rooms: z.record(declares('room'), object({ ...area, secret: z.boolean().optional() })),
  links: z.array(shorthand(['from', 'to'], link)).default([]),
  start: refers('room').optional(),
  goal: refers('room').optional(),
  corridors,
});
