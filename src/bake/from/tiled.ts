// UNBUILT
import type { Reader } from '../reader.ts';
export const readTiledPieces: Reader = async () => {
  throw new Error('UNBUILT');
};
