import type { Extent } from '../../space/footprint.ts';
import type { Node } from './node.ts';

/** Up to this many pieces, looking at them all is quicker than hashing. */
const FEW = 48;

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
  /** By place, the six sides of its piece's extent. They are read several times as fast from here. */
  private readonly sides = [0.5, 0, 0, 0, 0, 0];

  constructor(side: number, expected: number) {
    // A small level has one endless bucket.
    this.perUnit = expected <= FEW ? 0 : 1 / side;
    this.heads = new Int32Array(expected <= FEW ? 1 : 1 << Math.min(22, 34 - Math.clz32(expected + 8)));
  }

  private bucket(value: number): number {
    // The offset keeps the edges of buckets off the round numbers at which pieces end.
    return Math.floor(value * this.perUnit + 0.3183) | 0;
  }

  private slot(x: number, y: number, z: number): number {
    return (x + Math.imul(y, 40_503) + Math.imul(z, 1_299_709)) & (this.heads.length - 1);
  }

  add(node: Node): void {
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
          const { sides } = this;
          sides[6 * place] = extent.left;
          sides[6 * place + 1] = extent.right;
          sides[6 * place + 2] = extent.top;
          sides[6 * place + 3] = extent.bottom;
          sides[6 * place + 4] = extent.floor;
          sides[6 * place + 5] = extent.roof;
        }
      }
    }
  }

  remove(node: Node): void {
    for (; this.nodes[this.top] === node; this.top--) this.heads[this.slots[this.top]] = this.below[this.top];
  }

  /** Puts in `found` the pieces that come within `margin` of a box, and returns how many there are. */
  gather(extent: Extent, margin: number): number {
    const { found, nodes, below, sides } = this;
    const left = extent.left - margin;
    const right = extent.right + margin;
    const top = extent.top - margin;
    const bottom = extent.bottom + margin;
    const floor = extent.floor - margin;
    const roof = extent.roof + margin;
    const lastX = this.bucket(right);
    const lastY = this.bucket(bottom);
    let count = 0;
    for (let z = this.bucket(floor), lastZ = this.bucket(roof); z <= lastZ; z++) {
      for (let y = this.bucket(top); y <= lastY; y++) {
        for (let x = this.bucket(left); x <= lastX; x++) {
          for (let place = this.heads[this.slot(x, y, z)]; place; place = below[place]) {
            const at = 6 * place;
            // Without branches, which would be hard to foresee.
            const isNear =
              +(left < sides[at + 1]) & +(sides[at] < right) & +(top < sides[at + 3]) & +(sides[at + 2] < bottom);
            if (!isNear || floor >= sides[at + 5] || sides[at + 4] >= roof) continue;
            const node = nodes[place]!;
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
