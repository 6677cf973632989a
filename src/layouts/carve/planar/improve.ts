// Takes up a room or two with their corridors, and puts them back wherever those cost less: turned, moved, or by other doors.
import type { Random } from '../../../core/random.ts';
import type { Piece } from '../../../model/piece.ts';
import type { CellBox } from '../corridor/boxes.ts';
import { costOf, estimate, leastCost } from './cost.ts';
import { DoorChooser, suits } from './doors.ts';
import type { Corridor, CarvedPlan, Junction, PlannedRoom } from './floor.ts';
import type { Work } from '../meter.ts';
import type { CarvedDoorway, PieceOutline } from '../corridor/outline.ts';
import { STEP_X, STEP_Y } from '../corridor/path.ts';
import { lay, reroute } from './route.ts';

/** About how many places before other rooms' doors are weighed for a room, and at how many of the best it is tried. */
const PLACES = 16;
const TRIED = 2;
/** How far a room backs away from a door to find space. */
const BACK_OFF = 3;
/** What a room costs for each cell that it reaches past the bounds, in cells of corridor. */
const TRESPASS = 8;
/** A corridor to a room that is still to be put back counts for this share of what it would to its old place. */
const LOOSE = 0.3;

interface Place {
  outline: PieceOutline;
  x: number;
  y: number;
  doorways: CarvedDoorway[];
  cost: number;
}

/** The best places so far for a room, while its neighbour `loose`, if any, is off the floor too. */
interface Shortlist {
  room: PlannedRoom;
  loose: PlannedRoom | undefined;
  places: Place[];
  limit: number;
}

function fenceOf(hull: CellBox, [width, height]: number[]): CellBox {
  const [left, top] = [(hull.left + hull.right - width) >> 1, (hull.top + hull.bottom - height) >> 1];
  return { ...hull, left, top, right: left + width, bottom: top + height };
}

export class Improver {
  private readonly floor: CarvedPlan;
  private readonly random: Random;
  private readonly chooser: DoorChooser;
  /** Where the level should lie, under `bounds`. */
  private fence: CellBox | undefined;

  constructor(floor: CarvedPlan, random: Random) {
    this.floor = floor;
    this.random = random;
    this.chooser = new DoorChooser(floor.meter);
  }

  /** Tries each room alone, then with a neighbour if `inPairs`, and then as the piece that `otherPiece` gives, until one gains. */
  *sweep(rooms: PlannedRoom[], inPairs: boolean, otherPiece?: (room: PlannedRoom) => Piece | undefined): Work {
    const { floor, random } = this;
    floor.index();
    this.fence = floor.problem.bounds && fenceOf(floor.hull(), floor.problem.bounds);
    for (const room of random.shuffle([...rooms])) {
      if (floor.meter.spend(1)) yield;
      if (this.move([room], room.piece)) continue;
      if (inPairs && this.move([room, random.pick(room.joints).far.room], room.piece)) continue;
      const other = otherPiece?.(room);
      if (other) this.move([room], other);
    }
  }

  private trespass({ width, height }: PieceOutline, x: number, y: number): number {
    if (!this.fence) return 0;
    const { left, top, right, bottom } = this.fence;
    return TRESPASS * (Math.max(0, left - x, x + width - right) + Math.max(0, top - y, y + height - bottom));
  }

  /** Whether it gained, or there is nothing to gain. The first room becomes `piece`. */
  private move(rooms: PlannedRoom[], piece: Piece): boolean {
    const { floor } = this;
    const corridors: Corridor[] = [];
    let cost = 0;
    for (const { outline, x, y, joints } of rooms) {
      cost += this.trespass(outline, x, y);
      for (const { corridor } of joints) if (!corridors.includes(corridor)) corridors.push(corridor);
    }
    for (const corridor of corridors) cost += costOf(corridor, corridor.path);
    if (!cost) return rooms.length > 1;
    const stood = rooms.map(({ outline, x, y }) => ({ outline, x, y }));
    const ran = corridors.map(({ from, to, path, boxes }) => ({ from: from.doorway, to: to.doorway, path, boxes }));
    for (const room of rooms) floor.remove(room);
    for (const corridor of corridors) floor.remove(corridor);
    // A move that costs the same is taken, since it may free the way for a neighbour. A change of piece must gain.
    const spare = this.putBack(rooms[0], piece, rooms[1], piece === rooms[0].piece ? cost + 1 : cost);
    if (spare > 0) {
      floor.give(rooms[0], piece);
      return spare > 1;
    }
    rooms.forEach((room, i) => {
      room.stand(stood[i].outline, stood[i].x, stood[i].y);
      floor.add(room);
    });
    corridors.forEach((corridor, i) => {
      corridor.from.doorway = ran[i].from;
      corridor.to.doorway = ran[i].to;
      lay(floor, corridor, ran[i].path, ran[i].boxes);
    });
    return false;
  }

  /** Puts back a room, and then `loose`, for less than `limit`. Gives how much less; with 0, they are still off the floor. */
  private putBack(room: PlannedRoom, piece: Piece, loose: PlannedRoom | undefined, limit: number): number {
    const { floor } = this;
    const { joints } = room;
    for (const { outline, x, y, doorways } of this.placesFor({ room, loose, limit, places: [] }, piece)) {
      room.stand(outline, x, y);
      floor.add(room);
      joints.forEach((joint, slot) => (joint.doorway = doorways[slot]));
      const due = loose ? joints.filter(({ far }) => far.room !== loose) : joints;
      const expected = due.map((joint) => estimate(joint, outline, joint.doorway, x, y, floor.problem.shared));
      let spare = expected.reduce((left, cost) => left - cost, limit - this.trespass(outline, x, y));
      let dug = 0;
      for (; dug < due.length && spare > 0; dug++) {
        const { corridor } = due[dug];
        const most = Math.floor((expected[dug] + spare) / corridor.weight) + corridor.least;
        const margin = Math.min(1 + (most >> 1), Math.max(outline.width, outline.height) + 2 * corridor.width);
        if (!reroute(floor, corridor, margin, most)) break;
        spare -= costOf(corridor, corridor.path) - expected[dug];
      }
      if (dug < due.length) spare = 0;
      if (spare > 0 && loose) spare = this.putBack(loose, loose.piece, undefined, spare);
      if (spare > 0) return spare;
      while (dug--) floor.remove(due[dug].corridor);
      floor.remove(room);
    }
    return 0;
  }

  /** Weighs the room about where it was, and squarely in front of each door that it must reach. */
  private placesFor(list: Shortlist, piece: Piece): Place[] {
    const { random } = this;
    const { room, loose } = list;
    const outlines = room.rule.outlines.get(piece)!;
    const { width, height } = room.outline;
    const share = PLACES / (outlines.length * room.joints.length * Math.max(1, outlines[0].doorways.length / 4));
    if (piece === room.piece && !loose) this.weigh(list, room.outline, room.x, room.y);
    for (const outline of outlines) {
      const x = room.x + ((width - outline.width) >> 1) + random.below(5) - 2;
      this.weigh(list, outline, x, room.y + ((height - outline.height) >> 1) + random.below(5) - 2);
      for (const joint of room.joints) {
        for (const doorway of joint.far.room === loose ? [] : outline.doorways) {
          const faces = doorway.side === (joint.far.doorway.side ^ 2);
          if (faces && (share >= 1 || random.chance(share)) && suits(joint, doorway))
            this.weighFacing(list, outline, joint, doorway);
        }
      }
    }
    return list.places;
  }

  private weighFacing(
    list: Shortlist,
    outline: PieceOutline,
    { far, corridor }: Junction,
    doorway: CarvedDoorway,
  ): void {
    const { side, width } = far.doorway;
    const x = far.x + far.doorway.x - doorway.x + width * STEP_X[side];
    const y = far.y + far.doorway.y - doorway.y + width * STEP_Y[side];
    const least = corridor.least;
    for (let gap = least; gap <= least + BACK_OFF; gap++) {
      const away = gap || -this.floor.problem.shared;
      if (this.weigh(list, outline, x + away * STEP_X[side], y + away * STEP_Y[side])) return;
    }
  }

  /** Lists the place if it is among the best so far. False if something is in the way. */
  private weigh(list: Shortlist, outline: PieceOutline, x: number, y: number): boolean {
    const { floor, chooser } = this;
    const { room, loose, places } = list;
    const trespass = this.trespass(outline, x, y);
    let least = trespass;
    for (const joint of room.joints) if (joint.far.room !== loose) least += leastCost(joint, outline, x, y);
    if (least >= list.limit) return true;
    if (floor.obstacle(outline.boxes, x, y)) return false;
    const cost = chooser.choose(room, outline, list.limit - trespass, (joint, doorway) => {
      if (!suits(joint, doorway)) return Infinity;
      const cost = estimate(joint, outline, doorway, x, y, floor.problem.shared);
      if (joint.far.room !== loose) return cost;
      return cost === Infinity || loose.joints.length === 1 ? 0 : LOOSE * cost;
    });
    if (cost === Infinity) return true;
    let rank = places.length;
    for (; rank && places[rank - 1].cost >= cost + trespass; rank--) places[rank] = places[rank - 1];
    places[rank] = { outline, x, y, cost: cost + trespass, doorways: chooser.best.slice(0, room.joints.length) };
    if (places.length > TRIED) list.limit = places.pop()!.cost;
    return true;
  }
}
