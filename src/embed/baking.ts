import { bake } from '../bake/bake.ts';
import { serializeBundle } from '../bake/bundle-file.ts';
import { serializeCampaign } from '../bake/campaign.ts';
import { memoryFiles } from '../bake/memory-files.ts';
import { readRecipe } from '../bake/recipe/extends.ts';
import { BakeState } from '../bake/state.ts';
import { type Diagnostic, invalid, LevelError, refuseInput } from '../core/diagnostics.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Campaign } from '../model/campaign.ts';
import type { Files } from '../model/files.ts';
import type { Message } from './message.ts';

export { parseCampaign } from '../bake/campaign.ts';

export const serializeSource = (source: Bundle | Campaign) =>
  'bundles' in source ? serializeCampaign(source) : serializeBundle(source);

const ROOMS = 'rooms.json';

function checkFiles(files: Record<string, unknown>): void {
  for (const [path, text] of Object.entries(files))
    if (typeof text !== 'string' || !/\.ya?ml$/i.test(path))
      refuseInput(
        'bad-request',
        `\`${path}\` in \`files\` is no YAML text`,
        'bake such a recipe with `levelwright bake`',
      );
}

async function listsPieces(path: string, files: Files): Promise<boolean> {
  const state = new BakeState(files);
  return Boolean((await state.attempt(() => readRecipe(path, state)))?.entries.has('pieces'));
}

/** The rooms are the file `rooms.json`. A recipe that lists no pieces takes them all. */
export async function bakeMessage(message: Message, onWarning: (warning: Diagnostic) => void): Promise<Bundle> {
  const { recipe, name = 'level', rooms = [], files: others = {} } = message;
  checkFiles(others);
  const [path, withRooms] = [`${name}.yaml`, `${name}.recipe`];
  const held = memoryFiles({
    ...others,
    [path]: typeof recipe === 'string' ? recipe : JSON.stringify(recipe, null, 1),
    [withRooms]: JSON.stringify({ extends: path, pieces: { from: ROOMS } }),
    // A room to a line, so that a diagnostic's line is the number of the room.
    [ROOMS]: `[${rooms.map((room) => JSON.stringify(room)).join(',\n ')}]`,
  });
  let areRoomsRead = !rooms.length;
  const read: Files['read'] = (file) => ((areRoomsRead ||= file === ROOMS), held.read(file));
  const refuseUnread = (others: Diagnostic[] = []) => {
    const help = `add \`- from: ${ROOMS}\` to its \`pieces\``;
    throw new LevelError([invalid('rooms-unread', 'the recipe leaves out the rooms', { file: path, help }), ...others]);
  };

  const lists = rooms.length > 0 && (await listsPieces(path, held));
  const bundle = await bake(lists || !rooms.length ? path : withRooms, { ...held, read }, { onWarning }).catch(
    (error) => {
      if (lists && !areRoomsRead && error instanceof LevelError) refuseUnread(error.diagnostics);
      throw error;
    },
  );
  if (!areRoomsRead) refuseUnread();
  return bundle;
}
