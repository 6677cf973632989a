// UNBUILT
import type { Reader } from '../reader.ts';
export const readWfcPieces: Reader = async () => {
  throw new Error('UNBUILT');
};
