import { type Pose, unplacePoint, type Vec } from '../../core/geometry.ts';
import { neighbourSteps, regionFrom } from '../../core/grid/regions.ts';
import { entryOf, own, scratchMemo } from '../../core/memo.ts';
import type { Needs } from '../../features/spawn/schema.ts';
import type { Actor, Level } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { joiningOf } from '../../model/region.ts';
import { blocks, normalOf, bars } from '../blockers.ts';
import { hostOf } from '../hosts.ts';
import { spaceOf } from '../space-of.ts';
import { cornerOf, doorIndexOf, variantOf } from '../variants.ts';
import { BLOCKED, CLOSED, type Floor, isOpen, STOOD_ON, FREE } from './floor.ts';
import { HAZARD } from './grid.ts';
import type { Furnished } from './in-parts.ts';
import { cellOf, type Interior, interiorOf } from './interior.ts';
import { Spacing } from './spacing.ts';
import { type SpotKey, type ActorSpot, spotAt } from './table.ts';
import type { TileFloor } from './tile-floor.ts';

/** A placed piece, as a place for actors. */
export interface Room {
  index: number;
  interior: Interior;
  /** Maps its interior into the level. */
  pose: Pose;
  /** For each of its links, by index, the index of the variant's door. */
  doors: Map<number, number>;
  /** In a module, whether a point of the level lies in the boxes of a part on its floor, or is shut off by them. */
  inFurniture?(at: Vec): boolean;
  /** If a level lies inside it, its interior without that. */
  bare?: Interior;
}

export interface Standing extends Pick<ActorSpot, 'at' | 'normal'> {
  blocking: boolean;
  width?: number;
}

/** What stands in a room so far. */
export interface Occupancy {
  taken: Set<SpotKey>;
  floor: Floor;
  /** The cell of the floor that a cell of the interior is. */
  onFloor(cell: number): number;
  /** All who were placed there, and the blockers that were drawn. Points are in the interior's space. */
  standing: Standing[];
}

/** Who stands where in one level. It notices actors that others add, and looks at a piece only when asked about it. */
export class Ground {
  readonly plan: Plan;
  readonly level: Level;
  readonly crowd = new Spacing();
  private readonly rooms = new Map<number, Room>();
  private readonly occupancies = new Map<number, Occupancy>();
  private readonly arrivals = new Map<number, Actor[]>();
  private noticed = 0;
  // For each piece, a list of its doors in use, threaded through `level.doors` and counted from 1.
  private readonly firstDoor: Int32Array;
  private readonly nextDoor: Int32Array;
  private readonly furnished?: (index: number, pose: Pose) => Furnished | undefined;
  private tileFloor?: TileFloor;

  constructor(plan: Plan, level: Level) {
    this.plan = plan;
    this.level = level;
    if (level.pieces.at(-1)?.role === 'part') this.furnished = spaceOf(plan, 'parts').furnished(plan, level);
    this.firstDoor = new Int32Array(level.pieces.length);
    this.nextDoor = new Int32Array(level.doors.length + 1);
    for (let door = level.doors.length; door > 0; door--) {
      const { piece, link } = level.doors[door - 1];
      if (link === undefined) continue;
      this.nextDoor[door] = this.firstDoor[piece];
      this.firstDoor[piece] = door;
    }
  }

  room(index: number): Room {
    return entryOf(this.rooms, index, () => {
      const { plan, level } = this;
      const placement = level.pieces[index];
      const { shape, inside } = pieceOf(plan, placement);
      const onGrid = shape.cells && placement.turn % 90 === 0;
      const bare = onGrid ? variantOf(shape, placement.turn, placement.mirror) : variantOf(shape, 0, false);
      const pose = onGrid ? { at: cornerOf(placement, bare), turn: 0, mirror: false } : placement;
      const furnished = this.furnished?.(index, pose);
      const [doors, used] = [new Map<number, number>(), [] as number[]];
      for (let next = this.firstDoor[index]; next; next = this.nextDoor[next]) {
        const door = doorIndexOf(bare, pose, level.doors[next - 1]);
        doors.set(level.doors[next - 1].link!, door);
        used.push(door);
      }
      // They mostly come in order, and even a short sort is slow.
      if (used.some((door, nth) => nth && door < used[nth - 1])) used.sort((a, b) => a - b);
      const interior = interiorOf(plan, furnished?.variant ?? bare, used);
      const room = { index, pose, doors, interior, inFurniture: furnished?.furniture(interior) };
      return inside === undefined ? room : { ...room, bare: interiorOf(plan, bare, used) };
    });
  }

  /** Takes in the actors that have been added to the level by others. */
  catchUp(): void {
    for (const { actors } = this.level; this.noticed < actors.length; this.noticed++) {
      const actor = actors[this.noticed];
      this.crowd.add(actor.at, own(this.plan.actors, actor.actor)?.needs?.apart);
      if (actor.in !== undefined) entryOf(this.arrivals, hostOf(this.level, actor.in), () => []).push(actor);
    }
  }

  occupancy(room: Room): Occupancy {
    const occupancy = entryOf(this.occupancies, room.index, () => this.emptyOccupancy(room));
    const arrivals = this.arrivals.size ? this.arrivals.get(room.index) : undefined;
    if (!arrivals) return occupancy;
    this.arrivals.delete(room.index);
    const { interior, pose } = room;
    for (const actor of arrivals) {
      const at = unplacePoint(pose, actor.at);
      const normal = interior.variant.cells && normalOf(this.plan.view, actor);
      const [spot, blocking] = [spotAt(interior, at, normal), blocks(this.plan, actor.actor)];
      mark(occupancy, spot, blocking);
      if (!blocking) continue;
      occupancy.standing.push({ at, normal, blocking });
      if (actor.source === 'drawn' && !bars(this.plan, actor.actor)) keepApproaches(occupancy, spot);
      // One that was drawn is on no floor, and must not be walled in by others all the same.
      const cell = cellOf(interior, at, normal);
      if (interior.cells[cell] === HAZARD) occupancy.floor.state[occupancy.onFloor(cell)] = BLOCKED;
    }
    if (occupancy.standing.some(({ blocking }) => blocking) && !this.tileFloor) closePockets(interior, occupancy.floor);
    return occupancy;
  }

  add(room: Room, spot: ActorSpot, actor: Actor, blocking: boolean, { apart, width }: Needs): void {
    const occupancy = this.occupancy(room);
    mark(occupancy, spot, blocking);
    occupancy.standing.push({ at: spot.at, normal: spot.normal, blocking, width });
    this.admit(actor, apart);
  }

  /** Adds an actor to the level. Alone, this is for one that takes no spot in a room. */
  admit(actor: Actor, apart?: number): void {
    this.crowd.add(actor.at, apart);
    this.noticed = this.level.actors.push(actor);
  }

  private emptyOccupancy(room: Room): Occupancy {
    const { plan, level } = this;
    const { width, reach, variant } = room.interior;
    const tiles = () => level.pieces.flatMap(({ role }, index) => (role === 'part' ? [] : this.room(index)));
    const shared =
      joiningOf(plan) === 'edges' &&
      variant.cells &&
      (this.tileFloor ??= spaceOf(plan, 'tiles').joinTiles(level, tiles()));
    return {
      taken: new Set(),
      floor: shared || { width, state: reach.slice() },
      onFloor: shared ? (cell) => shared.cellOf(room, cell) : itself,
      standing: [],
    };
  }
}

function mark({ taken, floor, onFloor }: Occupancy, { slots, cells }: ActorSpot, blocking: boolean): void {
  for (const slot of slots) taken.add(slot);
  for (const cell of cells.map(onFloor))
    if (isOpen(floor.state[cell])) floor.state[cell] = blocking ? BLOCKED : STOOD_ON;
}

/** No blocker stands beside a gate, so that opening it opens the way. */
function keepApproaches({ floor: { state, width }, onFloor }: Occupancy, { cells }: ActorSpot): void {
  for (const cell of cells.map(onFloor))
    for (const step of neighbourSteps(width)) if (state[cell + step] === FREE) state[cell + step] = STOOD_ON;
}

const itself = (cell: number) => cell;

/** Nothing is put behind a gate, since it is not known when the game opens it. */
function closePockets({ doorway, width }: Interior, { state }: Floor): void {
  const doors = [...doorway.keys()].filter((cell) => doorway[cell]);
  if (!doors.length) return;
  const reached = regionFrom(
    state.map((value) => Number(isOpen(value))),
    width,
    doors,
  );
  state.forEach((value, cell) => isOpen(value) && !reached[cell] && (state[cell] = CLOSED));
}

const groundsOf = scratchMemo((_: Level) => new Map<Plan, Ground>());

export function groundOf(plan: Plan, level: Level): Ground {
  const ground = entryOf(groundsOf(level), plan, () => new Ground(plan, level));
  ground.catchUp();
  return ground;
}
