import type { Bundle, Request } from 'levelwright';

/** The part of a request that the page's controls set. */
export interface Asked extends Pick<Request, 'seeds' | 'budget'> {
  seed: string;
  options: Record<string, string>;
}

/** Leaves out the options, and values, that an edit has taken away. */
export const fitted = (bundle: Bundle, asked: Asked): Asked => ({
  ...asked,
  options: Object.fromEntries(
    Object.entries(asked.options).filter(
      ([name, value]) => Object.hasOwn(bundle.options, name) && bundle.options[name].includes(value),
    ),
  ),
});
