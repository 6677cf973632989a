// Pins that come with a request, a level or a level code, where no schema has checked them.
import { type Diagnostic, invalid, refuseOn } from '../core/diagnostics.ts';
import { own } from '../core/memo.ts';
import { grouped, suggest } from '../core/words.ts';
import { LIMITS } from './limits.ts';
import type { Pin } from './pins.ts';
import type { Recipe } from './recipe.ts';
import { type Region, regionOf } from './region.ts';

interface Key {
  /** Stands for the key in a level code. */
  letter: string;
  type: 'string' | 'number' | 'boolean';
  expected: string;
  fits?(value: never): boolean;
  /** For a list, its fewest and most entries. */
  list?: [number, number];
}

const name = { type: 'string', expected: 'a name', fits: (text: string) => !!text && text.length <= 1000 } as const;
const flag = { type: 'boolean', expected: 'true or false' } as const;
const index = { type: 'number', expected: 'a whole number from 0', fits: (n: number) => n >>> 0 === n } as const;

/** The keys of all layouts, since a level code is read before its layout is known. */
export const PIN_KEYS: Record<string, Key> = {
  behind: { ...name, letter: 'h', expected: 'the ids of portals', list: [1, LIMITS.levels] },
  area: { ...name, letter: 'r' },
  rule: { ...name, letter: 'l' },
  chain: { ...index, letter: 'c' },
  within: { ...index, letter: 'w', expected: 'whole numbers from 0', list: [0, LIMITS.nesting] },
  link: { ...index, letter: 'k' },
  cap: { ...index, letter: 'b' },
  of: { ...index, letter: 'o' },
  length: { ...index, letter: 'n' },
  sides: { ...index, letter: 'i', expected: 'whole numbers from 0', list: [0, Infinity] },
  group: { ...name, letter: 'g' },
  step: { ...index, letter: 's' },
  at: {
    letter: 'a',
    type: 'number',
    expected: 'a point, or the [column, row] of a square',
    fits: (n: number) => Math.abs(n) <= 1e9,
    list: [2, 3],
  },
  first: { ...flag, letter: 'f' },
  piece: { ...name, letter: 'p' },
  use: { ...name, letter: 'u', expected: 'one name or more', list: [1, Infinity] },
  except: { ...name, letter: 'x', expected: 'names', list: [0, Infinity] },
  turn: { letter: 't', type: 'number', expected: 'degrees from 0 to 360', fits: (n: number) => n >= 0 && n <= 360 },
  mirror: { ...flag, letter: 'm' },
  inside: { ...name, letter: 'e' },
  doors: { ...index, letter: 'd', expected: 'whole numbers from 0', list: [0, LIMITS.pieceDoors] },
  corridors: { ...name, letter: 'v', expected: 'doors and ways, such as `0e4s2`', list: [0, LIMITS.pieceDoors] },
  joins: { ...name, letter: 'j', expected: 'sides, such as `east`, or in a graph rooms', list: [0, Infinity] },
};

type Pinnable = Pick<Recipe, 'layout' | 'portals'>;

function readPin(given: unknown, plan: Pinnable, refuse: (fault: string, help?: string) => void): object {
  const pin: Record<string, unknown> = {};
  if (typeof given !== 'object' || !given || Array.isArray(given)) return (refuse('is not an object'), pin);
  // One for another level is held to its layout when that level is made.
  const keys: Region['pinKeys'] = (given as Pin).behind ? { may: Object.keys(PIN_KEYS) } : regionOf(plan).pinKeys;
  const { needs = [], may = [], fits: suits } = keys ?? {};
  const known = [...needs, ...may, 'piece', 'use', 'except', 'turn', 'mirror', 'inside'];
  for (const [key, value] of Object.entries(given))
    if (value !== undefined && !known.includes(key))
      refuse(`has \`${key}\`, which the pins of a \`${plan.layout.kind}\` layout do not`, suggest(key, known));
  const [portal] = [(given as Pin).behind].flat();
  if (portal !== undefined && !own(plan.portals, portal))
    refuse(`is for a level behind \`${portal}\`, and there is no such portal`);
  for (const [key, { type, expected, fits, list }] of Object.entries(PIN_KEYS)) {
    const value = own(given as typeof pin, key);
    if (value === undefined) {
      if (needs.includes(key)) refuse(`lacks \`${key}\``);
      continue;
    }
    const values = list && Array.isArray(value) ? [...value] : [value];
    const [fewest, most] = list ?? [1, 1];
    const isRight = (each: unknown) => typeof each === type && (fits?.(each as never) ?? true);
    if (
      values.length < fewest ||
      values.length > most ||
      !values.every(isRight) ||
      suits?.[key]?.(values as never) === false
    )
      refuse(`has a wrong \`${key}\`: it takes ${expected}`);
    pin[key] = list ? values : value;
  }
  return pin;
}

/** A copy of the pins with their keys in one order, and one value made a list of one. Throws if any is malformed. */
export function readPins(given: unknown, plan: Pinnable): Pin[] {
  const found: Diagnostic[] = [];
  const refuse = (message: string, help = 'pass entries such as `pinsOf` gives') =>
    void (found.length < 20 && found.push(invalid('bad-pin', message, { help })));
  const isList = Array.isArray(given) && given.length <= LIMITS.levelPieces;
  if (!isList) refuse(`\`pins\` is a list of at most ${grouped(LIMITS.levelPieces)} entries`);
  const pins = Array.from(isList ? given : [], (pin, i) =>
    readPin(pin, plan, (fault, help) => refuse(`pin ${i} ${fault}`, help)),
  );
  refuseOn(found);
  return pins as Pin[];
}
