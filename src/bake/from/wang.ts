// UNBUILT
import type { Reader } from '../reader.ts';
export const readWangPieces: Reader = async () => {
  throw new Error('UNBUILT');
};
