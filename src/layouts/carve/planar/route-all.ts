// The first digging of every corridor. Each stays near its line in the sketch, so it passes every room on the side that
// the sketch does, and no corridor cuts another off for good.
import { type CellBox, boxRound, DUG, widened, shiftedBox } from '../corridor/boxes.ts';
import { allow, chargeNear, dig, openOver, simplePath } from '../corridor/dig.ts';
import { Corridor, type CarvedPlan, type Junction, type PlannedRoom } from './floor.ts';
import type { Work } from '../meter.ts';
import { sweptBy, pathLength } from '../corridor/path.ts';
import type { RoomSketch } from './place.ts';
import { lay, tryPath, tryStraight } from './route.ts';
import { BLOCKED } from '../search.ts';

/** The toll for a cell of another corridor, which must then be dug again. It rises each time, so that two take turns. */
const TOLL = 15;
/** A corridor that has been dug so often is in a knot that more room will undo sooner. */
const MOST_DIGS = 16;

const porchOf = ({ doorway, x, y }: Junction) => shiftedBox(doorway.porch, x, y);

/** Squares that cover a line, wide enough for a corridor to follow it in steps. */
function alongLine(line: number[], width: number): CellBox[] {
  const squares: CellBox[] = [];
  for (let at = 0; at < line.length - 2; at += 2) {
    const [dx, dy] = [line[at + 2] - line[at], line[at + 3] - line[at + 1]];
    const steps = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy)) / 2);
    for (let step = 0; step < steps; step++) {
      const x = line[at] + Math.round((dx * step) / steps);
      const y = line[at + 1] + Math.round((dy * step) / steps);
      squares.push({ kind: DUG, left: x - width - 1, top: y - width - 1, right: x + width + 1, bottom: y + width + 1 });
    }
  }
  return squares;
}

class Router {
  private readonly floor: CarvedPlan;
  private readonly sketch: RoomSketch;
  /** How far a corridor may stray from its line: less than the middle of any other room is from it. */
  private readonly stray: number;
  private readonly digs: number[];

  constructor(floor: CarvedPlan, sketch: RoomSketch) {
    this.floor = floor;
    this.sketch = sketch;
    this.stray = Math.ceil(sketch.leastRadius * 0.7);
    this.digs = floor.corridors.map(() => 0);
  }

  *run(): Work<Corridor | undefined> {
    const { floor, digs } = this;
    const { corridors } = floor;
    const spanOf = ({ from, to }: Corridor) => Math.abs(from.x - to.x) + Math.abs(from.y - to.y);
    for (const corridor of corridors) corridor.boxes = [];
    floor.index();
    for (const corridor of corridors) this.reserve(corridor);
    const queue = [...corridors].sort((a, b) => spanOf(a) - spanOf(b));
    for (const corridor of queue) {
      if (floor.meter.spend()) yield;
      if (++digs[corridor.index] > MOST_DIGS) return corridor;
      floor.remove(corridor);
      if (tryStraight(floor, corridor) || this.trySimple(corridor)) continue;
      this.survey(corridor);
      const path = dig(floor.window, corridor.from, corridor.to, Infinity);
      if (!path) return corridor;
      while (!tryPath(floor, corridor, path)) {
        const other = floor.obstacle(sweptBy(path, corridor.width), 0, 0, corridor);
        if (!(other instanceof Corridor) || !other.path.length) return corridor;
        floor.remove(other);
        this.reserve(other);
        queue.push(other);
      }
    }
  }

  /** A corridor that waits keeps the floor before its doors. */
  private reserve(corridor: Corridor): void {
    lay(this.floor, corridor, [], [porchOf(corridor.from), porchOf(corridor.to)]);
  }

  /** Most corridors are too short to pass a room on the wrong side, and need no search. */
  private trySimple(corridor: Corridor): boolean {
    const path = simplePath(corridor.from, corridor.to);
    return !!path && pathLength(path, 0) <= 6 * this.stray && tryPath(this.floor, corridor, path);
  }

  /** A room, and a lane round it for each of its corridors. */
  private around({ x, y, outline, joints }: PlannedRoom, { width, index }: Corridor): CellBox {
    const margin = (width + 1) * (Math.ceil(joints.length / 2) + this.digs[index]);
    const { size } = outline.variant;
    return { kind: DUG, left: x - margin, top: y - margin, right: x + size[0] + margin, bottom: y + size[1] + margin };
  }

  private survey(corridor: Corridor): void {
    const { floor, stray } = this;
    const { window, gaps, found } = floor;
    const { from, to, width } = corridor;
    const line = alongLine(this.sketch.lineOf(from), width);
    const free = [this.around(from.room, corridor), this.around(to.room, corridor), ...line];
    const near = line.filter((_, step) => step % 2 === 0).map((square) => widened(square, stray));
    const reach = boxRound([...free, ...near]);
    openOver(window, BLOCKED, reach, width);
    // Straying has a small toll, or corridors that run side by side would take each other's lanes.
    for (const box of near) allow(window, 1, box, width);
    for (const box of free) allow(window, 0, box, width);
    for (let i = floor.gather(reach, 0, 0) - 1; i >= 0; i--) {
      const other = found[i];
      const isDug = other instanceof Corridor && other.path.length > 0;
      for (const box of other.boxes)
        chargeNear(window, isDug ? TOLL * this.digs[other.index] : BLOCKED, width, gaps, box, other.x, other.y);
      if (isDug) for (const end of [other.from, other.to]) chargeNear(window, BLOCKED, width, gaps, porchOf(end), 0, 0);
    }
  }
}

/** Digs every corridor, shortest first, and takes up those that are in the way of another. Gives one that found no way. */
export const routeAll = (floor: CarvedPlan, sketch: RoomSketch) => new Router(floor, sketch).run();
