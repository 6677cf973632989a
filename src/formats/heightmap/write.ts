// UNBUILT
import type { Writer } from '../writer.ts';
export const writeR16: Writer = async () => {
  throw new Error('UNBUILT');
};
export const writeHeightPng: Writer = async () => {
  throw new Error('UNBUILT');
};
