// Slides everything along one axis to make the corridors as short as they can be. Nothing passes anything else.
import { type CellBox, DUG, OPEN, SOLID } from '../corridor/boxes.ts';
import type { Corridor, CarvedPlan } from './floor.ts';
import type { Work } from '../meter.ts';
import {
  extend,
  sweptBy,
  legsOf,
  pathLength,
  type CorridorPath,
  sideOfLeg,
  legLength,
  turnsBackAt,
} from '../corridor/path.ts';
import { Shifts } from './shifts.ts';
import { leaderOf } from '../../../core/leaders.ts';

/** What a cell of corridor is worth; one of a sidestep, whose end takes two bends with it; and one of the level's size. */
const CELL = 2;
const SIDESTEP = 3;
const SIZE = 6;

/** A box that slides with a node. `from` and `to` are along the axis, and `low` and `high` across it. */
interface Slider {
  node: number;
  kind: number;
  from: number;
  to: number;
  low: number;
  high: number;
  corridor: Corridor | undefined;
  leg: number;
}

const KINDS = [SOLID, DUG, OPEN];

class Squeeze {
  private readonly floor: CarvedPlan;
  private readonly axis: number;
  /** By room, and by corridor and point of its path: what it slides with. */
  private readonly roomNodes: number[];
  private readonly pathNodes: number[][] = [];
  private nodes: number;
  private readonly sliders: Slider[] = [];

  constructor(floor: CarvedPlan, axis: number) {
    this.floor = floor;
    this.axis = axis;
    this.roomNodes = this.tieRooms();
    this.nodes = floor.rooms.length;
    for (const { index, boxes, x, y } of floor.rooms)
      for (const box of boxes) this.slide(this.roomNodes[index], box, x, y, undefined, 0);
    for (const corridor of floor.corridors) this.pathNodes.push(this.nodesOf(corridor));
    this.sliders.sort((a, b) => a.from - b.from);
  }

  private runsAlong({ from }: Corridor, leg: number): boolean {
    return ((from.doorway.side + leg) & 1) === this.axis;
  }

  /** Rooms that a straight corridor joins across the axis slide as one, and so do those that share a wall at their doors. */
  private tieRooms(): number[] {
    const { rooms, corridors, problem } = this.floor;
    const leaders = rooms.map(({ index }) => index);
    for (const corridor of corridors) {
      const { path, boxes, from, to } = corridor;
      if (legsOf(path) <= 1 && (!this.runsAlong(corridor, 0) || (problem.shared && !boxes.length)))
        leaders[leaderOf(leaders, from.room.index)] = leaderOf(leaders, to.room.index);
    }
    return rooms.map(({ index }) => leaderOf(leaders, index));
  }

  private nodesOf(corridor: Corridor): number[] {
    const { path, boxes, from, to } = corridor;
    const legs = legsOf(path);
    const nodes = [this.roomNodes[from.room.index]];
    for (let leg = 0; leg < legs; leg++) {
      if (this.runsAlong(corridor, leg)) nodes.push(leg < legs - 2 ? this.nodes++ : this.roomNodes[to.room.index]);
      else {
        nodes.push(nodes[leg]);
        if (boxes.length) this.slide(nodes[leg], boxes[leg], 0, 0, corridor, leg);
      }
    }
    return nodes;
  }

  private slide(node: number, box: CellBox, x: number, y: number, corridor: Corridor | undefined, leg: number): void {
    const { kind, left, top, right, bottom } = box;
    this.sliders.push(
      this.axis
        ? { node, kind, from: top + y, to: bottom + y, low: left + x, high: right + x, corridor, leg }
        : { node, kind, from: left + x, to: right + x, low: top + y, high: bottom + y, corridor, leg },
    );
  }

  /** Sweeps along the axis, and keeps each box behind those that it can see. */
  private keepApart(shifts: Shifts): void {
    const { sliders, floor } = this;
    const margin = Math.max(1, floor.problem.shared);
    const first = sliders.reduce((least, { low }) => Math.min(least, low), Infinity) - margin;
    const last = sliders.reduce((most, { high }) => Math.max(most, high), -Infinity) + margin;
    const latest = KINDS.map(() => new Int32Array(last - first).fill(-1));
    sliders.forEach((front, number) => {
      for (const kind of KINDS) {
        const gap = floor.gaps[kind][front.kind];
        const end = front.high + floor.gaps[front.kind][kind] - first;
        for (let row = front.low - gap - first, seen = -1; row < end; row++) {
          if (latest[kind][row] === seen || (seen = latest[kind][row]) < 0) continue;
          const back = sliders[seen];
          const slack = front.from - back.to - gap;
          if (mayTouch(back, front)) shifts.limit(back.node, front.node, front.from - back.from);
          else shifts.limit(back.node, front.node, Math.max(0, slack));
        }
      }
      for (let row = front.low; row < front.high; row++) latest[front.kind][row - first] = number;
    });
  }

  /** Each leg along the axis pulls its ends together, by at most `share` of its length. */
  private pull(shifts: Shifts, corridor: Corridor, share: number, mayMeet: boolean): void {
    const { path, rule, from, to, width, weight } = corridor;
    const nodes = this.pathNodes[corridor.index];
    const legs = legsOf(path);
    let spare = Math.max(0, pathLength(path, width) - rule.length[0]);
    for (let leg = 0; leg < legs; leg++) {
      if (!this.runsAlong(corridor, leg)) continue;
      const isInner = leg > 0 && leg < legs - 1;
      const isSidestep = isInner && sideOfLeg(path, leg - 1) === sideOfLeg(path, leg + 1);
      let least = isSidestep ? 0 : width + 1;
      if (!isInner && legs > 1) least = (leg ? to : from).doorway.lead;
      else if (legs === 1 && mayMeet) least = width;
      let slack = Math.max(0, Math.min(spare, Math.ceil((legLength(path, leg) - least) * share)));
      spare -= slack;
      if (legs === 1 && mayMeet && !rule.length[0] && share === 1) slack += this.floor.problem.shared;
      const [back, front] = sideOfLeg(path, leg) < 2 ? [nodes[leg], nodes[leg + 1]] : [nodes[leg + 1], nodes[leg]];
      shifts.limit(back, front, slack, weight * (isSidestep ? SIDESTEP : CELL));
    }
  }

  /** Two walls close in on the level: hard until it is `size` across, if that is given. */
  private press(shifts: Shifts, size: number | undefined, weight: number): void {
    const [back, front] = [this.nodes, this.nodes + 1];
    const { left, top, right, bottom } = this.floor.hull();
    const [from, to] = this.axis ? [top, bottom] : [left, right];
    for (const slider of this.sliders) {
      const wall = Number(slider.kind === DUG);
      shifts.limit(slider.node, front, to - slider.to - (wall || this.floor.problem.shared));
      shifts.limit(back, slider.node, slider.from - from - wall);
    }
    shifts.limit(back, front, size === undefined ? to - from : Math.max(0, to - from - size), weight);
  }

  *run(share: number, size: number | undefined, pressure: number): Work {
    const { corridors, meter, problem } = this.floor;
    // Where walls are shared, two doors meet or stay a cell apart. Those that end in between are held back.
    const heldBack = new Set<Corridor>();
    for (;;) {
      const shifts = new Shifts(this.nodes + 2);
      this.keepApart(shifts);
      for (const corridor of corridors) this.pull(shifts, corridor, share, !heldBack.has(corridor));
      if (pressure) this.press(shifts, size, pressure);
      if (meter.spend(8 * this.sliders.length)) yield;
      yield* shifts.solve(meter);
      const before = heldBack.size;
      for (const corridor of problem.shared ? corridors : []) {
        const gap = this.gapAfter(corridor, shifts.moved);
        if (gap <= 0 && gap > -problem.shared) heldBack.add(corridor);
      }
      if (heldBack.size === before) return this.apply(shifts.moved);
    }
  }

  /** The cells between the doors of a straight corridor; Infinity for any other. */
  private gapAfter({ path, index, width }: Corridor, moved: Int32Array): number {
    if (legsOf(path) !== 1) return Infinity;
    const [from, to] = this.pathNodes[index];
    return legLength(path, 0) - width + (moved[to] - moved[from]) * (sideOfLeg(path, 0) < 2 ? 1 : -1);
  }

  private pathAfter(corridor: Corridor, moved: Int32Array): CorridorPath {
    const { path, index } = corridor;
    const after: CorridorPath = [];
    this.pathNodes[index].forEach((node, point) => {
      const shift = moved[node];
      extend(after, path[2 * point] + (this.axis ? 0 : shift), path[2 * point + 1] + (this.axis ? shift : 0));
    });
    return this.gapAfter(corridor, moved) < 0 ? after.slice(0, 2) : after;
  }

  private apply(moved: Int32Array): void {
    for (const room of this.floor.rooms) {
      if (this.axis) room.y += moved[this.roomNodes[room.index]];
      else room.x += moved[this.roomNodes[room.index]];
    }
    for (const corridor of this.floor.corridors)
      corridor.boxes = sweptBy((corridor.path = this.pathAfter(corridor, moved)), corridor.width);
  }
}

const mayTouch = ({ corridor, leg }: Slider, other: Slider) =>
  corridor &&
  corridor === other.corridor &&
  Math.max(leg, other.leg) < turnsBackAt(corridor.path, Math.min(leg, other.leg));

/**
 * Each leg shrinks by at most `share` of what it could. With `size`, making the level no larger than that comes before
 * short corridors. The floor's index is out of date afterwards.
 */
export function* squeeze(floor: CarvedPlan, axis: number, share: number, size?: number): Work {
  const pressure = size ? CELL * floor.corridors.length : floor.problem.spread === 'compact' ? SIZE : 0;
  yield* new Squeeze(floor, axis).run(share, size, pressure);
}
