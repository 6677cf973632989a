// UNBUILT
import type { Reader } from '../reader.ts';
export const readGltfPieces: Reader = async () => {
  throw new Error('UNBUILT');
};
