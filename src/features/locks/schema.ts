import { z } from 'zod';
import { id, object, range, refers, type RuleOf, selection, shorthand } from '../../schema/values.ts';
import { needs } from '../spawn/schema.ts';
import { LOCK_LIMITS } from './rules.ts';

const areas = z.array(refers('section or room')).min(1).optional();

const key = object({
  actor: refers('actor').optional().describe('What the key is. `key` by default, which needs no declaration.'),
  in: areas.describe('The sections or rooms where it may lie. A section includes its branches and loops.'),
  ...selection,
  needs: needs.optional().describe("Put over the actor's own needs."),
});

const lock = object({
  count: range(0, LOCK_LIMITS.doorsOfOne).optional().describe('How many links of the path it locks. 1 by default.'),
  into: areas.describe('The sections or rooms that those links may lead into.'),
  usedUp: z.boolean().optional().describe('Each of its doors takes a key, and any of its keys fits any of them.'),
  key: shorthand('actor', key).optional(),
});

export const namedLocksSchema = z.record(id, lock);

export const lockLayoutKeys = {
  locks: z
    .union([range(0, LOCK_LIMITS.locks), namedLocksSchema])
    .optional()
    .describe('How many links of the path to lock, or the locks by name. None can be bypassed, and each gets its key.'),
};

export const lockAreaKeys = {
  keys: z.boolean().optional().describe('With `false`, no key lies in it or on its side ways.'),
};

export type KeyRule = z.output<typeof key>;
export type LockRule = z.output<typeof lock>;

export type LockLayoutKeys = RuleOf<typeof lockLayoutKeys> & {
  /** The locks of a grown graph's patterns, where `locks` is a number. */
  linkLocks?: Record<string, LockRule>;
};
