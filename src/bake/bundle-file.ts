import { invalid, LevelError } from '../core/diagnostics.ts';
import { type Bundle, FORMAT } from '../model/bundle.ts';
import { hashOfBundle } from './hash.ts';

/** Whether a file's text is meant as a bundle, rather than as a recipe in JSON. */
export const looksLikeBundle = (text: string) =>
  /^\s*\{\s*"format"\s*:\s*\d+\s*,\s*"hash"/.test(text) || (/^\s*\{/.test(text) && /"\$at"\s*:/.test(text));

/** Reads a bundle's file, and makes sure that it is as it was baked. */
export function parseBundle(text: string, file?: string): Bundle {
  const refusal = (message: string, help = 'bake it again from its recipe') =>
    new LevelError(invalid('not-a-bundle', message, { file, line: 1, help }));
  let bundle: Bundle;
  let hash: string;
  try {
    bundle = JSON.parse(text);
    hash = hashOfBundle(bundle);
  } catch (error) {
    throw refusal(`the bundle is damaged: ${(error as Error).message}`);
  }
  if (bundle.format !== FORMAT)
    throw refusal(`the bundle has format ${bundle.format}, and this release reads ${FORMAT}`, 'use a later release');
  if (hash !== bundle.hash || !Array.isArray(bundle.tilesets) || !Array.isArray(bundle.assets))
    throw refusal('the bundle was changed after it was baked');
  return bundle;
}
