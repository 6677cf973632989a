import { refuse } from '../formats/refuse.ts';
import { textOf } from '../formats/text.ts';
import { parseLevel } from '../model/level-file.ts';
import type { Level } from '../model/level.ts';
import { DiskFiles } from '../node/disk.ts';

export async function readLevel(file: string): Promise<Level> {
  const bytes = await new DiskFiles('.').read(file);
  if (!bytes)
    refuse('missing-file', `there is no file \`${file}\``, {}, 'name a level that `generate --to json` wrote');
  return parseLevel(textOf(bytes, file), file);
}
