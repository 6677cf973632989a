import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isCampaign } from '../../bake/campaign.ts';

export const EXAMPLES = fileURLToPath(new URL('../../../examples', import.meta.url));

/** The shipped recipes, each with the first sentence of its opening comment. */
export function listExamples(): { path: string; about: string }[] {
  return readdirSync(EXAMPLES)
    .sort()
    .flatMap((name) => {
      const path = `${name}/${name}.yaml`;
      const bytes = existsSync(join(EXAMPLES, path)) ? readFileSync(join(EXAMPLES, path)) : undefined;
      if (!bytes || isCampaign(bytes, path)) return [];
      return { path, about: /^# (.*?\.)(\s|$)/.exec(bytes.toString())?.[1] ?? '' };
    });
}
