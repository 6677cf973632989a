// The two ways to a piece's shape: written in the recipe, or drawn in a file.
import { listed } from '../../core/words.ts';
import { stemOfFile } from '../../formats/paths.ts';
import { refuse } from '../../formats/refuse.ts';
import { placeOf } from '../../model/origin.ts';
import { isSelector } from '../../schema/drawn.ts';
import type { ShapeKeys } from '../../schema/piece.ts';
import { kindOf, READING_KEYS } from '../from/index.ts';
import type { Baking, ReadPiece, Source } from '../reader.ts';
import { addWritten, writtenShape } from '../shapes/index.ts';
import { isSkipped } from './skip.ts';

const keyWithSelector = (keys: ShapeKeys) => (['doors', 'sockets'] as const).find((key) => keys[key]?.some(isSelector));

const FOR_ANY_FILE = ['$at', 'from', 'skip', 'doors', 'sockets', 'masks'];

export function writtenPiece(id: string | undefined, keys: ShapeKeys, baking: Baking): ReadPiece {
  if (id === undefined)
    refuse('missing-key', 'a piece needs an `id`', placeOf(keys, 'id'), 'add one, such as `id: hall`');
  const reading = READING_KEYS.find((key) => key in keys);
  const idle = reading ?? keyWithSelector(keys);
  if (!idle) return { id, shape: writtenShape(id, keys, baking) };
  const help = reading ? 'remove it, or read the piece with `from`' : 'give each its place with `at`';
  refuse('bad-shape', `\`${idle}\` picks from a file, and \`${id}\` is read from none`, placeOf(keys, idle), help);
}

export async function drawnPieces(source: Source, baking: Baking): Promise<ReadPiece[]> {
  const { path, keys } = source;
  const kind = kindOf(source);
  const foreign = Object.keys(keys).find((key) => !FOR_ANY_FILE.includes(key) && !kind.keys.includes(key));
  const idle = foreign ?? (kind.hasMarks ? undefined : keyWithSelector(keys));
  if (idle) {
    const help = `remove it${kind.keys.length ? `; such a file takes ${listed(kind.keys)}` : ''}`;
    refuse('bad-shape', `\`${idle}\` means nothing for \`${path}\``, placeOf(keys, idle), help);
  }
  if (isSkipped(stemOfFile(path), keys, baking)) return [];
  const pieces = await (await kind.load())(source, baking);
  // macOS may spell the accents of a file's name apart from their letters, and nobody types them so.
  return pieces.map((piece) => ({
    ...piece,
    id: piece.id.normalize('NFC'),
    shape: addWritten(piece.id, piece.shape, keys, baking),
  }));
}
