import { type Document, GLB_BUFFER, type GLTF, type JSONDocument, type Primitive } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { isAbsolute } from 'pathe';
import { LevelError } from '../../core/diagnostics.ts';
import { listed } from '../../core/words.ts';
import { checkNesting } from '../json.ts';
import { checkIsFile, pathFrom } from '../paths.ts';
import { refuse } from '../refuse.ts';
import { verticesOf } from './bounds.ts';
import { decodersFor } from './decoders.ts';
import { SealedIO } from './io.ts';
import { type Model, modelOf } from './model.ts';
import { checkUnpackedSize, MESHOPT } from './unpacked.ts';

/** How to get the files that a glTF file names. */
export interface Neighbours {
  buffer(path: string): Promise<Uint8Array>;
  /** Without its bytes, a texture is left out. */
  image(path: string): Promise<Uint8Array | undefined>;
}

const KNOWN = new Set(ALL_EXTENSIONS.map((extension) => extension.EXTENSION_NAME));

function pathOf(file: string, uri: string): string {
  // A URI may be percent-encoded or raw, and a raw one may hold a % of its own.
  const path = uri.replace(/(%[0-9a-f]{2})+/gi, decodeURIComponent);
  checkIsFile(path, { file });
  if (!isAbsolute(path)) return pathFrom(file, path);
  const help = 'put that file beside this one and name it by a relative path, or export as .glb';
  refuse('not-a-file', `\`${file}\` names \`${uri}\`, which is an absolute path`, { file }, help);
}

/** Khronos ratified meshopt under another name, and one decoder reads both. */
function renameMeshopt(json: GLTF.IGLTF): void {
  const ratified = 'KHR_meshopt_compression';
  for (const key of ['extensionsUsed', 'extensionsRequired'] as const)
    json[key] = json[key]?.map((name) => (name === ratified ? MESHOPT : name));
  for (const { extensions } of [...(json.buffers ?? []), ...(json.bufferViews ?? [])])
    if (extensions?.[ratified]) extensions[MESHOPT] = extensions[ratified];
}

function checkDemands(file: string, json: GLTF.IGLTF): void {
  if (json.asset?.version !== '2.0') throw new Error('it does not say that it is version 2.0');
  const unknown = json.extensionsRequired?.filter((name) => !KNOWN.has(name)) ?? [];
  if (unknown.length) {
    const message = `\`${file}\` needs ${listed(unknown)}, which cannot be read`;
    refuse('gltf-extension', message, { file }, 'export it without that');
  }
}

async function fetchNeighbours(file: string, { json, resources }: JSONDocument, wanted: Set<string>, from: Neighbours) {
  const keep = (uri: string, bytes?: Uint8Array) => bytes && (resources[uri] = new Uint8Array(bytes));
  for (const buffer of json.buffers ?? []) {
    if ((buffer.extensions?.[MESHOPT] as { fallback?: boolean } | undefined)?.fallback) continue;
    if (buffer.uri && wanted.has(buffer.uri)) keep(buffer.uri, await from.buffer(pathOf(file, buffer.uri)));
    const held = resources[buffer.uri ?? GLB_BUFFER]?.length ?? 0;
    if (held < buffer.byteLength) throw new Error(`a buffer is cut short, at ${held} of ${buffer.byteLength} bytes`);
  }
  for (const { uri } of json.images ?? []) if (uri && wanted.has(uri)) keep(uri, await from.image(pathOf(file, uri)));
}

/** A level shows a character as it was modelled, with no skeleton. */
function unskin(primitive: Primitive): void {
  for (const semantic of primitive.listSemantics())
    if (/^(JOINTS|WEIGHTS)_/.test(semantic)) primitive.setAttribute(semantic, null);
}

/** Meshes and materials only. The nodes are read from the JSON, whose numbers the library would round differently. */
async function decode(io: SealedIO, { json, resources }: JSONDocument): Promise<Document> {
  const { scenes, scene, skins, animations, cameras, ...art } = json;
  io.registerDependencies(await decodersFor(json.extensionsUsed ?? []));
  const document = await io.readJSON({ json: { ...art, nodes: [] }, resources });
  for (const texture of document.getRoot().listTextures()) if (!texture.getImage()?.length) texture.dispose();
  for (const mesh of document.getRoot().listMeshes()) for (const primitive of mesh.listPrimitives()) unskin(primitive);
  // What is wrong with the vertices shows now, as a fault of this file.
  document.getRoot().listMeshes().forEach(verticesOf);
  return document;
}

/** Reads a .gltf or .glb file. Throws a `LevelError`. */
export async function readModel(file: string, bytes: Uint8Array, neighbours: Neighbours): Promise<Model> {
  try {
    const io = new SealedIO(bytes);
    const parsed = await io.readAsJSON('');
    checkNesting(parsed.json, file);
    renameMeshopt(parsed.json);
    checkDemands(file, parsed.json);
    await fetchNeighbours(file, parsed, io.wanted, neighbours);
    checkUnpackedSize(file, parsed);
    return modelOf(file, parsed.json, await decode(io, parsed));
  } catch (error) {
    if (error instanceof LevelError) throw error;
    const help = 'export it again as glTF 2.0; the Khronos glTF validator says more about what is wrong';
    refuse('bad-file', `\`${file}\` cannot be read as glTF: ${(error as Error).message}`, { file }, help);
  }
}
