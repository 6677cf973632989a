import { boundsAround, distance, TOLERANCE } from '../../core/geometry.ts';
import { angleOf, hypot, modulo, sum, tidy } from '../../core/maths.ts';
import { memo } from '../../core/memo.ts';
import type { Piece } from '../../model/piece.ts';
import type { Door } from '../../model/shape.ts';
import type { Crossings } from '../../play/crossings.ts';
import { type Block, Extent, type Footprint, ORIGIN } from '../../space/footprint.ts';
import type { Variant } from '../../space/variants.ts';

/** A door as the search sees it. */
export interface Port {
  index: number;
  door: Door;
  /** Where it meets its mate: with `overlap`, in the middle of the shared wall. */
  x: number;
  y: number;
  z: number;
  /** In degrees; 0 in a floor or ceiling. */
  heading: number;
  upright: boolean;
  /** Doors of one kind join the same doors. */
  kind: number;
  /** Unused, it must be walled or capped. */
  fixed: boolean;
  /** As the piece's only door in use, it would lead to nothing but the shared wall. */
  endsInWall: boolean;
  /** The part of a shared wall that it opens, once that has been asked for. */
  doorway: Block[] | undefined;
}

/** A variant as the search sees it. A piece that turns freely has one for each of its mirror images. */
export interface Template extends Footprint {
  id: number;
  piece: Piece;
  /** The piece's number in the kit. */
  kitIndex: number;
  variant: Variant;
  free: boolean;
  ports: Port[];
  fixed: Port[];
  crossings: Crossings;
  extent: Extent;
  area: number;
  /** At most, and on average, how far apart two of its doors are. */
  span: number;
  stride: number;
  /** At most how far a door lies outside its boxes. */
  overhang: number;
}

export const longerSideOf = ({ extent }: Template) => Math.max(extent.right - extent.left, extent.bottom - extent.top);

/** Headings this close, in degrees, are one. */
const SLANT = 0.05;

export const sameHeading = (a: number, b: number) => a === b || Math.abs(modulo(a - b + 180, 360) - 180) <= SLANT;

export function portOf(door: Door, index: number, overlap: number): Port {
  const along = (axis: number) => door.at[axis] - (door.facing[axis] * overlap) / 2;
  const upright = hypot(door.facing[0], door.facing[1]) > TOLERANCE;
  const heading = upright ? tidy(angleOf(door.facing[0], door.facing[1])) : 0;
  return {
    index,
    door,
    x: along(0),
    y: along(1),
    z: along(2),
    heading,
    upright,
    kind: 0,
    fixed: !door.optional,
    endsInWall: false,
    doorway: undefined,
  };
}

/** Whether two doors of one piece take some of the same stretch of wall, or leave less than `wall` between them. */
export function clash(a: Port, b: Port, wall = 0): boolean {
  if (a === b) return true;
  if (a.heading !== b.heading || Math.abs(a.z - b.z) > TOLERANCE || a.door.facing[2] !== b.door.facing[2]) return false;
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  const apart = (a.door.width + b.door.width) / 2 + wall - TOLERANCE;
  return dx * dx + dy * dy < apart * apart && Math.abs(dx * a.door.facing[0] + dy * a.door.facing[1]) <= TOLERANCE;
}

/** The fixed doors that overlap no other. One that does is out of the way once the other is used. */
export const loneDoorsOf = memo(
  ({ fixed, ports }: Template) => new Set(fixed.filter((a) => !ports.some((b) => a !== b && clash(a, b)))),
);

/** False if a piece cannot use so many doors at once. `together` says whether two doors that are apart can both be used. */
export function mayHold({ ports }: Template, count: number, together: (a: Port, b: Port) => boolean): boolean {
  const holdsWith = (first: Port) => {
    // Of a set of doors that all overlap, one can be used.
    const sets: Port[][] = [];
    for (const port of ports.filter((other) => other === first || together(first, other))) {
      const set = sets.find((members) => members.every((member) => clash(member, port)));
      if (set) set.push(port);
      else if (sets.push([port]) >= count) return true;
    }
    return false;
  };
  return !count || ports.some(holdsWith);
}

const past = (offset: number, half: number) => Math.max(0, Math.abs(offset) - half);

function beyond({ x, y, z, cos, sin, halfX, halfY, halfZ }: Block, port: Port): number {
  const dx = port.x - x;
  const dy = port.y - y;
  return hypot(past(dx * cos + dy * sin, halfX), past(dy * cos - dx * sin, halfY), past(port.z - z, halfZ));
}

export function measureTemplate({ blocks, core }: Footprint, ports: Port[]) {
  const points = ports.map(({ x, y, z }) => [x, y, z]);
  const { min, max } = boundsAround(points);
  const sample = points.filter((_, index) => index % Math.ceil(points.length / 8) === 0);
  const apart = sample.reduce((total, a) => sample.reduce((more, b) => more + distance(a, b), total), 0);
  return {
    blocks,
    core,
    extent: new Extent().wrap(blocks, ORIGIN),
    area: sum(core.map((block) => 4 * block.halfX * block.halfY)),
    span: ports.length > 1 ? distance(min, max) : 0,
    stride: sample.length > 1 ? apart / (sample.length * (sample.length - 1)) : 0,
    overhang: Math.max(
      0,
      ...ports.map((port) => blocks.reduce((least, block) => least && Math.min(least, beyond(block, port)), Infinity)),
    ),
  };
}

/** A loop takes the player `out` of one piece and `in` to another, so either of its doors may be a drop. */
export type LoopDoor = 'in' | 'out';

/**
 * Whether the player can use a door of a piece that they enter by `entry` and must be able to leave by `onward`.
 * The level's first piece has no entry, and its last no way onward.
 */
export function isSound(
  { crossings }: Template,
  entry: Port | undefined,
  onward: Port | undefined,
  port: Port,
  loop?: LoopDoor,
): boolean {
  if (crossings.free) return true;
  if (crossings.isBarred?.(port.index)) return false;
  if (entry && loop !== 'in' && (port !== entry || port === onward) && !crossings.reaches(entry.index, port.index))
    return false;
  return (
    !onward || crossings.safe(port.index, onward.index) || (loop === 'out' && crossings.safe(port.index, port.index))
  );
}

/** How the player takes a chain: as it was grown, against that, or out to a dead end and back. */
export type Flow = 'along' | 'against' | 'return';

export const entryBy = (flow: Flow, from?: Port, to?: Port) => (flow === 'against' ? to : from);
export const onwardBy = (flow: Flow, from?: Port, to?: Port) => (flow === 'along' ? to : from);

function isSoundAtBoth(template: Template, flow: Flow, from: Port | undefined, to: Port | undefined): boolean {
  const [entry, onward] = [entryBy(flow, from, to), onwardBy(flow, from, to)];
  return [from, to].every((port) => !port || isSound(template, entry, onward, port));
}

const passagesOf = memo((_: Crossings) => new Map<number, boolean>());

/** Whether a chain may grow into a piece by one door and out by another. */
export function passes(template: Template, flow: Flow, from: Port | undefined, to: Port | undefined): boolean {
  if (from && (to ? clash(from, to) : from.endsInWall)) return false;
  if (template.crossings.free) return true;
  const pair = (from ? from.index + 1 : 0) * (template.ports.length + 1) + (to ? to.index + 1 : 0);
  const key = 3 * pair + (flow === 'along' ? 0 : flow === 'against' ? 1 : 2);
  const known = passagesOf(template.crossings);
  return known.get(key) ?? known.set(key, isSoundAtBoth(template, flow, from, to)).get(key)!;
}
