// How large a file's data would be once unpacked, from what it says of itself.
import { Accessor, GLB_BUFFER, type GLTF, type JSONDocument } from '@gltf-transform/core';
import { sum } from '../../core/maths.ts';
import { grouped } from '../../core/words.ts';
import { LIMITS } from '../../model/limits.ts';
import { refuse } from '../refuse.ts';

export const MESHOPT = 'EXT_meshopt_compression';
export const DRACO = 'KHR_draco_mesh_compression';

const accessorBytes = ({ count, sparse, type, componentType }: GLTF.IAccessor) =>
  Math.max(count, sparse?.count ?? 0) * Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);

function meshoptBytes({ extensions }: GLTF.IBufferView): number {
  const packed = extensions?.[MESHOPT] as { count: number; byteStride: number } | undefined;
  return packed ? packed.count * packed.byteStride : 0;
}

/** Draco's decoder goes by the counts of faces and vertices in its own header, whatever the accessors say. */
function dracoBytes(stream: Uint8Array): number {
  let at = 11;
  const varint = () => {
    let value = 0;
    for (let scale = 1, byte = 128; byte > 127; scale *= 128) value += ((byte = stream[at++]) & 127) * scale;
    return value;
  };
  const skip = (length: number) => void (at += length);
  const times = (count: number, step: () => void) => {
    for (; count > 0 && at < stream.length; count--) step();
  };
  const skipMetadata = () => {
    times(varint(), () => (skip(stream[at++]), skip(varint())));
    times(varint(), () => (skip(stream[at++]), skipMetadata()));
  };
  const [isEdgebreaker, hasMetadata] = [stream[8] === 1, stream[10] > 127];
  if (hasMetadata) {
    times(varint(), () => (varint(), skipMetadata()));
    skipMetadata();
  }
  if (isEdgebreaker) skip(1);
  return 12 * (varint() + varint());
}

export function checkUnpackedSize(file: string, { json, resources }: JSONDocument): void {
  const { accessors = [], bufferViews = [], buffers = [], images = [], meshes = [] } = json;
  const streams = meshes
    .flatMap(({ primitives }) => primitives)
    .flatMap(({ extensions }) => (extensions?.[DRACO] as { bufferView: number } | undefined) ?? [])
    .map(({ bufferView }) => bufferViews[bufferView])
    .map(({ buffer, byteOffset }) => resources[buffers[buffer].uri ?? GLB_BUFFER].subarray(byteOffset));
  const sizes = [
    accessors.map(accessorBytes),
    bufferViews.map(meshoptBytes),
    streams.map(dracoBytes),
    // Each image is copied out of its buffer, and many may name one view.
    images.map(({ bufferView }) => bufferViews[bufferView ?? -1]?.byteLength ?? 0),
  ];
  if (!sizes.flat().every((bytes) => bytes >= 0)) throw new Error('an accessor has no count');
  const bytes = Math.max(...sizes.map(sum));
  if (bytes <= LIMITS.inflatedBytes) return;
  const message = `\`${file}\` unpacks to ${grouped(bytes)} bytes, and the limit is ${grouped(LIMITS.inflatedBytes)}`;
  refuse('too-large', message, { file }, 'split it into several files, or simplify its meshes');
}
