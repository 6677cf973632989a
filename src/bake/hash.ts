import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Bundle } from '../model/bundle.ts';

const isShape = (holder: object) => 'doors' in holder && 'sockets' in holder && 'objects' in holder;

function withoutArt(this: object, key: string, value: unknown): unknown {
  if (key === '$at' || (key === 'mesh' && 'blocks' in this)) return undefined;
  return (key === 'art' || key === 'mesh') && value !== undefined && isShape(this) ? true : value;
}

/** Covers all that generation reads. Whether a piece has art counts, but not what the art is. */
export function hashOfBundle({ options, presets, recipe }: Pick<Bundle, 'options' | 'presets' | 'recipe'>): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify([options, presets, recipe], withoutArt)))).slice(0, 16);
}
