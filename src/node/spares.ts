import { isFailure, refuseInput, refuseOn } from '../core/diagnostics.ts';
import { counted } from '../core/words.ts';
import { generate, GenerationError } from '../generate/index.ts';
import type { Bundle } from '../model/bundle.ts';
import { optionSets, optionsKey } from '../model/options.ts';
import { verify } from '../verify/index.ts';

const MOST_OPTION_SETS = 4096;

/** Seeds that may fail for each one that is found, before the recipe counts as too hard. */
const TRIES_A_SPARE = 50;

/** For every set of options, `count` seeds that solve and verify. */
export function findSpares(
  bundle: Bundle,
  count: number,
  onProgress?: (share: number) => void,
): Record<string, string[]> {
  const sets = optionSets(bundle, MOST_OPTION_SETS);
  if (!sets) {
    const message = `spares are stored for at most ${counted(MOST_OPTION_SETS, 'set')} of options`;
    refuseInput('too-large', message, 'give the recipe fewer options');
  }
  const bare = { ...bundle, spares: undefined };
  const entries = sets.map((options, done) => {
    const seeds: string[] = [];
    for (let tries = 1; seeds.length < count; tries++) {
      const seed = `spare${tries}`;
      try {
        refuseOn(verify(bare, generate(bare, { seed, options })).filter(isFailure));
        seeds.push(seed);
      } catch (error) {
        const gaveUp = error instanceof GenerationError && error.diagnostics.some(({ kind }) => kind === 'budget');
        if (!gaveUp || tries >= (seeds.length + 1) * TRIES_A_SPARE) throw error;
      }
      onProgress?.((done + seeds.length / count) / sets.length);
    }
    return [optionsKey(options), seeds];
  });
  return Object.fromEntries(entries);
}
