import { z } from 'zod';
import { object, roleOf, withRole } from '../../schema/values.ts';

/** What `plain` takes, or `{ byDepth: [A, …, B] }` of such values. */
export function plainOrByDepth<Plain extends z.ZodType>(plain: Plain, value: z.ZodNumber) {
  const byDepth = z.array(value).min(2).max(1000).describe('A line through these values, from the start to the goal.');
  const expected = `${roleOf(plain).expected}, or two or more numbers as \`{ byDepth: [A, B] }\``;
  return withRole(z.union([plain, object({ byDepth })]), { expected });
}

export const orByDepth = (value: z.ZodNumber) => plainOrByDepth(value, value);
