// UNBUILT
import type { Writer } from '../writer.ts';
export const writeTmx: Writer = async () => {
  throw new Error('UNBUILT');
};
export const writeTmj: Writer = async () => {
  throw new Error('UNBUILT');
};
