import { z } from 'zod';
import { LIMITS } from '../../model/limits.ts';
import { data, declares, number, object, range, refers, shorthand, tags } from './kit.ts';
import { surfaceNeeds } from './player.ts';

export const needs = object({ tags: tags.optional(), ...surfaceNeeds });

export const spawn = z.record(
  refers('actor'),
  shorthand(
    'count',
    object({ count: range(0, LIMITS.actors).optional(), density: number(0, 1).optional(), needs: needs.optional() }),
  ),
);

export const actorRecipeKeys = {
  actors: z
    .record(declares('actor'), object({ needs: needs.optional(), blocks: z.boolean().default(false), data }))
    .default({}),
  spawn: spawn.optional(),
};
