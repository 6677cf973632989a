// UNBUILT
import type { Writer } from '../writer.ts';
export const writeLdtk: Writer = async () => {
  throw new Error('UNBUILT');
};
