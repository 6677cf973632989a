import { z } from 'zod';
import { number, object, refers, shorthand, span, weight } from '../../schema/values.ts';
import { orByDepth, plainOrByDepth } from '../depth/schema.ts';

/** With the least `cost`, that is as many actors as one `spawn` entry may place. */
const MOST = 100_000;

const entry = object({
  actor: refers('actor'),
  weight: orByDepth(weight).default(1).describe('How often it is bought, against the others that can be afforded.'),
});

const threat = object({
  budget: plainOrByDepth(span(0, MOST), number(0, MOST)).describe('Points to spend in each piece.'),
  actors: z
    .array(shorthand('actor', entry))
    .min(1)
    .optional()
    .describe('What it buys. All that have a `cost` by default.'),
});

export const threatAreaKeys = {
  threat: shorthand('budget', threat).optional().describe('Actors that are bought for each piece, by their `cost`.'),
};

export const threatActorKeys = { cost: number(0.1, 10_000).optional().describe('Its points of threat. 1 by default.') };

export type ThreatRule = z.output<typeof threat>;
