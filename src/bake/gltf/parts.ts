import { basename } from 'pathe';
import { suggest } from '../../core/words.ts';
import { markerOf, withoutSuffix } from '../../formats/gltf/markers.ts';
import { findNodes, isolated, type Model, type ModelNode, nodeNamesIn } from '../../formats/gltf/model.ts';
import { refuse } from '../../formats/refuse.ts';
import type { MeshArt } from '../../model/mesh-art.ts';
import { placeOf } from '../../model/origin.ts';
import type { ShapeKeys } from '../../schema/piece.ts';
import { matches } from '../wildcard.ts';

/** One piece of a file. */
export interface Part {
  id: string;
  art: MeshArt;
  root: ModelNode;
}

/** Blender numbers the copies of an object, and a name picks them all. */
export const namesNode = (pattern: string, name: string) =>
  matches(pattern, name) || matches(pattern, withoutSuffix(name));

function refuseUnmatched(model: Model, keys: ShapeKeys, key: string, pattern: string, names: string[]): never {
  const message = `nothing in \`${model.file}\` is named \`${pattern}\``;
  const help = suggest(pattern, names.filter(Boolean), 'give its objects names');
  refuse('no-match', message, placeOf(keys, key), help);
}

const isPiece = (node: ModelNode) => markerOf(node)?.kind === 'piece';

function idOf(node: ModelNode): string {
  const marker = isPiece(node) ? markerOf(node) : undefined;
  return String(marker?.properties.id ?? marker?.words[0] ?? node.name);
}

/** The scenes and nodes that the recipe picks; else the nodes marked as pieces; else the whole file. */
export function partsOf(model: Model, keys: ShapeKeys): Part[] {
  const { file } = model;
  const picked = (patterns: string[], { name }: ModelNode) => patterns.some((pattern) => matches(pattern, name));
  const scenes = keys.scenes ? model.scenes.filter((scene) => picked(keys.scenes!, scene)) : [model.scenes[0]];
  const known = { scenes: model.scenes.map(({ name }) => name), nodes: keys.nodes ? scenes.flatMap(nodeNamesIn) : [] };
  for (const key of ['scenes', 'nodes'] as const) {
    const unmatched = keys[key]?.find((pattern) => !known[key].some((name) => name && matches(pattern, name)));
    if (unmatched !== undefined) refuseUnmatched(model, keys, key, unmatched, known[key]);
  }

  return scenes.flatMap((root): Part[] => {
    const scene = keys.scenes && root.name;
    const ways = findNodes(root, keys.nodes ? (node) => node.name !== '' && picked(keys.nodes!, node) : isPiece);
    if (!ways.length && !keys.nodes)
      return [{ id: scene || basename(file).replace(/(\.gl(tf|b))+$/i, ''), art: { file, scene }, root }];
    return ways.map((way) => ({
      id: idOf(way.at(-1)!),
      art: { file, scene, node: way.at(-1)!.name },
      root: isolated(way),
    }));
  });
}
