// UNBUILT
import type { Reader } from '../reader.ts';
export const readSvgPieces: Reader = async () => {
  throw new Error('UNBUILT');
};
