// What every way of moving has in common. Lengths are in cells, and the axes are the level's own.
import type { CollisionShapes, Level, Player, Vec } from 'levelwright';
import type { Spot } from '../map/camera.ts';
import { entryOf, offsetFrom } from '../small.ts';

export type Segment = readonly Spot[];

/** What the player is pressing. `x` and `y` lie within the unit circle, or seen from the side, the unit square. */
export interface Intent {
  x: number;
  y: number;
  jumps: boolean;
  hurries: boolean;
  acts?: boolean;
  /** It lets the mission's time run fast. */
  waits?: boolean;
}

export interface Body {
  /** Its feet. */
  readonly at: Vec;
  readonly radius: number;
  readonly height: number;
  /** It has touched a hazard, or fallen too far. */
  readonly isHurt: boolean;
  /** Whether it may be put back here after being hurt. */
  readonly isSafe: boolean;
  /** One tick. `bars` are the doorways that are shut to it, and the sides of blockers. */
  step(intent: Intent, bars: Segment[]): void;
  place(at: Vec): void;
  /** Whether no floor or wall lies between it and a thing nearby. */
  sees(point: Spot): boolean;
  /** From now on it moves as this player does. */
  become?(player: Player): void;
  /** For one that knows the blockers by itself: whatever stood here has gone. */
  unblock?(at: Vec): void;
  dispose?(): void;
}

export const TICK = 1 / 120;

/** Cells a second. */
export const DASH_PACE = 22;

export type Rectangle = CollisionShapes['ladders'][number];

/** The cells that hurt a player, and those that block them besides the walls. */
export const barriersFor = ({ swims, survives, breaks }: Player, shapes: CollisionShapes) => ({
  hazards: [...shapes.hazards, ...(swims ? [] : shapes.water), ...(survives ? [] : shapes.harmful)],
  unbroken: breaks ? [] : shapes.breakables.map(cornersOf),
});

export const overlaps = (
  { x, y, width, height }: Rectangle,
  left: number,
  top: number,
  right: number,
  bottom: number,
) => right > x && left < x + width && bottom > y && top < y + height;

/** The recipe's player; or if it has none, one who fits through any doorway. */
export const playerOr = (player: Player | undefined, { unit, view }: Level): Player =>
  player ?? {
    height: view === 'side' ? 0.9 : 1.7 / unit,
    radius: 0.3,
    step: 0.5,
    slope: 45,
    jump: { up: 3, across: 5 },
    climbs: view === 'side',
    drops: true,
  };

export const ringSegments = (ring: Spot[]): Segment[] => ring.map((point, i) => [point, ring[(i + 1) % ring.length]]);

export const distance = (a: Vec, b: Vec) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

const sideOf = ([[x0, y0], [x1, y1]]: Segment, [x, y]: Spot) => Math.sign((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0));

/** Whether a line passes from one side of a wall to the other. It does not slip between two that meet. */
export const crosses = (wall: Segment, line: Segment) =>
  sideOf(wall, line[0]) * sideOf(wall, line[1]) < 0 && sideOf(line, wall[0]) !== sideOf(line, wall[1]);

/** Whether a point is seen from another. What was drawn in a solid cell is reached through the side of that cell. */
export function isInSight(from: Spot, point: Spot, walls: Segment[], { solids }: CollisionShapes): boolean {
  const [x, y] = point;
  const crossed = walls.filter((wall) => crosses(wall, [from, point])).length;
  return !crossed || (crossed === 1 && solids.some((each) => overlaps(each, x, y, x, y)));
}

const BUCKET = 4;

/** Finds the segments near a point, however many there are in all. */
export class Walls {
  private readonly buckets = new Map<number, Segment[]>();

  /** A segment is found from everywhere within `reach` of it. */
  constructor(segments: Segment[], reach: number) {
    for (const segment of segments) {
      const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
        const ends = segment.map((end) => end[axis]);
        return [Math.min(...ends) - reach, Math.max(...ends) + reach].map((end) => Math.floor(end / BUCKET));
      });
      for (let row = top; row <= bottom; row++) {
        for (let column = left; column <= right; column++) {
          const key = column * 0x400000 + row;
          entryOf(this.buckets, key, () => []).push(segment);
        }
      }
    }
  }

  /** Those that a line between two points may cross. */
  between([fromX, fromY]: Spot, [toX, toY]: Spot): Segment[] {
    // Each is found from a cell away at the least, so a look at every cell misses none.
    const looks = Math.ceil(Math.hypot(toX - fromX, toY - fromY)) + 1;
    const shares = Array.from({ length: looks }, (_, nth) => nth / looks);
    return [
      ...new Set(shares.flatMap((share) => this.near([fromX + (toX - fromX) * share, fromY + (toY - fromY) * share]))),
    ];
  }

  near([x, y]: Spot): Segment[] {
    return this.buckets.get(Math.floor(x / BUCKET) * 0x400000 + Math.floor(y / BUCKET)) ?? [];
  }
}

/** Moves a disc out of each segment that it overlaps. */
export function pushOut(at: Vec, radius: number, segments: Segment[]): void {
  for (const segment of segments) {
    const [x, y] = offsetFrom(segment, at);
    const away = Math.hypot(x, y);
    if (!away || away >= radius) continue;
    at[0] += (x / away) * (radius - away);
    at[1] += (y / away) * (radius - away);
  }
}

export const cornersOf = ({ x, y, width, height }: Rectangle) => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
];
