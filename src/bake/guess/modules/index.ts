// glTF modules: doors from markers, from other names, or from the gaps in their walls.
import { invalid } from '../../../core/diagnostics.ts';
import { counted, listed } from '../../../core/words.ts';
import { withoutSuffix } from '../../../formats/gltf/markers.ts';
import { type ModelNode, walkNodes } from '../../../formats/gltf/model.ts';
import { readModel } from '../../../formats/gltf/read.ts';
import type { ShapeKeys } from '../../../schema/piece.ts';
import { wordsOf } from '../../drawn/select.ts';
import { partsOf } from '../../gltf/parts.ts';
import { marksOf, type ModelContents, survey } from '../../gltf/survey.ts';
import type { BakeState } from '../../state.ts';
import { DOOR_WORDS, type DoorGuess, MARKED, withDoorGuess } from '../doors.ts';
import type { Keys, Reading } from '../draft.ts';
import { groupedBy, type RoomSet } from '../sets.ts';

interface Module extends ModelContents {
  root: ModelNode;
}

async function modulesIn(file: string, state: BakeState): Promise<Module[]> {
  const neighbours = { buffer: (path: string) => state.read(path, { file }), image: async () => undefined };
  const model = await readModel(file, await state.read(file, {}), neighbours);
  return partsOf(model, {} as ShapeKeys).map(({ id, root }) => ({
    ...survey(root, { file, id: id.normalize('NFC'), view: 'top', unit: 1, place: { file } }, () => []),
    root,
  }));
}

/** Other generators mark their doors with empties called `Exit`, `Connector` or `Socket`. */
function namedEmpties(modules: Module[]): DoorGuess[] {
  const names = new Set<string>();
  for (const { root } of modules)
    walkNodes(root, (node) => void (!node.mesh && !node.children.length && names.add(withoutSuffix(node.name))));
  const wordIn = (name: string) => {
    const word = wordsOf(name).find((each) => DOOR_WORDS.test(each) || /^(sockets?|attach\w*|joints?)$/.test(each));
    const at = word ? name.toLowerCase().indexOf(word) : -1;
    return word && `${at ? '*' : ''}${name.slice(at, at + word.length)}*`;
  };
  const patterns = [...new Set([...names].flatMap((name) => wordIn(name) ?? []))];
  const groups = groupedBy(patterns, (pattern) => pattern.replaceAll('*', '').toLowerCase());
  return (groups.length > 1 ? [patterns, ...groups] : groups).map((group) => ({
    doors: group.length > 1 ? group.map((name) => ({ name })) : { name: group[0] },
    note: `Doors are the nodes called ${listed(group)}, going by the name.`,
    trust: MARKED,
  }));
}

export async function moduleSets(paths: string[], state: BakeState): Promise<RoomSet[]> {
  const found: Module[] = [];
  for (const file of paths) found.push(...((await state.attempt(() => modulesIn(file, state))) ?? []));
  const modules = found.filter(({ bulk }) => bulk.length);
  if (!modules.length) return [];
  const hasMarkers = modules.some((module) => marksOf(module, 'door').length);
  const markers: DoorGuess = { note: 'Doors are the empties called `door`, which needs no key.', trust: MARKED + 0.1 };
  const readingOf = (entries: Keys[]): Omit<Reading, 'trust'> => ({ view: 'top', entries, keys: {}, notes: {} });
  return [
    {
      rooms: modules.map(({ id, file }) => ({ id, file })),
      moves: { turn: 'free' },
      readings: (entries) =>
        [...(hasMarkers ? [markers] : []), ...namedEmpties(modules)].map((doors) =>
          withDoorGuess(readingOf(entries), doors),
        ),
      refusal: invalid('nothing-joins', `no doors that meet were found in the ${counted(modules.length, 'model')}`, {
        help: 'put an empty called `door` on each sill',
      }),
    },
  ];
}
