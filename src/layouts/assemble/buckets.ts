import type { Extent } from '../../space/footprint.ts';
import type { Node } from './node.ts';

/** Up to this many pieces, looking at them all is quicker than hashing. */
const FEW = 32;

/** A spatial hash of placed pieces. They leave it in the opposite order to that in which they came. */
export class Buckets {
  /** What `gather` found. */
  readonly found: Node[] = [];
  private readonly perUnit: number;
  private readonly heads: Int32Array;
  // One place for each piece in each bucket; place 0 ends a list.
  private readonly nodes: (Node | undefined)[] = [undefined];
  private readonly below: number[] = [0];
  private readonly slots: number[] = [0];
  private top = 0;
  /** A small level keeps its pieces in `nodes` alone, one place each. */
  private readonly isList: boolean;

  constructor(side: number, expected: number) {
    this.perUnit = 1 / side;
    this.isList = expected <= FEW;
    this.heads = new Int32Array(this.isList ? 0 : 1 << Math.min(22, 34 - Math.clz32(expected + 8)));
  }

  private bucket(value: number): number {
    // The offset keeps the edges of buckets off the round numbers at which pieces end.
    return Math.floor(value * this.perUnit + 0.3183) | 0;
  }

  private slot(x: number, y: number, z: number): number {
    return (x + Math.imul(y, 40_503) + Math.imul(z, 1_299_709)) & (this.heads.length - 1);
  }

  add(node: Node): void {
    if (this.isList) return void (this.nodes[++this.top] = node);
    const { extent } = node;
    const right = this.bucket(extent.right);
    const bottom = this.bucket(extent.bottom);
    for (let z = this.bucket(extent.floor), roof = this.bucket(extent.roof); z <= roof; z++) {
      for (let y = this.bucket(extent.top); y <= bottom; y++) {
        for (let x = this.bucket(extent.left); x <= right; x++) {
          const slot = this.slot(x, y, z);
          const place = ++this.top;
          this.nodes[place] = node;
          this.below[place] = this.heads[slot];
          this.slots[place] = slot;
          this.heads[slot] = place;
        }
      }
    }
  }

  remove(node: Node): void {
    if (this.isList) return void this.top--;
    for (; this.nodes[this.top] === node; this.top--) this.heads[this.slots[this.top]] = this.below[this.top];
  }

  private scan(extent: Extent, margin: number): number {
    let count = 0;
    for (let place = this.top; place; place--) {
      const node = this.nodes[place]!;
      if (extent.meets(node.extent, margin)) this.found[count++] = node;
    }
    return count;
  }

  /** Puts in `found` the pieces that come within `margin` of a box, and returns how many there are. */
  gather(extent: Extent, margin: number): number {
    if (this.isList) return this.scan(extent, margin);
    const { found, nodes, below } = this;
    const right = this.bucket(extent.right + margin);
    const bottom = this.bucket(extent.bottom + margin);
    let count = 0;
    for (let z = this.bucket(extent.floor - margin), roof = this.bucket(extent.roof + margin); z <= roof; z++) {
      for (let y = this.bucket(extent.top - margin); y <= bottom; y++) {
        for (let x = this.bucket(extent.left - margin); x <= right; x++) {
          for (let place = this.heads[this.slot(x, y, z)]; place; place = below[place]) {
            const node = nodes[place]!;
            if (!extent.meets(node.extent, margin)) continue;
            let seen = 0;
            while (seen < count && found[seen] !== node) seen++;
            if (seen === count) found[count++] = node;
          }
        }
      }
    }
    return count;
  }
}
