import { z } from 'zod';
import { object, roleOf, withRole } from '../../schema/values.ts';

/** A number, or `{ byDepth: [A, …, B] }`. */
export function orByDepth(value: z.ZodNumber) {
  const byDepth = z.array(value).min(2).max(1000).describe('A line through these values, from the start to the goal.');
  const expected = `${roleOf(value).expected}, or two or more of them as \`{ byDepth: [A, B] }\``;
  return withRole(z.union([value, object({ byDepth })]), { expected });
}
