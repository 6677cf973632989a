// UNBUILT
import type { Writer } from '../writer.ts';
export const writeNav: Writer = async () => {
  throw new Error('UNBUILT');
};
export const writeCollision: Writer = async () => {
  throw new Error('UNBUILT');
};
