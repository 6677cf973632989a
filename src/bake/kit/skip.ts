import { entryOf, memo } from '../../core/memo.ts';
import { suggest } from '../../core/words.ts';
import { placeOf } from '../../model/origin.ts';
import type { ShapeKeys } from '../../schema/piece.ts';
import type { Baking } from '../reader.ts';
import { matcherOf } from '../wildcard.ts';

/** For each `skip`, the names that it was held against. */
const namesMetBy = memo((_: Baking) => new Map<string, string[]>());

/** Whether `skip` names this file, level or room. A name in it that matches none gets a warning. */
export function isSkipped(name: string, keys: ShapeKeys, baking: Baking): boolean {
  const { skip } = keys;
  if (!skip) return false;
  const place = placeOf(keys, 'skip');
  const met = entryOf(namesMetBy(baking), JSON.stringify([place, skip]), () => {
    baking.afterwards(() => {
      for (const idle of skip.filter((pattern) => !met.some(matcherOf(pattern))))
        baking.warn('no-match', `\`skip\` names \`${idle}\`, and nothing is so called`, place, suggest(idle, met));
    });
    return [] as string[];
  });
  met.push(name.normalize('NFC'));
  return skip.some((pattern) => matcherOf(pattern)(met.at(-1)));
}
