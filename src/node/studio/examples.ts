import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const EXAMPLES = fileURLToPath(new URL('../../../examples', import.meta.url));

/** The shipped recipes, each with the first sentence of its opening comment. */
export function listExamples(): { path: string; about: string }[] {
  return readdirSync(EXAMPLES)
    .sort()
    .flatMap((name) => {
      const path = `${name}/${name}.yaml`;
      if (!existsSync(join(EXAMPLES, path))) return [];
      return { path, about: /^# (.*?\.)(\s|$)/.exec(readFileSync(join(EXAMPLES, path), 'utf8'))?.[1] ?? '' };
    });
}
