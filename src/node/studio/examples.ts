import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE } from '../package-files.ts';

export const EXAMPLES = join(PACKAGE, 'examples');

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
