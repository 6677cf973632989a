import type { Piece } from '../../../model/piece.ts';
import { type CellBox, collide, DUG, type Gaps, gapsFor, OPEN } from '../corridor/boxes.ts';
import type { CorridorEnd } from '../corridor/dig.ts';
import type { Meter } from '../meter.ts';
import type { CarvedDoorway, PieceOutline } from '../corridor/outline.ts';
import type { CorridorPath } from '../corridor/path.ts';
import type { LinkRule, PlanarProblem, RoomRule } from './problem.ts';
import { Window } from '../search.ts';
import { LIMITS } from '../../../model/limits.ts';

/** A room or a corridor. Its boxes are moved by (x, y). */
class Tenant {
  x = 0;
  y = 0;
  boxes: CellBox[] = [];
  /** The last look-up that found it. */
  seen = 0;
}

export class PlannedRoom extends Tenant {
  readonly index: number;
  readonly rule: RoomRule;
  piece!: Piece;
  outline!: PieceOutline;
  /** Clockwise. */
  joints: Junction[] = [];

  constructor(index: number, rule: RoomRule) {
    super();
    this.index = index;
    this.rule = rule;
  }

  stand(outline: PieceOutline, x: number, y: number): void {
    this.outline = outline;
    this.boxes = outline.boxes;
    this.x = x | 0;
    this.y = y | 0;
  }
}

/** Where a corridor meets a room. */
export class Junction implements CorridorEnd {
  readonly room: PlannedRoom;
  readonly corridor: Corridor;
  far!: Junction;
  doorway!: CarvedDoorway;

  constructor(room: PlannedRoom, corridor: Corridor) {
    this.room = room;
    this.corridor = corridor;
  }

  get x(): number {
    return this.room.x;
  }

  get y(): number {
    return this.room.y;
  }
}

export class Corridor extends Tenant {
  readonly index: number;
  readonly rule: LinkRule;
  /** Its rule's numbers, with none infinite, since whole numbers are quicker. */
  readonly least: number;
  readonly most: number;
  readonly bends: number;
  readonly headroom: number;
  readonly from: Junction;
  readonly to: Junction;
  /** Empty until it is dug. */
  path: CorridorPath = [];
  /** How much a cell of it counts. It rises while the corridor breaks its rule. */
  weight = 1;
  /** A path of its that lies too close to an open edge, and must go. */
  grazing: CorridorPath | undefined = undefined;

  constructor(index: number, rule: LinkRule, rooms: PlannedRoom[], headroom: number) {
    super();
    this.least = rule.length[0] | 0;
    this.most = Math.min(rule.length[1], LIMITS.coordinate) | 0;
    this.bends = Math.min(rule.bends, LIMITS.coordinate) | 0;
    this.headroom = headroom;
    this.index = index;
    this.rule = rule;
    this.from = new Junction(rooms[rule.from], this);
    this.to = new Junction(rooms[rule.to], this);
    this.from.far = this.to;
    this.to.far = this.from;
  }

  get width(): number {
    return this.from.doorway.width;
  }
}

/** The rooms and corridors of one try, and an index of where they lie. */
export class CarvedPlan {
  /** Pieces that a room takes only if it has no other. */
  readonly shunned = new Set<Piece>();
  readonly problem: PlanarProblem;
  readonly rooms: PlannedRoom[];
  readonly corridors: Corridor[];
  readonly gaps: Gaps;
  readonly meter: Meter;
  readonly window: Window;
  /** What `gather` found. */
  readonly found: (PlannedRoom | Corridor)[] = [];
  /** The most by which two boxes can be too close without touching. */
  private readonly margin: number;
  /** A hash of squares of the plane, which are 2 to the power of `shift` across. */
  private readonly buckets: (PlannedRoom | Corridor)[][];
  private readonly uses = new Map<Piece, number>();
  private shift = 4;
  private lookUps = 0;

  constructor(problem: PlanarProblem, meter: Meter) {
    this.problem = problem;
    this.meter = meter;
    this.window = new Window(meter);
    this.gaps = gapsFor(problem.shared);
    this.margin = Math.max(1, problem.shared);
    this.rooms = problem.rooms.map((rule, index) => new PlannedRoom(index, rule));
    this.corridors = problem.links.map((rule, index) => new Corridor(index, rule, this.rooms, problem.headroom));
    this.buckets = Array.from({ length: 4 << (32 - Math.clz32(this.rooms.length)) }, () => []);
  }

  give(room: PlannedRoom, piece: Piece): void {
    if (room.piece === piece) return;
    if (room.piece) this.uses.set(room.piece, this.usesOf(room.piece) - 1);
    this.uses.set((room.piece = piece), this.usesOf(piece) + 1);
  }

  usesOf(piece: Piece): number {
    return this.uses.get(piece) ?? 0;
  }

  private bucketAt(x: number, y: number) {
    return this.buckets[(x + Math.imul(y, 0x9e3779b1)) & (this.buckets.length - 1)];
  }

  private file(tenant: PlannedRoom | Corridor, isAdded: boolean): void {
    const { shift } = this;
    for (const { left, top, right, bottom } of tenant.boxes) {
      for (let y = (top + tenant.y) >> shift; y <= (bottom + tenant.y - 1) >> shift; y++) {
        for (let x = (left + tenant.x) >> shift; x <= (right + tenant.x - 1) >> shift; x++) {
          const bucket = this.bucketAt(x, y);
          const place = bucket.indexOf(tenant);
          if (isAdded && place < 0) bucket.push(tenant);
          if (isAdded || place < 0) continue;
          bucket[place] = bucket[bucket.length - 1];
          bucket.pop();
        }
      }
    }
  }

  add(tenant: PlannedRoom | Corridor): void {
    this.file(tenant, true);
  }

  remove(tenant: PlannedRoom | Corridor): void {
    this.file(tenant, false);
  }

  /** Indexes everything afresh, in squares a little larger than a room. */
  index(): void {
    let sides = 0;
    for (const { outline } of this.rooms) sides += outline.variant.size[0] + outline.variant.size[1];
    this.shift = Math.max(3, 32 - Math.clz32(sides / this.rooms.length / 2));
    for (const bucket of this.buckets) bucket.length = 0;
    for (const room of this.rooms) this.add(room);
    for (const corridor of this.corridors) this.add(corridor);
  }

  /** Puts in `found` all that may be near a box moved by (x, y), and gives how many. */
  gather({ left, top, right, bottom }: CellBox, x: number, y: number): number {
    const { shift, margin, found } = this;
    const lookUp = ++this.lookUps;
    let count = 0;
    for (let row = (top + y - margin) >> shift; row <= (bottom + y + margin - 1) >> shift; row++) {
      for (let column = (left + x - margin) >> shift; column <= (right + x + margin - 1) >> shift; column++) {
        const bucket = this.bucketAt(column, row);
        for (let i = 0; i < bucket.length; i++) {
          if (bucket[i].seen === lookUp) continue;
          bucket[i].seen = lookUp;
          found[count++] = bucket[i];
        }
      }
    }
    this.meter.steps++;
    return count;
  }

  /** Something that these boxes, moved by (x, y), are too close to. A corridor may touch a room's open edges as it leaves that room. */
  obstacle(boxes: CellBox[], x: number, y: number, own?: Corridor): PlannedRoom | Corridor | undefined {
    for (const box of boxes) {
      for (let i = this.gather(box, x, y) - 1; i >= 0; i--) {
        const other = this.found[i];
        const mayTouch =
          (other === own?.from.room && box === boxes[0]) || (other === own?.to.room && box === boxes[boxes.length - 1]);
        for (const theirs of other.boxes)
          if (collide(this.gaps, box, theirs, other.x - x, other.y - y) && !(mayTouch && theirs.kind === OPEN))
            return other;
      }
    }
  }

  /** The box round the level, with the walls of its corridors. */
  hull(): CellBox {
    const hull = { kind: DUG, left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    const cover = (left: number, top: number, right: number, bottom: number) => {
      hull.left = Math.min(hull.left, left);
      hull.top = Math.min(hull.top, top);
      hull.right = Math.max(hull.right, right);
      hull.bottom = Math.max(hull.bottom, bottom);
    };
    const { shared } = this.problem;
    for (const { x, y, boxes } of this.rooms)
      for (const { left, top, right, bottom } of boxes)
        cover(x + left, y + top, x + right + shared, y + bottom + shared);
    for (const { boxes } of this.corridors)
      for (const { left, top, right, bottom } of boxes) cover(left - 1, top - 1, right + 1, bottom + 1);
    return hull;
  }
}
