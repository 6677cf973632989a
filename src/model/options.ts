import { invalid, refuseOn } from '../core/diagnostics.ts';
import { own } from '../core/memo.ts';
import { suggest } from '../core/words.ts';
import type { Bundle } from './bundle.ts';

export type Options = Record<string, string>;

/** What one value of an option brings with it. */
export interface Preset {
  options?: Options;
  seeds?: Record<string, string>;
}

export const optionsKey = (options: Options) => JSON.stringify(Object.values(options));

export const presetsOf = (bundle: Bundle, options: Options) =>
  Object.entries(bundle.presets ?? {}).flatMap(([name, presets]) => own(presets, options[name]) ?? []);

/** A value for every option, in the bundle's order. */
export function completeOptions(
  bundle: Pick<Bundle, 'options' | 'presets'>,
  given: Record<string, unknown> = {},
): Options {
  const names = Object.keys(bundle.options);
  const faults = Object.entries(given).flatMap(([name, value]) => {
    const values = own(bundle.options, name);
    if (!values)
      return invalid('unknown-option', `the recipe has no option \`${name}\``, { help: suggest(name, names) });
    if (value === undefined || values.includes(String(value))) return [];
    return invalid('unknown-option', `\`${value}\` is no value of the option \`${name}\``, {
      help: suggest(String(value), values),
    });
  });
  const options = Object.fromEntries(names.map((name) => [name, String(own(given, name) ?? bundle.options[name][0])]));
  for (const [owner, presets] of Object.entries(bundle.presets ?? {})) {
    for (const [name, value] of Object.entries(own(presets, options[owner])?.options ?? {})) {
      if (own(given, name) !== undefined && options[name] !== value) {
        const message = `\`${owner}=${options[owner]}\` sets \`${name}\` to \`${value}\`, not \`${options[name]}\``;
        faults.push(invalid('unknown-option', message, { help: `leave \`${name}\` out` }));
      }
      options[name] = value;
    }
  }
  refuseOn(faults);
  return options;
}

/** These options as their presets would have them. */
export const withPresets = (bundle: Bundle, options: Options): Options =>
  Object.assign({ ...options }, ...presetsOf(bundle, options).map((preset) => preset.options));

/** Every way to set the options; undefined if there are more than `most`. */
export function optionSets(bundle: Bundle, most: number): Options[] | undefined {
  let sets: Options[] = [{}];
  for (const [name, values] of Object.entries(bundle.options)) {
    if (sets.length * values.length > most) return undefined;
    sets = values.flatMap((value) => sets.map((set) => ({ ...set, [name]: value })));
  }
  return [...new Map(sets.map((set) => withPresets(bundle, set)).map((set) => [optionsKey(set), set])).values()];
}
