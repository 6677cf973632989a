import { InvalidArgumentError, Option } from 'commander';
import type { Range } from '../core/random.ts';
import { suggest } from '../core/words.ts';
import { type Format, FORMATS } from '../formats/write.ts';

export function parseRange(text: string): Range {
  const [first, last] = /^(-?\d+)\.\.(-?\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (Number.isSafeInteger(first) && Number.isSafeInteger(last) && first <= last) return [first, last];
  throw new InvalidArgumentError('Write two whole numbers from low to high, such as 1..100.');
}

export const parseCount = (low: number, high: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= low && Number(text) <= high) return Number(text);
  throw new InvalidArgumentError(`Write a whole number from ${low} to ${high}.`);
};

export function parseList(text: string, earlier: string[] = []): string[] {
  const names = text
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);
  if (!names.length) throw new InvalidArgumentError('Write one or more, with commas between.');
  return [...earlier, ...names];
}

/** An empty one is most likely a variable of the shell that was never set. */
function parseFolder(text: string): string {
  if (!text) throw new InvalidArgumentError('Name a folder; . is the current one.');
  return text;
}

export function parsePair(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const match = /^([^=]+)=(.*)$/s.exec(text);
  if (!match) throw new InvalidArgumentError('Write NAME=VALUE.');
  return { ...earlier, [match[1]]: match[2] };
}

export function parseFormats(text: string, earlier: Format[] = []): Format[] {
  const names = parseList(text.toLowerCase(), earlier) as Format[];
  const unknown = names.find((name) => !FORMATS.includes(name));
  if (unknown !== undefined)
    throw new InvalidArgumentError(`There is no format "${unknown}": ${suggest(unknown, FORMATS)}`);
  return [...new Set(names)];
}

/** What the flags below give, in the commands that have them. */
export interface CommonFlags {
  seed?: string;
  seeds?: Range;
  set?: Record<string, string>;
  workers?: number;
  out?: string;
  force?: boolean;
}
export const jsonFlag = () => new Option('--json', 'print one JSON object, with `diagnostics`');
export const setFlag = () =>
  new Option('--set <option=value>', "give one of the recipe's options a value").argParser(parsePair);
export const seedsFlag = (about: string) => new Option('--seeds <a..b>', about).argParser(parseRange);
export const workersFlag = () =>
  new Option('--workers <count>', 'threads to use (default: one for each core)').argParser(parseCount(1, 1024));
export const outFlag = (about: string) => new Option('--out <dir>', about).argParser(parseFolder);
export const forceFlag = () => new Option('--force', 'also replace files that no command wrote, or that were edited');
export const seedFlag = () => new Option('--seed <seed>', 'any text (default: 1)').conflicts('seeds');
