// Puts the rooms of a graph on the points of a lattice, with linked rooms side by side. The links hold from the start, and
// rooms that share a point are moved apart one at a time, so that what is solved stays as it is.
import type { Vec } from '../../../core/geometry.ts';
import { angleOf, cosDegrees, hypot, sinDegrees } from '../../../core/maths.ts';
import type { Random } from '../../../core/random.ts';

/** For each room, the rooms that it is linked to. */
export type LinkedRooms = number[][];

/** Each room's colour on a chessboard. None if a loop has an odd number of rooms, and so lies on no lattice. */
export function coloursOf(neighbours: LinkedRooms): number[] | undefined {
  const colours = [0];
  const queue = [0];
  for (const room of queue) {
    for (const other of neighbours[room]) {
      if (colours[other] === colours[room]) return undefined;
      if (colours[other] === undefined) queue.push(other);
      colours[other] = 1 - colours[room];
    }
  }
  return colours;
}

/** Whole numbers near `wanted` that differ by 1 across every link. */
function heightsNear(wanted: number[], neighbours: LinkedRooms, colours: number[]): number[] {
  const below = (values: number[]) => {
    const heights = values.map((value, room) => 2 * Math.round((value - colours[room]) / 2) + colours[room]);
    const queue = [...heights.keys()];
    for (const room of queue) {
      for (const other of neighbours[room]) {
        if (heights[other] <= heights[room] + 1) continue;
        heights[other] = heights[room] + 1;
        queue.push(other);
      }
    }
    return heights;
  };
  const negated = below(wanted.map((value) => -value));
  return below(below(wanted).map((height, room) => (height - negated[room]) / 2));
}

/** A link of the sketch becomes this long, since the lattice is shorter along its diagonals. */
const SHRINK = 0.9;

/** The turn, and the change of scale, that bring the links of a sketch nearest to the steps of the lattice. */
function fitOf(sketch: Float64Array, neighbours: LinkedRooms): [cos: number, sin: number] {
  let [x, y, length, links] = [0, 0, 0, 0];
  neighbours.forEach((others, room) => {
    for (const other of others) {
      const [dx, dy] = [0, 1].map((axis) => sketch[2 * other + axis] - sketch[2 * room + axis]);
      // Angles are taken four times, so that all four steps count as one.
      x += cosDegrees(4 * angleOf(dx, dy));
      y += sinDegrees(4 * angleOf(dx, dy));
      length += hypot(dx, dy);
      links++;
    }
  });
  const [turn, scale] = [-angleOf(x, y) / 4, (SHRINK * links) / length];
  return [scale * cosDegrees(turn), scale * sinDegrees(turn)];
}

/** x, y and z of each room. A step on the lattice changes both x + y and x - y by 1, so each is rounded on its own. */
function snap(sketch: Float64Array, neighbours: LinkedRooms, colours: number[]): Int32Array {
  const [cos, sin] = fitOf(sketch, neighbours);
  const [sums, differences] = [1, -1].map((sign) => {
    const wanted = colours.map((_, i) => sketch[2 * i] * (cos + sign * sin) + sketch[2 * i + 1] * (sign * cos - sin));
    return heightsNear(wanted, neighbours, colours);
  });
  return Int32Array.from(
    sums.flatMap((sum, room) => [(sum + differences[room]) / 2, (sum - differences[room]) / 2, 0]),
  );
}

/** What a clash gains in weight each time that it is looked at. In the end it outweighs the new ones that mending it makes. */
const URGE = 0.02;
/** After so many moves for each room, weights fade to this share, or old clashes would bar the way to a solution. */
const FADE_AFTER = 6;
const FADE = 0.7;
/** A move may make things worse by up to this much weight. */
const SLACK = 0.2;
/** A move starts up to so many rooms away from a clash. */
const NEAR = 16;
/** A move may always drag so many rooms along, and n times as many once in n moves. */
const DRAGGED = 2;

export class Lattice {
  /** x, y and z of each room. */
  private readonly points: Int32Array;
  private readonly neighbours: LinkedRooms;
  /** Among the rooms added so far. */
  private readonly links: LinkedRooms;
  private readonly sketched: Int32Array;
  private readonly axes: number;
  private readonly random: Random;
  /** By point, the first room there, and by room the next; -1 ends the list. Space wraps round, which only adds clashes. */
  private readonly heads: Int32Array;
  private readonly next: Int32Array;
  private readonly bits: number;
  /** Every clash has a room here. */
  private readonly suspects = new Set<number>();
  /** Of pairs of rooms, hashed by the sum of their keys. */
  private readonly weights: Float32Array;
  private readonly keys: Int32Array;
  /** The rooms of the present move, where they would go, and for each room the last move that it was in. */
  private readonly moving: Int32Array;
  private readonly targets: Int32Array;
  private readonly movedIn: Int32Array;
  private moves = 0;
  /** The present move takes the coordinate `from[axis]` of a point, times `signs[axis]`, plus `shift[axis]`. */
  private readonly from = [0, 1, 2];
  private readonly signs = [1, 1, 1];
  private readonly shift = [0, 0, 0];

  constructor(neighbours: LinkedRooms, axes: number, sketch: Float64Array, random: Random) {
    const count = neighbours.length;
    this.neighbours = neighbours;
    this.axes = axes;
    this.random = random;
    this.sketched = snap(sketch, neighbours, coloursOf(neighbours)!);
    this.points = new Int32Array(3 * count);
    this.links = new Array(count).fill(undefined);
    // A few times as wide as the rooms would be if they were packed.
    this.bits = Math.ceil((32 - Math.clz32(count)) / axes) + 2;
    this.heads = new Int32Array(1 << (this.bits * axes)).fill(-1);
    this.next = new Int32Array(count);
    this.weights = new Float32Array(64 << (32 - Math.clz32(count)));
    this.keys = Int32Array.from(neighbours, () => random.below(this.weights.length));
    this.moving = new Int32Array(count);
    this.targets = new Int32Array(3 * count);
    this.movedIn = new Int32Array(count);
  }

  /** Adds some rooms in the shape that they have in the sketch. At most one link may lead to them from those that are there. */
  add(rooms: number[]): void {
    const { neighbours, points, sketched, links } = this;
    const anchor = rooms.flatMap((room) => neighbours[room]).find((other) => links[other]) ?? rooms[0];
    const shift = [0, 1, 2].map((axis) => points[3 * anchor + axis] - sketched[3 * anchor + axis]);
    for (const room of rooms) {
      for (let axis = 0; axis < 3; axis++) points[3 * room + axis] = sketched[3 * room + axis] + shift[axis];
      links[room] = neighbours[room].filter((other) => links[other]);
      for (const other of links[room]) links[other].push(room);
      this.put(room);
    }
  }

  pointOf(room: number): Vec {
    return [...this.points.subarray(3 * room, 3 * room + 3)] as Vec;
  }

  get isTangled(): boolean {
    return this.suspects.size > 0;
  }

  /** Moves rooms until none clash, or it has looked at about `most`. Gives how many it looked at. */
  untangle(most: number): number {
    let work = 0;
    const { suspects, weights, next } = this;
    while (work < most && suspects.size) {
      for (const room of [...suspects]) {
        const first = this.heads[this.slotOf(this.points, room)];
        const other = first === room ? next[room] : first;
        if (other < 0) {
          suspects.delete(room);
          continue;
        }
        weights[this.pairOf(room, other)] += URGE;
        if (++this.moves % (FADE_AFTER * next.length) === 0)
          for (let i = 0; i < weights.length; i++) weights[i] *= FADE;
        work += this.tryMove(this.roomNear(this.random.chance(0.5) ? room : other));
      }
    }
    return work;
  }

  private slotOf(points: Int32Array, index: number, axis = 0, step = 0): number {
    const { bits } = this;
    let slot = 0;
    for (let each = 0; each < this.axes; each++)
      slot = (slot << bits) | ((points[3 * index + each] + (each === axis ? step : 0)) & ((1 << bits) - 1));
    return slot;
  }

  private pairOf(a: number, b: number): number {
    return (this.keys[a] + this.keys[b]) & (this.weights.length - 1);
  }

  private put(room: number): void {
    const slot = this.slotOf(this.points, room);
    this.next[room] = this.heads[slot];
    this.heads[slot] = room;
    if (this.next[room] >= 0) this.suspects.add(room);
  }

  private lift(room: number): void {
    const { heads, next } = this;
    const slot = this.slotOf(this.points, room);
    let before = heads[slot];
    if (before === room) return void (heads[slot] = next[room]);
    while (next[before] !== room) before = next[before];
    next[before] = next[room];
  }

  /** Walks from a room to rooms that lie beside it, or are linked to it. */
  private roomNear(room: number): number {
    const { random } = this;
    for (let left = random.below(random.below(NEAR) + 1); left > 0; left--) {
      const way = random.below(2 * this.axes);
      const beside = this.heads[this.slotOf(this.points, room, way >> 1, way & 1 ? 1 : -1)];
      room = beside < 0 ? random.pick(this.links[room]) : beside;
    }
    return room;
  }

  /** A step along a diagonal, or a mirror through a linked room: along an axis, or a diagonal. Each keeps the colours. */
  private drawMove(room: number): void {
    const { random, points, from, signs, shift, axes } = this;
    for (let axis = 0; axis < 3; axis++) {
      from[axis] = axis;
      signs[axis] = 1;
      shift[axis] = 0;
    }
    const a = random.below(axes);
    const b = (a + 1) % axes;
    const bits = random.below(4);
    if (random.chance(0.5)) {
      shift[a] = bits & 1 ? 1 : -1;
      shift[b] = bits & 2 ? 1 : -1;
      return;
    }
    if (bits & 2) {
      from[a] = b;
      from[b] = a;
      signs[a] = signs[b] = bits & 1 ? 1 : -1;
    } else signs[a] = -1;
    const pivot = 3 * random.pick(this.links[room]);
    for (let axis = 0; axis < axes; axis++)
      shift[axis] = points[pivot + axis] - signs[axis] * points[pivot + from[axis]];
  }

  /** The weight of the clashes that a room would have at a point, with rooms that stay where they are. */
  private weightAt(room: number, slot: number): number {
    let weight = 0;
    for (let other = this.heads[slot]; other >= 0; other = this.next[other])
      if (this.movedIn[other] !== this.moves) weight += 1 + this.weights[this.pairOf(room, other)];
    return weight;
  }

  /** Moves a room, and with it all whose links would break, unless that makes things worse. Gives the rooms looked at. */
  private tryMove(first: number): number {
    const { points, moving, targets, movedIn, moves, from, signs, shift, random } = this;
    this.drawMove(first);
    const most = DRAGGED / (1 - random.float());
    let count = 1;
    moving[0] = first;
    movedIn[first] = moves;
    for (let i = 0; i < count; i++) {
      if (count > most) return i;
      const room = moving[i];
      const x = (targets[3 * i] = signs[0] * points[3 * room + from[0]] + shift[0]);
      const y = (targets[3 * i + 1] = signs[1] * points[3 * room + from[1]] + shift[1]);
      const z = (targets[3 * i + 2] = signs[2] * points[3 * room + from[2]] + shift[2]);
      for (const other of this.links[room]) {
        if (movedIn[other] === moves) continue;
        const at = 3 * other;
        if (Math.abs(x - points[at]) + Math.abs(y - points[at + 1]) + Math.abs(z - points[at + 2]) === 1) continue;
        movedIn[other] = moves;
        moving[count++] = other;
      }
    }
    let gain = SLACK * random.float();
    for (let i = 0; i < count; i++) gain += this.weightAt(moving[i], this.slotOf(points, moving[i]));
    for (let i = 0; i < count && gain >= 0; i++) gain -= this.weightAt(moving[i], this.slotOf(targets, i));
    if (gain < 0) return count;
    for (let i = 0; i < count; i++) this.lift(moving[i]);
    for (let i = 0; i < count; i++) {
      for (let axis = 0; axis < 3; axis++) points[3 * moving[i] + axis] = targets[3 * i + axis];
      this.put(moving[i]);
    }
    return count;
  }
}
