import { clamp, sum } from '../../../core/maths.ts';
import type { Random } from '../../../core/random.ts';
import { breaksRule, costOf } from './cost.ts';
import { deal, redraw } from './deal.ts';
import type { Corridor, CarvedPlan, Junction, PlannedRoom } from './floor.ts';
import { Improver } from './improve.ts';
import type { Work } from '../meter.ts';
import { drawingOf, orderLinks } from './order.ts';
import { RoomSketch } from './place.ts';
import { routeAll } from './route-all.ts';
import { isClear, lay } from './route.ts';
import { squeeze } from './squeeze.ts';
import { wind } from '../corridor/wind.ts';
import { OPEN } from '../corridor/boxes.ts';

/** Why one try gave no level. */
export type Failure =
  | { cause: 'crossing' | 'limit' | 'crowding' | 'bounds' }
  | { cause: 'doors'; room: number }
  | { cause: 'way' | 'style' | 'player'; link: number };

/** A sketch that must grow by more than this has a knot, and a new one is cheaper than its long corridors. */
const KNOTTED = 4;
/** A graph is dense if its lines want this many bends each. More than the most only slow the sketch. */
const DENSE = 0.3;
const MOST_BENDS = 6;
/** When corridors find no way, the sketch grows by this much, so many times. */
const GROWTH = 1.4;
const GROWTHS = 3;
/** Rounds of sliding and of moving single rooms. Further ones gain less than a fiftieth each. */
const ROUNDS = 3;
/** Rounds that bring no rule nearer to being kept, after which a try is given up. */
const PATIENCE = 6;
/** A corridor that breaks its rule counts double each round, up to this. */
const MOST_WEIGHT = 64;

function* spreadOut(floor: CarvedPlan, outer: Junction, random: Random): Work<Failure | undefined> {
  const straight = new RoomSketch(
    floor,
    drawingOf(floor, outer, () => 0),
    random,
  );
  let [sketch, crowding] = [straight, yield* straight.settle()];
  // In a dense graph straight lines run long and close together. With bends they go round rooms, each in a lane.
  const bendsOf = (corridor: Corridor) => clamp(Math.floor(straight.stretchOf(corridor)) - 1, 0, MOST_BENDS);
  if (sum(floor.corridors.map(bendsOf)) > DENSE * floor.corridors.length || crowding > KNOTTED) {
    sketch = new RoomSketch(floor, drawingOf(floor, outer, bendsOf), random);
    crowding = yield* sketch.settle();
  }
  if (!(crowding < KNOTTED)) return { cause: 'crowding' };
  for (let scale = Math.max(1, crowding), growths = 0; ; scale *= GROWTH) {
    yield;
    yield* sketch.place(scale);
    yield;
    const corridor = yield* routeAll(floor, sketch);
    if (!corridor) return undefined;
    if (growths++ === GROWTHS) return { cause: 'way', link: corridor.index };
  }
}

/** After the first round, rooms whose corridors all cost less than this are as good as they will get. */
const LONG = 6;
const hasLongCorridor = ({ joints }: PlannedRoom) =>
  joints.some(({ corridor }) => costOf(corridor, corridor.path) >= LONG);

function sizeOf(floor: CarvedPlan): number[] {
  const { left, top, right, bottom } = floor.hull();
  return [right - left, bottom - top];
}

/** Both axes in turn. Bounds close in a little at a time, or the first axis would leave the second no room. */
function* slide(floor: CarvedPlan, first: number, share: number): Work {
  const { bounds } = floor.problem;
  for (const axis of [first & 1, (first & 1) ^ 1]) {
    const size = bounds && Math.max(bounds[axis], Math.floor(sizeOf(floor)[axis] * 0.8));
    yield* squeeze(floor, axis, share, size);
  }
}

/** Sliding can bring an open edge beside a straight corridor whose doors lie at the very corners of their rooms. */
function markGrazes(floor: CarvedPlan): void {
  if (!floor.rooms.some(({ boxes }) => boxes.some(({ kind }) => kind === OPEN))) return;
  floor.index();
  for (const corridor of floor.corridors) {
    floor.remove(corridor);
    if (!isClear(floor, corridor, corridor.path)) corridor.grazing = corridor.path;
    floor.add(corridor);
  }
}

/** Goes on until the corridors keep their rules and the level its bounds. For that, a room may change its piece. */
function* enforce(floor: CarvedPlan, improver: Improver, random: Random): Work<Failure | undefined> {
  const { bounds } = floor.problem;
  for (let round = 0, fewest = Infinity, stalls = 0; ; round++) {
    markGrazes(floor);
    const broken = floor.corridors.filter(breaksRule);
    const over = bounds ? sum(sizeOf(floor).map((side, axis) => Math.max(0, side - bounds[axis]))) : 0;
    if (!broken.length && !over) return undefined;
    stalls = broken.length + over < fewest ? 0 : stalls + 1;
    fewest = Math.min(fewest, broken.length + over);
    // A large level is too dear to give up as soon as a small one.
    if (stalls > PATIENCE * Math.sqrt(1 + floor.rooms.length / 30))
      return broken.length ? { cause: 'style', link: broken[0].index } : { cause: 'bounds' };
    for (const corridor of broken) corridor.weight = Math.min(MOST_WEIGHT, 2 * corridor.weight);
    const ends = new Set(broken.flatMap(({ from, to }) => [from.room, to.room]));
    const near = new Set([...ends].flatMap(({ joints }) => joints.map(({ far }) => far.room)));
    const otherPiece = (room: PlannedRoom) =>
      over || ends.has(room) || stalls ? redraw(floor, room, random) : undefined;
    yield* improver.sweep(over ? floor.rooms : [...near, ...ends, ...ends], true, otherPiece);
    yield* slide(floor, round, 1);
  }
}

function windAll(floor: CarvedPlan, random: Random): void {
  const winding = floor.corridors.filter(({ rule, width, headroom }) => rule.winding && width >= headroom);
  if (!winding.length) return;
  floor.index();
  const fence = floor.problem.bounds && floor.hull();
  for (const corridor of winding) {
    floor.remove(corridor);
    const { path, width, rule } = corridor;
    lay(
      floor,
      corridor,
      wind(path, width, rule, random, (swung) => isClear(floor, corridor, swung, fence)),
    );
  }
}

/** One try at a level: spread the rooms well apart, dig, and then draw everything together. */
export function* tryCarving(floor: CarvedPlan, random: Random, onDug?: () => void): Work<Failure | undefined> {
  const outer = yield* orderLinks(floor, random);
  if (!outer) return { cause: 'crossing' };
  // Until its code is compiled, each part takes far longer than its steps say.
  yield;
  const unfit = yield* deal(floor, random);
  if (unfit) return unfit === 'limit' ? { cause: unfit } : { cause: 'doors', room: unfit.index };
  yield;
  const stuck = yield* spreadOut(floor, outer, random);
  if (stuck) return stuck;
  onDug?.();

  const improver = new Improver(floor, random);
  for (let round = 0; round < ROUNDS; round++) {
    // Rooms turn more easily before they are packed, so the first round goes only half way.
    yield;
    yield* slide(floor, round, round ? 1 : 0.5);
    yield;
    yield* improver.sweep(round ? floor.rooms.filter(hasLongCorridor) : floor.rooms, round === 1);
  }
  yield;
  yield* slide(floor, ROUNDS, 1);
  const failure = yield* enforce(floor, improver, random);
  if (!failure) windAll(floor, random);
  return failure;
}
