// Adds pins and their seeds to a recipe's text.
import { type Pin, savedSeed } from 'levelwright';
import { Uneditable, valueAt } from './recipe-data.ts';
import { addAt, dataOf, setAt } from './yaml-text.ts';

function unlessRefused(change: () => string): string | undefined {
  try {
    return change();
  } catch (error) {
    if (!(error instanceof Uneditable)) throw error;
  }
}

/** Undefined if the text has no plain `layout` to put them in. */
export const withPins = (text: string, pins: Pin[]) =>
  unlessRefused(() => pins.reduce((sofar, pin) => addAt(sofar, ['layout', 'pins'], pin), text));

/** Gives a stage a seed under these options, and keeps what it has under others. Undefined if `seeds` is no plain mapping. */
export const withSeed = (text: string, stage: string, seed: string, options: Record<string, string>) =>
  unlessRefused(() => {
    const path = ['seeds', stage];
    return setAt(text, path, savedSeed(seed, options, valueAt(dataOf(text), path) ?? undefined));
  });
