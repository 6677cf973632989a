import type { Bundle, Request } from 'levelwright';

/** The part of a request that the page's controls set. */
export interface Asked extends Pick<Request, 'seeds' | 'budget' | 'pins'> {
  seed: string;
  options: Record<string, string>;
}

/** The options that other options' values have set, by name. */
export function presetIn(bundle: Bundle, options: Asked['options']): Map<string, string> {
  const chosen = (name: string) => (Object.hasOwn(options, name) ? options[name] : bundle.options[name][0]);
  return new Map(
    Object.entries(bundle.presets ?? {}).flatMap(([name, presets]) =>
      Object.entries(presets[chosen(name)]?.options ?? {}),
    ),
  );
}

/** Leaves out the options and values that an edit has taken away, and those that a preset has taken over. */
export function fitted(bundle: Bundle, asked: Asked): Asked {
  const known = Object.entries(asked.options).filter(
    ([name, value]) => Object.hasOwn(bundle.options, name) && bundle.options[name].includes(value),
  );
  const preset = presetIn(bundle, Object.fromEntries(known));
  return { ...asked, options: Object.fromEntries(known.filter(([name]) => !preset.has(name))) };
}
