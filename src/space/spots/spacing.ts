import { distance, TOLERANCE, type Vec } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';

const BUCKET = 8;
const bucketOf = (value: number) => Math.floor(value / BUCKET);
const keyOf = (column: number, row: number) => row * 1e7 + column;

/** Two points that share this by chance only cost a spot. */
const pointKey = ([x, y, z]: Vec) => Math.round(x * 64) + Math.round(y * 64) * 16_777_259 + Math.round(z * 64) * 7919;

interface Member {
  at: Vec;
  apart: number;
}

/** Keeps actors their least distance from one another. Two pieces can each have a spot at one point of their common edge. */
export class Spacing {
  private readonly members: Member[] = [];
  private readonly buckets = new Map<number, Member[]>();
  private readonly points = new Set<number>();
  private filed = 0;
  private widest = 0;

  add(at: Vec, apart = 0): void {
    this.members.push({ at, apart });
    this.points.add(pointKey(at));
    this.widest = Math.max(this.widest, apart);
  }

  hasRoom(at: Vec, apart = 0): boolean {
    const radius = Math.max(this.widest, apart);
    if (this.points.has(pointKey(at))) return false;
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
