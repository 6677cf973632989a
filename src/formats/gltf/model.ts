import type { Document, GLTF, Mesh } from '@gltf-transform/core';
import { grouped, suggest } from '../../core/words.ts';
import { isMapping } from '../../model/data.ts';
import type { MeshArt } from '../../model/mesh-art.ts';
import { refuse } from '../refuse.ts';
import { columnOf, IDENTITY, type Matrix, matrixOfTransform, multiply, scaled, type Transform } from './space.ts';

export const MODEL_LIMITS = { depth: 256, nodes: 1_000_000, vertices: 500_000_000 } as const;

/** A light of KHR_lights_punctual. */
export interface Punctual {
  type: 'point' | 'spot' | 'directional';
  color?: number[];
  intensity?: number;
  range?: number;
  spot?: { innerConeAngle?: number; outerConeAngle?: number };
  extras?: Record<string, unknown>;
}

export interface ModelNode {
  name: string;
  transform: Transform;
  extras?: Record<string, unknown>;
  mesh?: Mesh;
  light?: Punctual;
  children: ModelNode[];
}

/** A glTF file as trees of nodes. GPU instances are child nodes like any other. */
export interface Model {
  file: string;
  document: Document;
  /** Each scene as a node that holds its roots. The default one is first. */
  scenes: ModelNode[];
}

export const group = (children: ModelNode[], transform: Transform = {}, name = ''): ModelNode => ({
  name,
  transform,
  children,
});

const mappingOf = (value: unknown) => (isMapping(value) ? value : undefined);

function entry<Item>(items: Item[] | undefined, index: number, kind: string): Item {
  if (!Number.isInteger(index) || !items?.[index]) throw new Error(`there is no ${kind} ${index}`);
  return items[index];
}

const LENGTHS = { translation: 3, rotation: 4, scale: 3, matrix: 16 };

function checkedTransform(node: GLTF.INode): Transform {
  const transform: Transform = {};
  for (const key of node.matrix ? (['matrix'] as const) : (['translation', 'rotation', 'scale'] as const)) {
    const numbers = node[key];
    if (!numbers) continue;
    if (numbers.length !== LENGTHS[key] || !numbers.every(Number.isFinite))
      throw new Error(`the ${key} of the node \`${node.name ?? ''}\` is not ${LENGTHS[key]} numbers`);
    transform[key] = numbers;
  }
  return transform;
}

function checkedLight(light: Punctual): Punctual {
  const { type, color = [1, 1, 1], intensity = 1, range = 1, spot } = light;
  const numbers = [color[0], color[1], color[2], intensity, range, spot?.outerConeAngle ?? 1];
  if (['point', 'spot', 'directional'].includes(type) && numbers.every((value) => Number.isFinite(value) && value >= 0))
    return light;
  throw new Error('a light has no known type, or a value that is no number from 0 up');
}

export function modelOf(file: string, json: GLTF.IGLTF, document: Document): Model {
  const [meshes, accessors] = [document.getRoot().listMeshes(), document.getRoot().listAccessors()];
  const lights = (json.extensions?.KHR_lights_punctual as { lights: Punctual[] } | undefined)?.lights;
  let nodesLeft: number = MODEL_LIMITS.nodes;

  function tooLarge(problem: string): never {
    refuse('too-large', `\`${file}\` ${problem}`, { file }, 'join or flatten its objects');
  }

  function spend(count: number): void {
    if ((nodesLeft -= count) < 0) tooLarge(`has more than ${grouped(MODEL_LIMITS.nodes)} nodes and instances`);
  }

  function instancesOf(attributes: Record<string, number>, mesh: Mesh): ModelNode[] {
    const columns = (['translation', 'rotation', 'scale'] as const)
      .filter((key) => key.toUpperCase() in attributes)
      .map((key) => [key, entry(accessors, attributes[key.toUpperCase()], 'accessor')] as const);
    const length = columns[0]?.[1].getCount() ?? 1;
    spend(length);
    return Array.from({ length }, (_, i) => {
      const transform = Object.fromEntries(columns.map(([key, accessor]) => [key, accessor.getElement(i, [])]));
      return { ...group([], checkedTransform(transform)), mesh };
    });
  }

  function build(index: number, seen: Set<number>, depth: number): ModelNode {
    const node = entry(json.nodes, index, 'node');
    if (seen.has(index)) throw new Error(`node ${index} lies within itself, or has two parents`);
    if (depth > MODEL_LIMITS.depth) tooLarge(`nests nodes more than ${MODEL_LIMITS.depth} deep`);
    seen.add(index);
    spend(1);
    const mesh = node.mesh === undefined ? undefined : entry(meshes, node.mesh, 'mesh');
    const lit = node.extensions?.KHR_lights_punctual as { light: number } | undefined;
    const batch = node.extensions?.EXT_mesh_gpu_instancing as { attributes: Record<string, number> } | undefined;
    const children = (node.children ?? []).map((child) => build(child, seen, depth + 1));
    return {
      name: String(node.name ?? ''),
      transform: checkedTransform(node),
      extras: mappingOf(node.extras),
      mesh: batch ? undefined : mesh,
      light: lit ? checkedLight(entry(lights, lit.light, 'light')) : undefined,
      children: batch && mesh ? instancesOf(batch.attributes, mesh).concat(children) : children,
    };
  }

  const scenes = (json.scenes ?? []).map((scene): ModelNode => {
    const seen = new Set<number>();
    const roots = (scene.nodes ?? []).map((index) => build(index, seen, 1));
    return { ...group(roots, {}, String(scene.name ?? '')), extras: mappingOf(scene.extras) };
  });
  const first = scenes.length ? entry(scenes, json.scene ?? 0, 'scene') : group([]);
  return { file, document, scenes: [first, ...scenes.filter((scene) => scene !== first)] };
}

/** Visits a node and all below it, each with its matrix. A visitor that returns false goes no deeper. */
export function walkNodes(
  node: ModelNode,
  visit: (node: ModelNode, matrix: Matrix) => unknown,
  outer = IDENTITY,
): void {
  const matrix = multiply(outer, matrixOfTransform(node.transform));
  if (visit(node, matrix) !== false) for (const child of node.children) walkNodes(child, visit, matrix);
}

/** The outermost nodes below `root` that pass a test, each as the way down to it. */
export function findNodes(root: ModelNode, wanted: (node: ModelNode) => boolean): ModelNode[][] {
  return root.children.flatMap((child) =>
    wanted(child) ? [[child]] : findNodes(child, wanted).map((way) => [child, ...way]),
  );
}

/** A node as it is turned and scaled in its scene, but standing at the origin. */
export function isolated(way: ModelNode[]): ModelNode {
  const matrix = way.map((node) => matrixOfTransform(node.transform)).reduce(multiply);
  const nested = way.reduceRight((inner, outer) => group([inner], outer.transform));
  return group([nested], { translation: scaled(columnOf(matrix, 3), -1) });
}

function without(node: ModelNode, names: string[]): ModelNode {
  return {
    ...node,
    children: node.children.flatMap((child) => (names.includes(child.name) ? [] : without(child, names))),
  };
}

/** A part of a file, once it is trimmed and scaled as the recipe asks. */
export function adjusted(node: ModelNode, { hide, scale = 1 }: MeshArt): ModelNode {
  const shown = hide ? without(node, hide) : node;
  return scale === 1 ? shown : group([shown], { scale: [scale, scale, scale] });
}

function missing({ file }: Model, kind: string, name: string, known: string[]): never {
  const help = suggest(name, known.filter(Boolean), `name a ${kind} that it has`);
  refuse('no-match', `\`${file}\` has no ${kind} \`${name}\``, { file }, help);
}

export function nodeNamesIn(root: ModelNode): string[] {
  return root.children.flatMap((child) => [child.name, ...nodeNamesIn(child)]);
}

/** The part of a file that some art means, in metres. */
export function partOf(model: Model, art: MeshArt): ModelNode {
  const { scene, node } = art;
  const sceneNames = model.scenes.map(({ name }) => name);
  const index = scene === undefined ? 0 : sceneNames.indexOf(scene);
  const root = model.scenes[index] ?? missing(model, 'scene', scene!, sceneNames);
  if (node === undefined) return adjusted(root, art);
  const [way] = findNodes(root, ({ name }) => name === node);
  return adjusted(isolated(way ?? missing(model, 'node', node, nodeNamesIn(root))), art);
}
