import { hashOf } from '../core/hash.ts';
import { refuse } from '../formats/refuse.ts';
import { type Bundle, FORMAT, withNested } from '../model/bundle.ts';
import { hashOfBundle } from './hash.ts';

/** Whether a file's text is meant as a bundle or a baked campaign, rather than as a recipe in JSON. */
export const looksLikeBundle = (text: string) =>
  /^\s*\{\s*"format"\s*:\s*\d+\s*,\s*"hash"/.test(text) || (/^\s*\{/.test(text) && /"\$at"\s*:/.test(text));

/** Adds a checksum of the whole, since `hash` leaves out art, names and places. */
export const sealed = <Content extends object>(content: Content) => ({
  ...content,
  seal: hashOf(JSON.stringify(content)),
});

/** Whether the rest is what `seal` was made of. One that a game wrote out itself has no seal. */
export const fitsSeal = (seal: unknown, content: object) => seal === undefined || seal === sealed(content).seal;

export const serializeBundle = (bundle: Bundle) => `${JSON.stringify(sealed(bundle))}\n`;

/** Reads a bundle's file, and makes sure that it is as it was baked. */
export function parseBundle(text: string, file?: string): Bundle {
  const fail = (fault: string, help = 'bake it again from its recipe') =>
    refuse('not-a-bundle', `the bundle ${fault}`, { file }, help);
  let bundle: Bundle;
  let isIntact: boolean;
  try {
    const { seal, ...content } = JSON.parse(text);
    bundle = content;
    isIntact = fitsSeal(seal, bundle) && withNested(bundle).every((each) => hashOfBundle(each) === each.hash);
  } catch (error) {
    return fail(`is damaged: ${(error as Error).message}`);
  }
  if (typeof bundle.format === 'number' && bundle.format > FORMAT)
    fail(`has format ${bundle.format}, and this release reads ${FORMAT}`, 'use a later release');
  if (!isIntact || bundle.format !== FORMAT || !Array.isArray(bundle.tilesets) || !Array.isArray(bundle.assets))
    fail('was changed after it was baked');
  return bundle;
}
