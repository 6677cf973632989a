import { fromBase64, toBase64 } from '../core/base64.ts';
import { invalid, LevelError } from '../core/diagnostics.ts';
import { FORMAT } from './bundle.ts';
import type { Level } from './level.ts';
import { LIMITS } from './limits.ts';

/** Typed arrays are little-endian wherever JavaScript runs games, as the file is. */
const packHeights = ({ buffer, byteOffset, byteLength }: Uint16Array) =>
  toBase64(new Uint8Array(buffer, byteOffset, byteLength));

function unpackHeights(text: unknown, count: number): Uint16Array | undefined {
  const bytes = typeof text === 'string' ? fromBase64(text) : undefined;
  if (bytes?.length !== count * 2) return undefined;
  const heights = new Uint16Array(count);
  for (let i = 0; i < count; i++) heights[i] = bytes[i * 2] | (bytes[i * 2 + 1] << 8);
  return heights;
}

const plain = (_: string, value: unknown) =>
  value instanceof Uint16Array
    ? packHeights(value)
    : ArrayBuffer.isView(value)
      ? Array.from(value as Float64Array)
      : value;

/** JSON with a line for each key, and for each row of a list of rows. */
export function linedJson(record: object, replacer?: typeof plain): string {
  const text = (value: unknown) => JSON.stringify(value, replacer);
  const lines = Object.entries(record).flatMap(([key, value]) => {
    if (value === undefined) return [];
    const isTable = Array.isArray(value) && typeof value[0] === 'object';
    return `  ${text(key)}: ${isTable ? `[\n    ${value.map(text).join(',\n    ')}\n  ]` : text(value)}`;
  });
  return `{\n${lines.join(',\n')}\n}\n`;
}

/** A level's file has a line for each piece, link, door and actor, so that two levels can be compared. */
export const serializeLevel = (level: Level): string => linedJson(level, plain);

const LISTS = ['size', 'pieces', 'links', 'doors', 'path', 'actors'] as const;

/** Reads a level's file. `verify` tells whether the level is sound. */
export function parseLevel(text: string, file?: string): Level {
  const refusal = (message: string, help = 'use a file that `generate --to json` or `serializeLevel` wrote') =>
    new LevelError(invalid('not-a-level', message, { file, line: 1, help }));
  let level: Level;
  try {
    level = JSON.parse(text.replace(/^\ufeff/, ''));
  } catch (error) {
    throw refusal(`the level is not JSON: ${(error as Error).message}`);
  }
  if (typeof level?.format === 'number' && level.format > FORMAT)
    throw refusal(`the level has format ${level.format}, and this release reads ${FORMAT}`, 'use a later release');
  return unpacked(level, refusal);
}

function unpacked(level: Level, refusal: (message: string) => LevelError, depth = 0): Level {
  const missing =
    level?.format === FORMAT
      ? (LISTS.find((key) => !Array.isArray(level[key])) ?? (typeof level.seed === 'string' ? undefined : 'seed'))
      : 'format';
  if (missing) throw refusal(`this is no level: it lacks \`${missing}\``);
  if (level.terrain) {
    const heights = unpackHeights(level.terrain.heights, level.terrain.columns * level.terrain.rows);
    if (!heights) throw refusal("the level's heights do not fill its terrain");
    level.terrain.heights = heights;
  }
  if (depth > LIMITS.levels) throw refusal(`the level has more than ${LIMITS.levels} levels behind its portals`);
  for (const portal of Array.isArray(level.portals) ? level.portals : [])
    if (portal?.level !== undefined) unpacked(portal.level, refusal, depth + 1);
  return level;
}
