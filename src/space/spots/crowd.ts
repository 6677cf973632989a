import { distance, TOLERANCE, type Vec } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';

const BUCKET = 8;
const bucketOf = (value: number) => Math.floor(value / BUCKET);
const keyOf = (column: number, row: number) => row * 1e7 + column;

interface Member {
  at: Vec;
  apart: number;
}

/** Keeps actors their least distance from one another. It costs one list until some actor asks for a distance. */
export class Crowd {
  private readonly members: Member[] = [];
  private readonly buckets = new Map<number, Member[]>();
  private filed = 0;
  private widest = 0;

  add(at: Vec, apart = 0): void {
    this.members.push({ at, apart });
    this.widest = Math.max(this.widest, apart);
  }

  hasRoom(at: Vec, apart = 0): boolean {
    const radius = Math.max(this.widest, apart);
    if (!radius) return true;
    const isClear = (other: Member) => distance(at, other.at) >= Math.max(apart, other.apart) - TOLERANCE;
    const span = (2 * radius) / BUCKET + 2;
    if (span * span > this.members.length) return this.members.every(isClear);
    for (; this.filed < this.members.length; this.filed++) {
      const member = this.members[this.filed];
      entryOf(this.buckets, keyOf(bucketOf(member.at[0]), bucketOf(member.at[1])), () => []).push(member);
    }
    for (let row = bucketOf(at[1] - radius); row <= bucketOf(at[1] + radius); row++) {
      for (let column = bucketOf(at[0] - radius); column <= bucketOf(at[0] + radius); column++)
        if (this.buckets.get(keyOf(column, row))?.every(isClear) === false) return false;
    }
    return true;
  }
}
