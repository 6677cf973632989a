import { LevelError, type Place } from '../../core/diagnostics.ts';
import type { Vec } from '../../core/geometry.ts';
import { adjusted, group, type Model, type ModelNode, nodeNamesIn } from '../../formats/gltf/model.ts';
import { readModel } from '../../formats/gltf/read.ts';
import { toMetres } from '../../formats/gltf/space.ts';
import { refuse } from '../../formats/refuse.ts';
import { LIMITS } from '../../model/limits.ts';
import { placeOf } from '../../model/origin.ts';
import type { Shape } from '../../model/shape.ts';
import { label, weight, whole } from '../../schema/values.ts';
import { boxesOf, bulkOf, originIn } from '../gltf/boxes.ts';
import { doorOf, lightOf, propOf, socketOf } from '../gltf/marks.ts';
import { namesNode, type Part, partsOf } from '../gltf/parts.ts';
import { listOf, numeric, knownProperties } from '../gltf/properties.ts';
import { checkModelKeys, selectorOf } from '../gltf/selectors.ts';
import { marksOf, survey, type ModelContents } from '../gltf/survey.ts';
import type { Baking, Reader, ReadPiece, Source } from '../reader.ts';
import { boxShape, sizeOf, writtenShape } from '../shapes/index.ts';

/** Reads a file, and records it and all that it names as assets. */
async function open(path: string, bytes: Uint8Array, namedAt: Place, baking: Baking): Promise<Model> {
  await baking.asset(path, namedAt);
  const model = readModel(path, bytes, {
    async buffer(file) {
      const buffer = await baking.read(file, namedAt);
      await baking.asset(file, namedAt);
      return buffer;
    },
    image: (file) => baking.asset(file, namedAt).then(() => undefined),
  });
  return model.catch((error) => {
    if (!(error instanceof LevelError)) throw error;
    // A binary file has no lines, so its faults are shown where the recipe names it.
    throw new LevelError(error.diagnostics.map((diagnostic) => ({ ...diagnostic, ...namedAt })));
  });
}

/** Records the files that an actor's mesh names as assets too. That it is missing itself is told elsewhere. */
export async function registerMeshAssets(path: string, namedAt: Place, baking: Baking): Promise<void> {
  if (await baking.files.read(path)) await open(path, await baking.read(path, namedAt), namedAt, baking);
}

/** The shape that the recipe gives the piece, if any. A tile that is given none covers the cells that its mesh does. */
function givenShape(found: ModelContents, { keys, isTile }: Source, baking: Baking): Shape | undefined {
  const bare = { ...keys, doors: keys.doors?.filter((rule) => rule === 'openings'), sockets: undefined };
  if (keys.boxes || keys.size || keys.map || keys.outline) return writtenShape(found.id, bare, baking);
  if (!isTile) return undefined;
  const [width, height] = sizeOf(boxesOf(found)).map((side) => Math.max(1, Math.round(side)));
  if (Math.max(width, height) <= LIMITS.pieceSide)
    return writtenShape(found.id, { ...bare, size: [width, height] }, baking);
  const help = 'give it a `scale`, or the recipe a `unit`';
  refuse('too-large', `the tile \`${found.id}\` spans ${width}×${height} cells`, found.place, help);
}

const count = numeric(whole(0, LIMITS.levelPieces));
const PIECE = { id: label, tags: listOf(label), weight: numeric(weight), min: count, max: count };

function readPiece({ id, art, root }: Part, source: Source, baking: Baking): ReadPiece {
  const { path: file, keys } = source;
  const about = { file, id, view: baking.view, unit: baking.unit, place: placeOf(keys, 'from') };
  const hide =
    keys.hide &&
    [...new Set(nodeNamesIn(root))].filter((name) => name && keys.hide!.some((pattern) => namesNode(pattern, name)));
  const mesh = { ...art, hide, scale: keys.scale };
  const surveyAt = (origin?: Vec) => {
    const moved: ModelNode = group([adjusted(root, mesh)], origin && { translation: toMetres(baking, origin) });
    return survey(moved, about, selectorOf(keys));
  };

  const asDrawn = surveyAt();
  const given = givenShape(asDrawn, source, baking);
  const origin = keys.origin ?? (given?.cells && originIn(given.size, bulkOf(asDrawn)));
  const found = origin ? surveyAt(origin) : asDrawn;
  const shape = given ?? boxShape(boxesOf(found));

  const [mark] = marksOf(found, 'piece');
  const props = marksOf(found, 'prop').map((each) => ({ ...propOf(found, each), $at: keys.$at }));
  const lights = marksOf(found, 'light').map((each) => ({ ...lightOf(found, each), $at: keys.$at }));
  const placed = { ...mesh, origin };
  baking.meshes.set(placed, found);
  return {
    ...(mark && { tags: mark.words.slice(1), ...knownProperties(found, mark, PIECE) }),
    id,
    ...(props.length > 0 && { props }),
    ...(lights.length > 0 && { lights }),
    shape: {
      ...shape,
      doors: [...shape.doors, ...marksOf(found, 'door').flatMap((each) => doorOf(found, each, shape, baking))],
      sockets: [...shape.sockets, ...marksOf(found, 'socket').map((each) => socketOf(found, each))],
      mesh: placed,
    },
  };
}

export const readGltfPieces: Reader = async (source, baking) => {
  const { path, bytes, keys } = source;
  const model = await open(path, bytes, placeOf(keys, 'from'), baking);
  checkModelKeys(model, keys, baking);
  return partsOf(model, keys).map((part) => readPiece(part, source, baking));
};
