import { composeCollision } from '../compose/collision.ts';
import { composeNav } from '../compose/nav/index.ts';
import { composeShapes } from '../compose/shapes/index.ts';
import { composeSplat } from '../compose/splat.ts';
import { composeTiles } from '../compose/tiles/index.ts';
import { toBase64 } from '../core/base64.ts';
import { refuseInput } from '../core/diagnostics.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import type { Message } from './message.ts';

export const COMPOSERS: Record<string, (bundle: Bundle, level: Level, message: Message) => object> = {
  tiles: (bundle, level) => composeTiles(bundle, level),
  collision: composeCollision,
  shapes: (bundle, level) => composeShapes(bundle, level),
  nav: composeNav,
  splat: (bundle, level) => composeSplat(bundle, level),
  heights: (_, { terrain }) =>
    terrain ?? refuseInput('bad-request', 'the level has no terrain', 'only the layout `terrain` has heights'),
};

const TYPES = { Uint8Array: 'u8', Uint16Array: 'u16', Uint32Array: 'u32' } as Record<string, string>;

/** Writes each grid as `{ type, base64 }`; or, if raw, as `{ type, offset, size }` within one block of bytes. */
export class GridPacker {
  private readonly grids: [bytes: Uint8Array, offset: number][] = [];
  private size = 0;
  private readonly isRaw: boolean;

  constructor(isRaw = false) {
    this.isRaw = isRaw;
  }

  stringify(value: object): string {
    return JSON.stringify(value, (_, each) => (ArrayBuffer.isView(each) ? this.pack(each as Uint8Array) : each));
  }

  bytes(): Uint8Array | undefined {
    if (!this.isRaw) return undefined;
    const block = new Uint8Array(this.size);
    for (const [bytes, offset] of this.grids) block.set(bytes, offset);
    return block;
  }

  private pack(grid: Uint8Array): object {
    const type = TYPES[grid[Symbol.toStringTag]];
    if (!type) return Array.from(grid);
    const bytes = new Uint8Array(grid.buffer, grid.byteOffset, grid.byteLength);
    if (!this.isRaw) return { type, base64: toBase64(bytes) };
    // So that C may read the widest type in place.
    const offset = Math.ceil(this.size / 4) * 4;
    this.grids.push([bytes, offset]);
    this.size = offset + bytes.length;
    return { type, offset, size: bytes.length };
  }
}
