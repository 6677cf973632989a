import { isAligned, opposite } from '../../assemble/leads.ts';
import type { Junction, PlannedRoom } from './floor.ts';
import type { Meter } from '../meter.ts';
import { tooClose, type CarvedDoorway, type PieceOutline } from '../corridor/outline.ts';

/** Doors tried for each door of the first link: once there is an answer, and while there is none. */
const ENOUGH_TRIES = 40;
const MOST_TRIES = 1000;

/** Whether a doorway faces as the link's `leads` asks of this end. */
export function leadsRight(joint: Junction, { door }: CarvedDoorway): boolean {
  const { leads } = joint.corridor.rule;
  return !leads || isAligned(door.facing, joint === joint.corridor.from ? leads : opposite(leads));
}

/** Whether a joint may use a doorway, given the one at its far end if that has been chosen. */
export function suits(joint: Junction, doorway: CarvedDoorway): boolean {
  const { rule } = joint.corridor;
  const far = joint.far.doorway;
  if (!leadsRight(joint, doorway)) return false;
  if (!far) return rule.suits(doorway);
  return far.width === doorway.width && (rule.isPlain ? far.type === doorway.type : rule.joins(doorway, far));
}

/** Gives a room's links the cheapest doors that keep them in their clockwise order, by branch and bound. */
export class DoorChooser {
  /** By joint: the last answer. */
  readonly best: CarvedDoorway[] = [];
  private readonly meter: Meter;
  private room!: PlannedRoom;
  private outline!: PieceOutline;
  private limit = 0;
  private tries = 0;
  private isFound = false;
  /** By joint: the places of the doorways that it may take, cheapest first, their costs, and how many there are. */
  private readonly places: number[][] = [];
  private readonly costs: number[][] = [];
  private readonly counts: number[] = [];
  /** By joint: the least that it and those after it cost, and the place that it has taken. */
  private readonly least: number[] = [];
  private readonly taken: number[] = [];

  constructor(meter: Meter) {
    this.meter = meter;
  }

  /** The cost of `best`, or Infinity if nothing costs less than `limit`. */
  choose(
    room: PlannedRoom,
    outline: PieceOutline,
    limit: number,
    costOf: (joint: Junction, doorway: CarvedDoorway, slot: number) => number,
  ): number {
    const { joints } = room;
    const { doorways } = outline;
    while (this.least.length <= joints.length) this.least.push(0);
    this.least[joints.length] = 0;
    for (let slot = joints.length - 1; slot >= 0; slot--) {
      const places = (this.places[slot] ??= []);
      const costs = (this.costs[slot] ??= []);
      let count = 0;
      for (let place = 0; place < doorways.length; place++) {
        const cost = costOf(joints[slot], doorways[place], slot);
        if (cost + this.least[slot + 1] >= limit) continue;
        let rank = count++;
        for (; rank && costs[rank - 1] > cost; rank--) {
          costs[rank] = costs[rank - 1];
          places[rank] = places[rank - 1];
        }
        costs[rank] = cost;
        places[rank] = place;
      }
      this.meter.steps += 1 + (doorways.length >> 1);
      if (!count) return Infinity;
      this.counts[slot] = count;
      this.least[slot] = costs[0] + this.least[slot + 1];
    }
    this.room = room;
    this.outline = outline;
    this.limit = limit;
    this.isFound = false;
    this.fill(0, 0);
    return this.isFound ? this.limit : Infinity;
  }

  private fill(slot: number, spent: number): void {
    if (slot === this.room.joints.length) return this.keep(spent);
    for (let rank = 0; rank < this.counts[slot]; rank++) {
      const cost = spent + this.costs[slot][rank];
      if (!slot) this.tries = 0;
      if (cost + this.least[slot + 1] >= this.limit || this.tries > (this.isFound ? ENOUGH_TRIES : MOST_TRIES)) return;
      this.taken[slot] = this.places[slot][rank];
      if (!this.fits(slot)) continue;
      this.tries++;
      this.meter.steps++;
      this.fill(slot + 1, cost);
    }
  }

  /** Whether a joint's doorway comes after those before it, is clear of them, and leaves enough for the rest. */
  private fits(slot: number): boolean {
    const { taken } = this;
    const { doorways } = this.outline;
    const count = doorways.length;
    let round = (taken[slot] - taken[0] + count) % count;
    if (slot && round <= (taken[slot - 1] - taken[0] + count) % count) return false;
    for (let other = 0; other < slot; other++)
      if (tooClose(doorways[taken[other]], doorways[taken[slot]])) return false;
    for (let rest = slot; rest < this.room.joints.length; rest++) round += doorways[(taken[0] + round) % count].skip;
    return round <= count;
  }

  private keep(cost: number): void {
    const { room, outline, taken } = this;
    const { joints, rule } = room;
    if (rule.allows) {
      const links = joints.map(({ corridor }) => corridor.index);
      const doors = joints.map((_, slot) => outline.doorways[taken[slot]].index);
      if (!rule.allows(outline, links, doors)) return;
    }
    for (let slot = 0; slot < joints.length; slot++) this.best[slot] = outline.doorways[taken[slot]];
    this.limit = cost;
    this.isFound = true;
  }
}
