// From a graph to rooms that lie well apart, each turned so that its doors face its neighbours.
import { hypot } from '../../../core/maths.ts';
import type { Random } from '../../../core/random.ts';
import { estimate } from './cost.ts';
import { DoorChooser, suits } from './doors.ts';
import type { Corridor, CarvedPlan, Junction, PlannedRoom } from './floor.ts';
import type { Work } from '../meter.ts';
import type { LinkLines } from './order.ts';
import type { CarvedDoorway, PieceOutline } from '../corridor/outline.ts';
import { STEP_X, STEP_Y } from '../corridor/path.ts';
import { Triangulation } from '../sketch/mesh.ts';
import { Discs } from '../sketch/relax.ts';

/** Rounds of relaxing, for each room across the level: a push takes about that long to spread. */
const ROUNDS = 10;
/** Rounds after each choice of doors, in which links turn to line those up. That makes corridors a tenth shorter. */
const TURNING = 15;
/** Forces, in radii of a room. More tension crushes what a loop holds; more gravity tangles the branches. */
const TENSION = 0.1;
const GRAVITY = { sprawling: 0, plain: 0.06, compact: 0.2 };
/** The size of the first drawing. In a small one branches curl up, and in a large one they are pulled straight. */
const FIRST_SIZE = { sprawling: 12, plain: 3, compact: 3 };
/** A drawing that would have to grow by more than this is relaxed further, with no force but that of its crowding. */
const CROWDED = 1.25;
/** In widths of a corridor and its wall: enough for a corridor to step along a slanting line beside another. */
const BEND_RADIUS = 2.5;

/** Half the room's diagonal, and space round it for its corridors to set out and to pass each other. */
function radiusOf({ outline, joints }: PlannedRoom): number {
  let around = 0;
  for (const { doorway, corridor } of joints) {
    const lanes = ((doorway.width + 1) * (joints.length - 1)) / 4;
    around = Math.max(around, doorway.lead + corridor.rule.length[0] / 2 + lanes);
  }
  return hypot(outline.variant.size[0], outline.variant.size[1]) / 2 + around;
}

/** From the middle of a room to the floor before a door. */
const offsetOf = ({ doorway: { door, width }, room }: Junction, axis: number) =>
  door.at[axis] + door.facing[axis] * width - room.outline.variant.size[axis] / 2;

export class RoomSketch {
  private readonly floor: CarvedPlan;
  private readonly drawing: LinkLines;
  private readonly discs: Discs;
  private readonly chooser: DoorChooser;
  private scale = 1;

  constructor(floor: CarvedPlan, drawing: LinkLines, random: Random) {
    const { rooms, corridors, problem } = floor;
    const widest = corridors.reduce((most, { width }) => Math.max(most, width), 0);
    const radii = rooms.map(radiusOf);
    while (radii.length < drawing.vertices) radii.push(BEND_RADIUS * (widest + 1));
    this.floor = floor;
    this.drawing = drawing;
    this.discs = new Discs(
      new Triangulation(drawing, random),
      radii,
      widest / 2,
      FIRST_SIZE[problem.spread ?? 'plain'],
      random,
    );
    this.chooser = new DoorChooser(floor.meter);
  }

  /** Gives by how much the sketch must grow for the rooms to have their space. */
  *settle(): Work<number> {
    const rounds = Math.ceil(ROUNDS * Math.sqrt(this.drawing.vertices));
    yield* this.relax(rounds, 1);
    yield* this.turnRooms(false);
    for (let turn = 0; turn < 2; turn++) {
      yield* this.turnRooms(true);
      this.lineUpDoors();
      yield* this.relax(TURNING, 0.6);
    }
    for (let left = 10 * rounds; left && this.discs.crowding > CROWDED; left--) yield* this.relax(1, 0);
    return this.discs.crowding;
  }

  /** Puts each room at its disc, with all distances multiplied by `scale`. */
  *place(scale: number): Work {
    this.scale = scale;
    yield* this.turnRooms(true);
  }

  /** How many times as far apart a corridor's rooms are as they need be. */
  stretchOf({ from: { room: a }, to: { room: b } }: Corridor): number {
    const { x, y, radii } = this.discs;
    return hypot(x[a.index] - x[b.index], y[a.index] - y[b.index]) / (radii[a.index] + radii[b.index]);
  }

  get leastRadius(): number {
    return (
      this.scale * this.floor.rooms.reduce((least, { index }) => Math.min(least, this.discs.radii[index]), Infinity)
    );
  }

  /** Where a corridor runs: the x and y of the middle of one room, of any bends, and of the other room. */
  lineOf(joint: Junction): number[] {
    const { x, y } = this.discs;
    const { tails, next, darts } = this.drawing;
    const vertices = [joint.room.index];
    for (let dart = darts.get(joint)!; vertices.at(-1) !== joint.far.room.index; dart = next[dart])
      vertices.push(tails[dart ^ 1]);
    return vertices.flatMap((vertex) => [Math.round(x[vertex] * this.scale), Math.round(y[vertex] * this.scale)]);
  }

  private toward(joint: Junction): number {
    return this.drawing.tails[this.drawing.darts.get(joint)! ^ 1];
  }

  private *relax(rounds: number, force: number): Work {
    const { discs } = this;
    const { bounds, spread = bounds ? 'compact' : 'plain' } = this.floor.problem;
    const share = discs.meanRadius / discs.radius;
    const gravity = force * GRAVITY[spread] * share * Math.sqrt(share);
    const aspect = bounds ? bounds[0] / bounds[1] : 1;
    for (let round = 0; round < rounds; round++) {
      discs.relax(force * TENSION * discs.meanRadius, gravity / aspect, gravity * aspect);
      if (this.floor.meter.spend(2 * this.drawing.vertices)) yield;
    }
  }

  /** Has each link wish for the direction in which its two doors would meet. */
  private lineUpDoors(): void {
    for (const { from, to } of this.floor.corridors) {
      if (this.toward(from) !== to.room.index) continue;
      const edge = this.drawing.darts.get(from)! >> 1;
      const mean = (hypot(offsetOf(from, 0), offsetOf(from, 1)) + hypot(offsetOf(to, 0), offsetOf(to, 1))) / 2;
      this.discs.wishX[edge] = (offsetOf(from, 0) - offsetOf(to, 0)) / mean;
      this.discs.wishY[edge] = (offsetOf(from, 1) - offsetOf(to, 1)) / mean;
    }
  }

  private cornerOf({ index }: PlannedRoom, { variant }: PieceOutline, axis: number): number {
    return Math.round((axis ? this.discs.y : this.discs.x)[index] * this.scale - variant.size[axis] / 2) | 0;
  }

  /** How far a doorway is from where its link leaves the room's disc, and more if it faces away from there. */
  private aim(room: PlannedRoom, toward: number, outline: PieceOutline, { x, y, side, width }: CarvedDoorway): number {
    const dx = this.discs.x[toward] - this.discs.x[room.index];
    const dy = this.discs.y[toward] - this.discs.y[room.index];
    const reach = Math.max(outline.width, outline.height) / hypot(dx, dy);
    const toX = (outline.width - width) / 2 + dx * reach - x;
    const toY = (outline.height - width) / 2 + dy * reach - y;
    return Math.abs(toX) + Math.abs(toY) + 2 * Math.max(0, -toX * STEP_X[side] - toY * STEP_Y[side]);
  }

  /** Gives each room the turn and doors that best suit its lines, and, once those are chosen, its neighbours' doors. */
  private *turnRooms(seesDoors: boolean): Work {
    const { rooms, meter, problem } = this.floor;
    for (const room of rooms)
      room.stand(room.outline, this.cornerOf(room, room.outline, 0), this.cornerOf(room, room.outline, 1));
    for (const room of rooms) {
      const towards = room.joints.map((joint) => this.toward(joint));
      let limit = Infinity;
      for (const outline of room.rule.outlines.get(room.piece)!) {
        const [x, y] = [this.cornerOf(room, outline, 0), this.cornerOf(room, outline, 1)];
        const cost = this.chooser.choose(room, outline, limit, (joint, doorway, slot) => {
          if (!suits(joint, doorway)) return Infinity;
          const aim = this.aim(room, towards[slot], outline, doorway);
          return seesDoors ? aim / 2 + estimate(joint, outline, doorway, x, y, problem.shared) : aim;
        });
        if (cost === Infinity) continue;
        limit = cost;
        room.stand(outline, x, y);
        room.joints.forEach((joint, slot) => (joint.doorway = this.chooser.best[slot]));
      }
      if (meter.spend()) yield;
    }
  }
}
