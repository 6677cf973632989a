import { flood } from '../core/flood.ts';
import { distance, type Point, type Vec } from '../core/geometry.ts';
import { entryOf, scratchMemo } from '../core/memo.ts';
import type { Tables } from '../model/job.ts';
import type { Layout, Level } from '../model/level.ts';
import { memoByStem, pieceOf, type Plan } from '../model/plan.ts';
import { isBlocked } from '../space/shell.ts';
import { followsPlayer } from './crossings.ts';
import { LevelSurvey } from './movement/level-survey.ts';
import { backwards } from './movement/survey.ts';
import { isPlace, type Tread } from './movement/treads.ts';

/** Why a level cannot be finished, and the index of the piece where that shows. */
export interface Fault {
  code: 'no-footing' | 'goal-out-of-reach' | 'piece-out-of-reach' | 'trap' | 'key-out-of-reach' | 'gate-bypassed';
  message: string;
  piece: number;
}

/** How many places in the first piece are tried as the start, where the designer marked none. */
const STARTS_TRIED = 8;

export const pointText = ([x, y]: Vec) => `[${Number(x.toFixed(1))}, ${Number(y.toFixed(1))}]`;

/** The piece that holds the first of these places, and a point in it. */
export function locate(ground: LevelSurvey, level: Layout, places: Tread[]): { piece: number; where: string } {
  const set = new Set(places);
  for (const [piece, { role, piece: id }] of level.pieces.entries()) {
    const tread = role !== 'part' && ground.treadsIn(piece, set)[0];
    if (tread) return { piece, where: `in \`${id}\` at ${pointText(ground.pointOn(tread))}` };
  }
  return { piece: level.path[0], where: `at ${pointText(ground.pointOn(places[0]))}` };
}

/** Where the player can get to in a level with all its locks open. Points are in the level's space, on the ground. */
export class Reach {
  readonly ground: LevelSurvey;
  readonly start?: Tread;
  readonly goal?: Tread;
  readonly fault?: Fault;
  private readonly level: Layout;
  private readonly floods = new Map<Tread, Set<Tread>>();
  private readonly leadingTo: (goals: Tread[]) => Set<Tread>;
  private returning?: Set<Tread>;

  constructor(ground: LevelSurvey, level: Layout, start: Tread | undefined) {
    [this.ground, this.level, this.start] = [ground, level, start];
    const reached = this.from(start);
    this.leadingTo = backwards(reached, ground.next);
    let leading = new Set<Tread>();
    // The best goal is the one that most places lead to; none that leads to it can be better.
    for (const goals of endsOf(ground, level, 'goal')) {
      for (const goal of goals) {
        if (!reached.has(goal) || leading.has(goal)) continue;
        const others = this.leadingTo([goal]);
        if (others.size > leading.size) [this.goal, leading] = [goal, others];
      }
      if (this.goal) break;
    }
    this.fault = this.findFault(reached, leading);
  }

  has = (at: Vec) => this.from(this.start).has(this.treadAt(at));
  canStart = (at: Vec) => (this.returning ??= this.leadingTo([this.start!])).has(this.treadAt(at));
  canEnd = (at: Vec) => this.from(this.goal).has(this.treadAt(at));
  leads = (from: Vec, to: Vec) => this.from(this.treadAt(from)).has(this.treadAt(to));

  private treadAt = (at: Vec) => this.ground.survey.treadAt(at)!;

  private from(tread: Tread | undefined): Set<Tread> {
    return tread ? entryOf(this.floods, tread, () => flood([tread], this.ground.next), 64) : new Set();
  }

  private findFault(reached: Set<Tread>, leading: Set<Tread>): Fault | undefined {
    const { ground, level } = this;
    const name = (piece: number) => `\`${level.pieces[piece].piece ?? level.pieces[piece].role}\``;
    const isReached = (piece: number) =>
      ground.treadsIn(piece, reached).length > 0 || ground.marks[piece].filter((mark) => reached.has(mark)).length > 1;
    if (!this.start) {
      const [piece] = level.path;
      return { code: 'no-footing', message: `the player has nowhere to stand at the start, in ${name(piece)}`, piece };
    }
    if (!this.goal) {
      const piece = level.path.findLast(isReached) ?? level.path[0];
      return {
        code: 'goal-out-of-reach',
        message: `the player gets as far as ${name(piece)}, and not to the goal`,
        piece,
      };
    }
    const traps = [...reached].filter((tread) => isPlace(tread) && !leading.has(tread));
    if (traps.length) {
      const { piece, where } = locate(ground, level, traps);
      return { code: 'trap', message: `the player can get stuck ${where}`, piece };
    }
    const piece = level.pieces.findIndex(({ role }, i) => role !== 'part' && role !== 'fill' && !isReached(i));
    if (piece >= 0) return { code: 'piece-out-of-reach', message: `the player cannot get into ${name(piece)}`, piece };
  }
}

/** What those who fill a level ask. */
export type Reaching = Pick<Reach, 'has' | 'canStart' | 'canEnd' | 'leads'> & { tablesOfEnds?(): Tables };

/**
 * Where the start or goal is, or else may be: on the designer's marks, and failing those on any ground, the nearest to
 * a mark or to the way through first.
 */
function* endsOf(ground: LevelSurvey, level: Layout, end: 'start' | 'goal'): Generator<Tread[]> {
  const [piece, neighbour] = end === 'start' ? level.path : level.path.toReversed();
  const marks = level[end] ? [level[end]] : ground.socketsIn(piece, end);
  const marked = marks.flatMap((at) => ground.survey.treadAt(at) ?? []);
  if (marked.length || level[end]) yield marked;
  if (level[end]) return;
  const door = level.links.find(({ from, to }) =>
    from === piece ? to === neighbour : to === piece && from === neighbour,
  );
  const sill = door ? [door.at[0], door.at[1] + (Math.abs(door.facing[0]) * door.width) / 2] : [0, 0];
  const near = marks[0] ?? sill;
  const away = (tread: Tread) => distance(ground.pointOn(tread, near[0]), near);
  yield ground
    .treadsIn(piece)
    .filter(({ kind }) => kind === 'ground')
    .sort((a, b) => away(a) - away(b));
}

const canSurvey = (plan: Plan, { path, pieces }: Layout) =>
  followsPlayer(plan) && path.length && pieces.every((each) => each.role === 'part' || pieceOf(plan, each).shape.cells);

/** Undefined for a level in which open cells alone decide. */
export function surveyReach(
  plan: Plan,
  level: Layout,
  blocked: Point[] = [],
  surveyed?: LevelSurvey,
  isSound = ({ fault }: Reach) => !fault,
): Reach | undefined {
  if (!canSurvey(plan, level)) return;
  const ground = surveyed ?? LevelSurvey.of(plan, level, blocked);
  const tries: Reach[] = [];
  for (const starts of endsOf(ground, level, 'start')) {
    for (const start of starts) {
      if ((tries.length && isSound(tries.at(-1)!)) || tries.length >= STARTS_TRIED) break;
      if (!tries.some((tried) => tried.canStart(ground.pointOn(start)))) tries.push(new Reach(ground, level, start));
    }
    // A mark from which the goal can be reached is kept, whatever else is wrong.
    if (tries.some(({ goal }) => goal)) break;
  }
  const sound = tries.find(isSound);
  // A piece alone need not be a level that can be played: it may be all rock, or have its floor in the next.
  return plan.isLonePiece
    ? sound
    : (sound ?? tries.find(({ goal }) => goal) ?? tries[0] ?? new Reach(ground, level, undefined));
}

/** For who moves freely, pieces that can be crossed make a level that can, unless rock stands in a door or comes with a part. */
const crossingsSuffice = memoByStem(
  ({ player, pieces }: Plan) =>
    !player &&
    pieces.every(
      ({ shape, parts }) => !parts?.length && !(shape.rock && shape.doors.some((door) => isBlocked(shape, door))),
    ),
);

const reachIn = scratchMemo((_: Level) => ({}) as { found?: [Reach | undefined] });

/** `surveyReach`, once for all the stages that fill one level. */
export const settledReach = (plan: Plan, level: Level) =>
  crossingsSuffice(plan) ? undefined : (reachIn(level).found ??= [surveyReach(plan, level)])[0];

/** Treads that are followed between pauses. */
export const TREADS_A_STEP = 16;

/** The moves from the likeliest start, which a survey keeps. */
export function* tablesOfMoves(ground: LevelSurvey, level: Layout): Tables {
  const [starts] = endsOf(ground, level, 'start');
  const reached = new Set(starts.slice(0, 1));
  let followed = 0;
  for (const tread of reached) {
    if (followed++ % TREADS_A_STEP === 0) yield;
    ground.next(tread).forEach((next) => reached.add(next));
  }
}

/** What `settledReach` will find out. */
export function* tablesOfReach(plan: Plan, level: Level): Tables {
  if (crossingsSuffice(plan) || reachIn(level).found || !canSurvey(plan, level)) return;
  const ground = yield* LevelSurvey.steps(plan, level, []);
  yield* tablesOfMoves(ground, level);
  yield (reachIn(level).found = [surveyReach(plan, level, [], ground)]);
}
