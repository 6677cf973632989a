// The two ways to a piece's shape: written in the recipe, or drawn in a file.
import { invalid, LevelError } from '../../core/diagnostics.ts';
import { listed } from '../../core/words.ts';
import { placeOf } from '../../model/origin.ts';
import { kindOf, READING_KEYS } from '../from/index.ts';
import type { Baking, ReadPiece, Source } from '../reader.ts';
import type { ShapeKeys } from '../schema/piece.ts';
import { addWritten, writtenShape } from '../shapes/index.ts';

const refusal = (code: string, message: string, keys: ShapeKeys, key: string, help: string) =>
  new LevelError(invalid(code, message, { ...placeOf(keys, key), help }));

const isSelector = (rule: string | object) => typeof rule === 'object' && !('at' in rule) && !('anywhere' in rule);

const keyWithSelector = (keys: ShapeKeys) => (['doors', 'sockets'] as const).find((key) => keys[key]?.some(isSelector));

const FOR_ANY_FILE = ['$at', 'from', 'doors', 'sockets', 'masks'];

export function writtenPiece(id: string | undefined, keys: ShapeKeys, baking: Baking): ReadPiece {
  if (id === undefined)
    throw refusal('missing-key', 'a piece needs an `id`', keys, 'id', 'add one, such as `id: hall`');
  const reading = READING_KEYS.find((key) => key in keys);
  const idle = reading ?? keyWithSelector(keys);
  if (!idle) return { id, shape: writtenShape(id, keys, baking) };
  const help = reading ? 'remove it, or read the piece with `from`' : 'give each its place with `at`';
  throw refusal('bad-shape', `\`${idle}\` picks from a file, and \`${id}\` is read from none`, keys, idle, help);
}

export async function drawnPieces(source: Source, baking: Baking): Promise<ReadPiece[]> {
  const { path, keys } = source;
  const kind = kindOf(source);
  const foreign = Object.keys(keys).find((key) => !FOR_ANY_FILE.includes(key) && !kind.keys.includes(key));
  const idle = foreign ?? (kind.keys.length ? undefined : keyWithSelector(keys));
  if (idle) {
    const help = `remove it${kind.keys.length ? `; such a file takes ${listed(kind.keys)}` : ''}`;
    throw refusal('bad-shape', `\`${idle}\` means nothing for \`${path}\``, keys, idle, help);
  }
  const pieces = await (await kind.load())(source, baking);
  return pieces.map((piece) => ({ ...piece, shape: addWritten(piece.id, piece.shape, keys, baking) }));
}
