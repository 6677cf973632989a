import { refuseInput } from '../core/diagnostics.ts';
import { type Bundle, REVISION } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import { PIN_KEYS } from '../model/pin-keys.ts';
import type { Pin } from '../model/pins.ts';
import type { Request } from './request.ts';

export type Hooks = Pick<Request, 'accept' | 'finish'>;

const HASH_DIGITS = 8;
const CHECK_DIGITS = 6;

/** The code stands for a level that was found, whatever budget that took. */
const AMPLE_BUDGET = 100;

const escape = (text: string) =>
  text.replace(/[^A-Za-z0-9]/g, (character) => `_${character.charCodeAt(0).toString(16)}_`);
const unescape = (text: string) =>
  text.replace(/_([0-9a-f]{1,4})_/g, (_, code) => String.fromCharCode(parseInt(code, 16)));

/** Each value follows the letter of its key. An empty list is the letter alone. */
function writePin(pin: Pin): string {
  const words = Object.entries(pin).flatMap(([key, value]) => {
    const { letter, type } = PIN_KEYS[key];
    const values = [value].flat().map((each) => escape(String(type === 'boolean' ? Number(each) : each)));
    return values.length ? values.map((each) => letter + each) : letter;
  });
  return ['pin', ...words].join('.');
}

function readPin(words: string[]): Pin {
  const entries = Object.entries(PIN_KEYS).flatMap(([key, { letter, type, list }]) => {
    const texts = words.filter((word) => word[0] === letter).map((word) => word.slice(1));
    const values = texts
      .filter(Boolean)
      .map((text) => (type === 'string' ? text : type === 'number' ? Number(text) : text === '1'));
    return texts.length ? [[key, list ? values : values[0]]] : [];
  });
  return Object.fromEntries(entries);
}

/** A short text, safe in an address, from which another machine makes this same level. */
export function levelCode(level: Level): string {
  if (level.entrance)
    refuseCode('a level behind a portal has no code of its own', 'take that of the first level, which stands for all');
  const seeds = Object.entries({ ...level.seeds, ...(level.spare !== undefined && { spare: level.spare }) });
  const asked = [level.seed, ...Object.values(level.options)].map(escape).join('.');
  const head = [level.revision, level.bundle.slice(0, HASH_DIGITS), level.fingerprint.slice(0, CHECK_DIGITS)];
  return [
    ...head,
    asked,
    ...seeds.map(([stage, seed]) => `${stage}.${escape(seed)}`),
    ...(level.pins ?? []).map(writePin),
  ].join('-');
}

function refuseCode(message: string, help: string): never {
  refuseInput('bad-level-code', message, help);
}

/** What a code asks for, whichever bundle and release made it. */
export function readLevelCode(bundle: Bundle, code: string) {
  const match = /^(\d+)-([0-9a-f]{8})-([0-9a-f]{6})-([\w.]*)((?:-[a-z]+\.[\w.]*)*)$/.exec(String(code).trim());
  if (!match) refuseCode('this is no level code', 'copy the whole of what `levelCode` gave');
  const [, revision, hash, check, asked, rest] = match;
  const [seed, ...values] = asked.split('.').map(unescape);
  const options = Object.fromEntries(Object.keys(bundle.options).map((name, i) => [name, values[i]]));
  const parts = rest
    .split('-')
    .slice(1)
    .map((part) => part.split('.').map(unescape));
  const pins = parts.filter(([name]) => name === 'pin').map((words) => readPin(words.slice(1)));
  const { spare, ...seeds } = Object.fromEntries(parts.filter(([name]) => name !== 'pin'));
  return {
    revision: Number(revision),
    hash,
    check,
    spare: spare as string | undefined,
    request: { seed, options, seeds, ...(pins.length > 0 && { pins }) } satisfies Request,
  };
}

export function levelOfCode(bundle: Bundle, code: string, generate: (request: Request) => Level): Level {
  const { revision, hash, check, spare, request } = readLevelCode(bundle, code);
  if (revision !== REVISION) {
    const message = `the code is of generator revision ${revision}, and this is ${REVISION}`;
    refuseCode(message, "use the same release on both sides, or exchange the level's file");
  }
  if (!bundle.hash.startsWith(hash))
    refuseCode('the code is of another recipe, or another version of this one', 'use the same bundle on both sides');
  const level = generate({ ...request, seed: spare ?? request.seed, budget: AMPLE_BUDGET });
  if (!level.fingerprint.startsWith(check))
    refuseCode(
      'the code does not fit the level that it gives',
      'check it for a typing mistake, and pass the hooks that made it',
    );
  return spare === undefined ? level : { ...level, seed: request.seed, spare };
}
