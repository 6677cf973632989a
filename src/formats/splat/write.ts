// UNBUILT
import type { Writer } from '../writer.ts';
export const writeSplat: Writer = async () => {
  throw new Error('UNBUILT');
};
