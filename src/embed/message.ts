import type { NavOptions } from '../compose/nav/index.ts';
import { refuseInput } from '../core/diagnostics.ts';
import { own } from '../core/memo.ts';
import { listed, suggest } from '../core/words.ts';
import type { Request } from '../generate/request.ts';

export interface Message extends NavOptions {
  do: string;
  /** The text of a bundle's file, or of a baked campaign's. */
  bundle?: string;
  /** YAML or JSON text, or the value itself. */
  recipe?: string | object;
  name?: string;
  /** Pieces that the engine describes from its own scenes. */
  rooms?: object[];
  /** The tiles of the engine's rooms, for `tiles` to paint with. */
  art?: object;
  /** Text files that the recipe names, by path. */
  files?: Record<string, string>;
  mission?: number;
  /** Asks for the level behind this portal of the last one. */
  portal?: string;
  /** The portals that lead from the last level to the one to compose. */
  behind?: string[];
  /** Milliseconds of work, after which the answer is `{ progress }`. */
  slice?: number;
  raw?: boolean;
  thinWalls?: boolean;
}

const RAW = { raw: ['boolean'] };
const PACED = { ...RAW, slice: ['number'] };
const FLOOR = { behind: ['list'] };
const GRID = { ...RAW, ...FLOOR };
const FLAG = ['boolean'];

const REQUEST: Record<Exclude<keyof Request, 'accept' | 'finish' | 'watch'>, string[]> = {
  seed: ['string', 'number'],
  options: ['object'],
  seeds: ['object'],
  pins: ['list'],
  later: FLAG,
  entrance: ['object'],
  budget: ['number'],
  explain: FLAG,
  spares: FLAG,
};

/** The keys of each request, and the kinds of value that each takes. */
const KEYS: Record<string, Record<string, string[]>> = {
  open: {
    bundle: ['string'],
    recipe: ['string', 'object'],
    name: ['string'],
    rooms: ['list'],
    files: ['object'],
    art: ['object'],
  },
  generate: { ...REQUEST, ...PACED, mission: ['number'], portal: ['string'] },
  continue: PACED,
  bundle: {},
  tiles: GRID,
  collision: { ...GRID, thinWalls: FLAG },
  shapes: FLOOR,
  nav: { ...GRID, unlocked: ['list', 'string'], blockers: FLAG, hazards: FLAG, gravity: FLAG },
  heights: GRID,
  splat: GRID,
};

const kindOf = (value: unknown) => (Array.isArray(value) ? 'list' : value === null ? 'null' : typeof value);

const refuse = (message: string, help: string) => refuseInput('bad-request', message, help);

function parse(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\ufeff/, ''));
  } catch (error) {
    // Too deep a value is JSON all the same.
    if (!(error instanceof SyntaxError)) throw error;
    return refuse(`the request is not JSON: ${error.message}`, 'send one such as `{"seed":7}`');
  }
}

/** A key whose value is null is left out, since that is how most languages write a field that is not set. */
export function readMessage(text: string): Message {
  const value = parse(text);
  if (kindOf(value) !== 'object') refuse('the request is no JSON object', 'send one such as `{"seed":7}`');
  const given = Object.entries(value as object).filter(([, each]) => each !== null);
  const { do: verb = 'generate', ...rest } = Object.fromEntries(given);
  const keys =
    (typeof verb === 'string' && own(KEYS, verb)) ||
    refuse(`there is no request ${JSON.stringify(verb)}`, `\`do\` is ${listed(Object.keys(KEYS), 'or')}`);
  for (const [key, each] of Object.entries(rest)) {
    const kinds =
      own(keys, key) ?? refuse(`\`${verb}\` takes no \`${key}\``, suggest(key, ['do', ...Object.keys(keys)]));
    if (!kinds.includes(kindOf(each))) refuse(`\`${key}\` is no ${listed(kinds, 'or')}`, 'change it, or leave it out');
  }
  return { ...rest, do: verb };
}
