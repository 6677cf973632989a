// glTF modules: doors from markers, from other names, or from the gaps in their walls.
import { invalid } from '../../../core/diagnostics.ts';
import type { Bounds } from '../../../core/geometry.ts';
import { counted, listed } from '../../../core/words.ts';
import { type Model, type ModelNode, walkNodes } from '../../../formats/gltf/model.ts';
import { readModel } from '../../../formats/gltf/read.ts';
import { columnOf, toCells } from '../../../formats/gltf/space.ts';
import type { ShapeKeys } from '../../../schema/piece.ts';
import { wordsOf } from '../../drawn/select.ts';
import { bulkOf } from '../../gltf/boxes.ts';
import { partsOf } from '../../gltf/parts.ts';
import { marksOf, type ModelContents, survey } from '../../gltf/survey.ts';
import type { BakeState } from '../../state.ts';
import { DOOR_WORDS, type DoorGuess, MARKED, OPENINGS, withDoorGuess } from '../doors.ts';
import type { Keys, Reading } from '../draft.ts';
import { groupedBy, type RoomSet } from '../sets.ts';
import { doorsInWalls, median, rounded } from './doorways.ts';

export interface MeshRoom extends ModelContents {
  root: ModelNode;
  bounds: Bounds;
  /** Its node, if its file has several modules. */
  node?: string;
}

/** A door lies within this share of a module's size from its side. */
const ON_SIDE = 0.02;

function modulesOf(model: Model, nodes?: string[]): MeshRoom[] {
  const { file } = model;
  return partsOf(model, { nodes } as ShapeKeys).flatMap(({ id, root, art }) => {
    const contents = survey(root, { file, id: id.normalize('NFC'), view: 'top', unit: 1, place: { file } }, () => []);
    const bounds = bulkOf(contents);
    return bounds ? { ...contents, root, bounds, node: art.node } : [];
  });
}

/** The objects of a file that may hold a whole kit. Exporters wrap a scene in nodes of their own. */
function topNodesOf(model: Model): string[] {
  let [top] = model.scenes;
  while (top.children.length === 1) [top] = top.children;
  const names = top.children.map(({ name }) => name);
  return names.every(Boolean) && new Set(names).size === names.length ? names : [];
}

/** `Exit.001` and `exit_north` are each found by a pattern. */
function patternOf(name: string): string | undefined {
  const word = wordsOf(name).find((each) => DOOR_WORDS.test(each) || /^(sockets?|attach\w*|joints?)$/.test(each));
  const at = word ? name.toLowerCase().indexOf(word) : -1;
  return word && `${at ? '*' : ''}${name.slice(at, at + word.length)}*`;
}

/** Other generators mark their doors with empties called `Exit`, `Connector` or `Socket`. Those lie on a module's sides. */
function namedEmpties(modules: MeshRoom[]): DoorGuess[] {
  const empties: { pattern: string; isOnSide: boolean }[] = [];
  for (const module of modules) {
    const { min, max } = module.bounds;
    walkNodes(module.root, (node, matrix) => {
      const pattern = node.mesh || node.children.length ? undefined : patternOf(node.name);
      const at = toCells(module, columnOf(matrix, 3));
      const isOnSide = [0, 1].some(
        (axis) => Math.min(at[axis] - min[axis], max[axis] - at[axis]) <= ON_SIDE * (max[axis] - min[axis]),
      );
      if (pattern) empties.push({ pattern, isOnSide });
    });
  }
  const patterns = groupedBy(empties, ({ pattern }) => pattern)
    .filter((alike) => alike.filter(({ isOnSide }) => isOnSide).length >= 0.75 * alike.length)
    .map(([{ pattern }]) => pattern);
  const groups = groupedBy(patterns, (pattern) => pattern.replaceAll('*', '').toLowerCase());
  return (groups.length > 1 ? [patterns, ...groups] : groups).map((group) => ({
    doors: group.length > 1 ? group.map((name) => ({ name })) : { name: group[0] },
    note: `Doors are the nodes called ${listed(group)}, going by the name.`,
    trust: MARKED,
  }));
}

/** A pack of walls and floors is a set with no rooms in it, which is worth saying. */
function refusalOf(modules: MeshRoom[], hasDoors: boolean) {
  const models = counted(modules.length, 'model');
  if (hasDoors) {
    const help = 'give the doors one `width`, put each on the side of its module, and turn its Y axis outward';
    return invalid('nothing-joins', `no doors of the ${models} can be joined`, { help });
  }
  const grid = rounded(median(modules.map(({ bounds: { min, max } }) => Math.max(max[0] - min[0], max[1] - min[1]))));
  const message = `no room with doorways was found in the ${models}, only walls, tiles or props of about ${grid} m across`;
  const help =
    'to build rooms of such parts, or lay them as tiles with `edges`, see "Asset packs" in docs/blender.md; in a room, put an empty called `door` on each sill';
  return invalid('no-rooms', message, { help });
}

function setOf(modules: MeshRoom[], nodes?: string[]): RoomSet {
  const markers: DoorGuess = { note: 'Doors are the empties called `door`, which needs no key.', trust: MARKED };
  const hasMarkers = modules.some((module) => marksOf(module, 'door').length);
  const marked = [...(hasMarkers ? [markers] : []), ...namedEmpties(modules)];
  const walled = doorsInWalls(modules);
  const hasWidths = modules.some((module) => marksOf(module, 'door').some(({ properties }) => properties.width));
  const width =
    walled.length && !hasWidths ? median(walled.flatMap(({ doors }) => doors.map((door) => door.width))) : undefined;
  const byMarks = (entries: Keys[]) =>
    marked.map((doors) => {
      const notes: Reading['notes'] = width ? { width: 'Doors are as wide as most gaps in the walls.' } : {};
      return withDoorGuess({ view: 'top', entries, keys: { nodes }, doorWidth: width, notes }, doors);
    });
  const others = modules.filter((module) => !walled.some((each) => each.module === module)).map(({ id }) => id);
  const byGaps: Reading = {
    view: 'top',
    entries: walled.map(({ module, doors }) => ({ from: module.file, nodes: module.node, doors })),
    keys: {},
    notes: {
      doors: 'No door is marked, so each gap in the four sides of a module is one, measured from its mesh.',
      ...(others.length && { others: `Not read, as they are no rooms with doorways: ${listed(others)}.` }),
    },
    trust: OPENINGS.trust,
  };
  return {
    rooms: modules.map(({ id, file }) => ({ id, file })),
    moves: { turn: 'free' },
    readings: (entries) => [...byMarks(entries), ...(walled.length && !hasMarkers ? [byGaps] : [])],
    refusal: refusalOf(modules, hasMarkers || walled.length > 0),
  };
}

export async function moduleSets(paths: string[], state: BakeState): Promise<RoomSet[]> {
  const modules: MeshRoom[] = [];
  const sets: RoomSet[] = [];
  for (const file of paths) {
    await state.attempt(async () => {
      const neighbours = { buffer: (path: string) => state.read(path, { file }), image: async () => undefined };
      const model = await readModel(file, await state.read(file, {}), neighbours);
      const own = modulesOf(model);
      modules.push(...own);
      // A file that is all alone, and marks no pieces, may hold the whole kit.
      const nodes = paths.length === 1 && own.length === 1 && !own[0].node ? topNodesOf(model) : [];
      const within = nodes.length ? modulesOf(model, nodes) : [];
      if (within.length > 1)
        sets.push(
          setOf(
            within,
            within.map(({ node }) => node!),
          ),
        );
    });
  }
  return modules.length ? [...sets, setOf(modules)] : [];
}
