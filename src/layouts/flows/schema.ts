import { z } from 'zod';
import { declares, object, range, refers, weight, whole, withRole } from '../../schema/values.ts';
import { ENDS, MOST_ROOMS } from './rules.ts';

export const growKeys = {
  grow: z.array(refers('pattern')).min(1).optional().describe('The patterns that may replace it, or `any`.'),
};

/** `graph` is the keys that a pattern shares with a graph: its rooms, links and locks. */
export function flowKeysOf<Graph extends z.ZodRawShape>(graph: Graph) {
  const pattern = object({
    weight: weight.default(1).describe('How likely it is, against the other patterns that fit.'),
    min: whole(0, MOST_ROOMS).default(0).describe('It is used at least so often in a level.'),
    max: whole(0, MOST_ROOMS).optional().describe('It is used at most so often in a level.'),
    ...graph,
  });
  return {
    size: range(1, MOST_ROOMS).optional().describe('How many rooms the graph has, once grown.'),
    patterns: z
      .record(declares('pattern'), withRole(pattern, { ownRooms: ENDS }))
      .optional()
      .describe('What a link with `grow` may be replaced by. In a pattern, `in` and `out` are the ends of that link.'),
  };
}
