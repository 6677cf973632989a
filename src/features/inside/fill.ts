// Makes the level inside one holder.
import { copyOf } from '../../core/copy.ts';
import { type Diagnostic, impossible, LevelError, outOfBudget } from '../../core/diagnostics.ts';
import {
  distance,
  nestPose,
  placePoint,
  type Pose,
  SIDES,
  TOLERANCE,
  unplacePoint,
  type Vec,
} from '../../core/geometry.ts';
import { entryOf, memo, own } from '../../core/memo.ts';
import { streamOf } from '../../core/random.ts';
import type { Stepper } from '../../core/stepper.ts';
import { doorsInUse } from '../../model/by-piece.ts';
import { allotted, type Contents, inheriting, inversePose, turningWith } from '../../model/inner-level.ts';
import type { InnerRecipe } from '../../model/inner-piece.ts';
import { blaming, type Build, type Job, LayoutError, STRIKES } from '../../model/job.ts';
import { type Actor, isInPlay, type Level, type Link, type Placement } from '../../model/level.ts';
import { withModules } from '../../model/modules.ts';
import type { Piece } from '../../model/piece.ts';
import { innerPlanOf, pieceOf, type Plan, rollsChoices } from '../../model/plan.ts';
import { joinsByDoors, regionOf } from '../../model/region.ts';
import { canTouch, crossingsOf, keepsCrossings } from '../../play/crossings.ts';
import { LandReach, landWalking, solidsOnLand } from '../../play/land-reach.ts';
import { barredVariants } from '../../space/furniture.ts';
import { cornerOf, type Variant, variantOf } from '../../space/variants.ts';
import { boxFloor } from './box-floor.ts';
import type { Passable } from './building.ts';
import { cellFloor } from './cell-floor.ts';
import { isOfCells, misfitInside } from './check.ts';
import { canBeLeft, type HolderFloor, isBarredLink } from './floor.ts';
import { grafted } from './graft.ts';
import { pinnedSeeds } from './pins.ts';
import type { Inside } from './rules.ts';
import { type PlacedHolder, type Yard, yardIn } from './yard.ts';

/** How many inner levels are made for one holder before the outer layout is given up. */
const ROUNDS = 12;

/** After those, a map whose network cannot lead to every way in gets so many with none, and may be walked onto anywhere. */
const CLOSED_ROUNDS = 2;

/** A placed piece that has `inside`. */
interface Holder extends PlacedHolder {
  index: number;
  piece: Piece;
  /** Those of the level's ends that lie in it, and that its inner level's take the place of. */
  ends: ('start' | 'goal')[];
  pinned?: string;
}

export function surveyHolders(plan: Plan, level: Level): Holder[] {
  const indexes = [...level.pieces.keys()].filter((index) => pieceOf(plan, level.pieces[index]).inside !== undefined);
  if (!indexes.length) return [];
  const [variants, inUse, pinned] = [barredVariants(plan, level), doorsInUse(level), pinnedSeeds(plan, level, indexes)];
  return indexes.map((index) => {
    const site = level.sites?.find(({ piece }) => piece === index);
    const ends = (['start', 'goal'] as const).filter((end) =>
      site
        ? level[end] && distance(level[end], site.at) <= site.flat
        : level.path.at(end === 'start' ? 0 : -1) === index,
    );
    const piece = pieceOf(plan, level.pieces[index]);
    return {
      index,
      piece,
      variant: variants[index],
      corner: cornerOf(level.pieces[index], variants[index]),
      doors: inUse[index],
      ends,
      pinned: pinned.get(index),
    };
  });
}

function passableFor(plan: Plan, { size, thin, air }: Variant, frame: Pose, yard: Yard): Passable | undefined {
  const { doors } = yard;
  if (!plan.player || !joinsByDoors(plan) || !doors.length) return undefined;
  const variantWith = (cells: string[]) =>
    variantOf({ size, thin, air, cells, doors, sockets: [], objects: [] }, frame.turn, frame.mirror);
  const before = crossingsOf(plan, variantWith(yard.rows));
  return (rows, points) => {
    const after = variantWith(rows);
    return (
      keepsCrossings(before, crossingsOf(plan, after), [...doors.keys()]) &&
      points.every((point) => doors.some((_, door) => canTouch(plan, after, door, placePoint(after.pose, point))))
    );
  };
}

/** Doors that may be anywhere seldom make the same combination twice. */
const FLOORS_KEPT = 64;
const floorsOf = memo((_outer: Plan) => memo((_inner: Plan) => memo((_: Variant) => new Map<string, HolderFloor>())));

/** The holder's floor as the inner level sees it, and the pose that maps that into the level. */
function floorOf(plan: Plan, placement: Placement, holder: Holder, inner: Plan): { floor: HolderFloor; frame: Pose } {
  const { shape } = holder.piece;
  const { turn, mirror } = nestPose(inversePose(turningWith(inner, placement)), placement);
  const seen = variantOf(shape, turn, mirror);
  const frame = nestPose(placement, inversePose(seen.pose));
  if (!shape.cells) return { frame, floor: boxFloor(plan, seen, inner, isOfCells(inner)) };
  const make = () => {
    const yard = yardIn(plan, holder, seen, frame, !joinsByDoors(inner));
    return cellFloor(yard, inner, passableFor(plan, seen, frame, yard));
  };
  const key = holder.doors.map(({ at, width }) => [...unplacePoint(frame, at), width]).join(' ');
  return { frame, floor: entryOf(floorsOf(plan)(inner)(holder.variant), key, make, FLOORS_KEPT) };
}

function recipeOf(plan: Plan, level: Level, { inside }: Piece, seed: string): InnerRecipe {
  const [bundle, biome] = [plan.bundle.nested![inside!], level.biome?.id ?? plan.outerBiome];
  const hasBiome = biome !== undefined && own(bundle.options, 'biome')?.includes(biome);
  return { recipe: inside!, ...(rollsChoices(bundle) && { seed }), ...(hasBiome && { biome }) };
}

export function planOfInside({ plan, equip }: Pick<Job, 'plan' | 'equip'>, recipe: InnerRecipe, biome?: string): Plan {
  const inner = inheriting(equip(innerPlanOf(plan, recipe)), plan, biome);
  const lent = Object.entries(plan.modules!).filter(([name]) => inner.player && ['player', 'moves'].includes(name));
  return withModules(inner, { ...inner.modules, ...Object.fromEntries(lent) });
}

const PAUSE = { stage: 'inside', share: 1 };

/** On land, whether the ground leads into the inner level and to every link and actor of its lowest storey. */
function* isWalkedInto(plan: Plan, level: Level, holder: number, { links, actors }: Contents): Stepper<boolean> {
  const site = level.sites?.find(({ piece }) => piece === holder);
  if (!site) return true;
  const [[x, y, z], reach] = [site.at, site.flat + level.terrain!.spacing];
  const box = [x - reach, y - reach, x + reach, y + reach].map((end, i) =>
    Math.min(Math.max(end, 0), level.size[i % 2]),
  );
  // What is known of a level's land is kept with it, and this one is not finished.
  const soFar = { ...level };
  for (const table of [solidsOnLand, landWalking]) {
    yield PAUSE;
    table(plan, soFar);
  }
  yield PAUSE;
  const rim = [-1, 1].map((side) => [x + side * site.flat, y]);
  const reached = new LandReach(plan, soFar, rim, box);
  const isDownstairs = ({ at }: { at: Vec }) => at[2] <= z + TOLERANCE;
  const isPassed = ({ at, facing }: Link) =>
    [-0.5, 0.5].every((out) => reached.has(at[0] + facing[0] * out, at[1] + facing[1] * out));
  // By a wall, the nearest sample may be in it.
  const isMet = ({ at }: Actor) => [[0, 0], ...SIDES].some(([dx, dy]) => reached.has(at[0] + dx, at[1] + dy));
  // What is drawn may be walled in on purpose, or lie in a walk's fill.
  const placed = actors.filter((actor) => isInPlay(actor) && actor.source !== 'drawn');
  return links.filter(isDownstairs).every(isPassed) && placed.filter(isDownstairs).every(isMet);
}

const NO_SQUARE = impossible('', 'not one square of its `grid` fits the open floor');

const UNJOINED = {
  doors: ['no door of it opens onto floor that leads to every way in', 'leave a door unused before its first lock'],
  edges: ['its ways do not join every way in', "line the doors up with the tiles' openings, and `connect` those"],
  land: ['the land does not lead through its doors', "widen its doors, or lower the terrain's `spacing`"],
  oneWay: ['a one-way link keeps the player from getting back out', 'lead that link back towards the start'],
};

/** Adds the inner level's pieces to the level, and gives the rest. `links` is how many the level has before those. */
export function* fillHolder(
  job: Job,
  level: Level,
  holder: Holder,
  links: number,
  build: Build,
): Stepper<{ inside: Inside; contents: Contents } | Diagnostic> {
  const { index } = holder;
  const seed = holder.pinned ?? (job.stream('layout', 'inside', index, job.attempt).word() >>> 0).toString(36);
  const recipe = recipeOf(job.plan, level, holder.piece, seed);
  const unsized = planOfInside(job, recipe, level.biome?.id);
  const { floor, frame } = floorOf(job.plan, level.pieces[index], holder, unsized);
  const isBlameless = (job.strikes?.get(holder.piece.id) ?? 0) < STRIKES;
  // The first search has a budget of its own, since what follows its failure must not depend on the request's.
  const isFirst = isBlameless && job.budget >= 1;
  const budget = isFirst ? 1 : job.budget;
  let failure: Diagnostic | undefined;
  for (let round = 0; round < ROUNDS + CLOSED_ROUNDS; round++) {
    const { seat, ...allotment } = floor(round);
    if (round >= ROUNDS && !allotment.openings?.length) break;
    if (round >= ROUNDS) delete allotment.openings;
    if (regionOf(unsized).grid!.some((cells, axis) => cells > allotment.floor[axis]))
      throw new LayoutError(misfitInside(holder.piece, unsized, allotment.floor, NO_SQUARE));
    const plan = allotted(unsized, allotment);
    const stream: Job['stream'] = (stage, ...names) =>
      stage === 'layout' || stage === 'flow'
        ? streamOf(seed, stage, round, ...names)
        : job.stream(stage, 'inside', index, round, ...names);
    let inner: Level;
    try {
      inner = yield* build({
        ...job,
        plan,
        seed,
        budget,
        attempt: 0,
        strikes: undefined,
        stream,
        accept: undefined,
        watch: undefined,
      });
    } catch (error) {
      if (!(error instanceof LevelError)) throw error;
      const fault = misfitInside(holder.piece, plan, allotment.floor, error.diagnostics[0]);
      // The cause may be a lane, the floor's shape or the places of the doors, which another try may get round.
      if ((allotment.openings?.length || allotment.holes) && fault.kind === 'impossible')
        failure ??= { ...fault, kind: 'budget' };
      if (failure && fault.kind !== 'budget') continue;
      // Even a proof is only about this holder, and the level may do without it.
      if (fault.kind === 'budget' ? isFirst : isBlameless && fault.kind === 'impossible')
        return blaming({ ...fault, kind: 'budget' }, holder.piece, STRIKES);
      throw new LayoutError(blaming(fault, holder.piece));
    }
    const fail = ([message, help]: string[]) => {
      const cause = outOfBudget('', message, { help });
      if (round < ROUNDS) failure = misfitInside(holder.piece, plan, allotment.floor, cause);
    };
    const seating = canBeLeft(inner) && seat(plan, inner, stream('layout', 'seat'));
    if (!seating) {
      fail(UNJOINED[seating === false ? 'oneWay' : regionOf(plan).joins]);
      continue;
    }
    const pose = nestPose(frame, seating.pose);
    if (isOfCells(plan)) pose.at = pose.at.map((value, axis) => (axis < 2 ? Math.round(value) : value)) as Vec;
    const contents = grafted(plan, inner, level, { holder: index, recipe, pose, entrances: seating.entrances, links });
    const first = level.pieces.length;
    for (const part of contents.pieces) level.pieces.push(part);
    if (!(yield* isWalkedInto(job.plan, level, index, contents))) {
      level.pieces.length = first;
      fail(UNJOINED.land);
      continue;
    }
    const { size, grown } = inner;
    const { path, start, goal, insides, pieces } = contents;
    const optional = { start, goal, grown, insides, barred: inner.links.some(isBarredLink) || undefined };
    const inside: Inside = {
      in: index,
      of: recipe,
      seed,
      ...pose,
      ...copyOf(allotment),
      size,
      first,
      count: pieces.length,
      path,
    };
    for (const [key, value] of Object.entries(optional)) if (value) Object.assign(inside, { [key]: value });
    return { inside, contents };
  }
  return blaming(failure!, holder.piece);
}
