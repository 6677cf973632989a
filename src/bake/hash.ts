import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Bundle } from '../model/bundle.ts';

const isShape = (holder: object) => 'doors' in holder && 'sockets' in holder && 'objects' in holder;

function withoutArt(this: object, key: string, value: unknown): unknown {
  if (key === '$at' || (key === 'mesh' && 'blocks' in this) || (key === 'dress' && 'layout' in this)) return undefined;
  return (key === 'art' || key === 'mesh') && value !== undefined && isShape(this) ? true : value;
}

/** Covers all that generation reads. Whether a piece has art counts, but not what the art is. */
export function hashOfBundle(bundle: Pick<Bundle, 'options' | 'presets' | 'recipe' | 'nested'>): string {
  const read = [bundle.options, bundle.presets, bundle.recipe, ...(bundle.nested ?? []).map(({ hash }) => hash)];
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(read, withoutArt)))).slice(0, 16);
}
