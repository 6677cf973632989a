import type { Gunzip, Unzlib } from 'fflate';

/** No slice inflates to more than about a thousand times this. */
const SLICE = 1 << 13;

/** Inflates the parts of one stream, and hands on each block. False as soon as there are more than `most` bytes. */
export function inflateUpTo(
  most: number,
  Inflater: typeof Gunzip | typeof Unzlib,
  parts: Uint8Array[],
  take?: (block: Uint8Array, offset: number) => void,
): boolean {
  let length = 0;
  const inflater = new Inflater((block) => {
    if ((length += block.length) <= most) take?.(block, length - block.length);
  });
  for (const part of parts) {
    for (let start = 0; start < part.length; start += SLICE) {
      inflater.push(part.subarray(start, start + SLICE), part === parts.at(-1) && start + SLICE >= part.length);
      if (length > most) return false;
    }
  }
  return true;
}
