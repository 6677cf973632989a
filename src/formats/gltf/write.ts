// UNBUILT
import type { Writer } from '../writer.ts';
export const writeGlb: Writer = async () => {
  throw new Error('UNBUILT');
};
