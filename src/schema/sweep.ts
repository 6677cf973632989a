import { z } from 'zod';
import { number, object, refers, type RuleOf, share, shorthand, span } from './values.ts';

const worth = z.record(refers('placed actor'), number(0)).optional();
const within = span(0, 1e12);

export const sweepRecipeKeys = {
  expect: object({
    failed: share.optional().describe('The greatest share of seeds that may fail; 0 for none.'),
    distinct: share.optional().describe('The least share of layouts that differ, turns and mirrors aside.'),
    flows: share.optional().describe('The least share of flows that differ, where the graph grows.'),
    metrics: z
      .record(refers('metric'), shorthand('each', object({ each: within.optional(), mean: within.optional() })))
      .optional(),
    shares: z
      .record(refers('use'), span(0, 1))
      .optional()
      .describe('By id, tag or set, the share of all placed pieces.'),
  })
    .optional()
    .describe('What `sweep` holds the levels to.'),
  pacing: object({ threat: worth, reward: worth })
    .optional()
    .describe("What each actor is worth in a sweep's charts of pacing."),
};

/** What only a sweep reads. It is no part of the bundle's hash. */
export type SweepRules = RuleOf<typeof sweepRecipeKeys>;
export type Expectations = NonNullable<SweepRules['expect']>;
