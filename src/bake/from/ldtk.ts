// UNBUILT
import type { Reader } from '../reader.ts';
export const readLdtkPieces: Reader = async () => {
  throw new Error('UNBUILT');
};
