import type { Diagnostic } from '../../core/diagnostics.ts';
import { nestPose, type Pose } from '../../core/geometry.ts';
import type { Random } from '../../core/random.ts';
import type { Stepper } from '../../core/stepper.ts';
import { tooFewPlaces } from '../../layouts/shared/demands.ts';
import { nestedPiecesOf, oddsOf } from '../../layouts/shared/supply.ts';
import { type Job, passDown, type Stage } from '../../model/job.ts';
import type { Level, Placement } from '../../model/level.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Piece } from '../../model/piece.ts';
import { pieceOf } from '../../model/plan.ts';
import type { MaybeCell } from '../../model/shape.ts';
import { partSpace } from '../../space/modules.ts';
import { valueIn } from '../depth/rules.ts';
import { bareFloors } from './bare-floors.ts';
import { checkParts, tooManyParts } from './check.ts';
import type { PartFloor, Furnishing } from './floor.ts';
import { fitCells, mapOf, type Nested, rollCells } from './maybe.ts';
import { withShortfall } from './shortfall.ts';
import { holdersOf, isHolder, type PartSlot, slotsOf } from './slots.ts';

const UNMOVED: Pose = { at: [0, 0, 0], turn: 0, mirror: false };

/** How often the parts are rolled before a `min` is insisted on. */
const FAIR_ROLLS = 4;

/** One roll of all the parts of a level. It adds them to `level.pieces`, each after its parent. */
class Nesting {
  private readonly job: Job;
  private readonly level: Level;
  private readonly roll: number;
  private readonly counts = new Map<string, number>();
  private floor?: Furnishing;
  /** The piece that is being filled and its parts so far, if they have cells. */
  private nested: (Nested & { index: number; name: string })[] = [];

  constructor(job: Job, level: Level, roll: number) {
    this.job = job;
    this.level = level;
    this.roll = roll;
  }

  *run(): Stepper<void> {
    const { plan } = this.job;
    const { pieces } = this.level;
    const floorOf = bareFloors(plan, this.level);
    for (const { piece = '' } of pieces) this.counts.set(piece, (this.counts.get(piece) ?? 0) + 1);
    const order = [...pieces.keys()];
    // Or else the first rooms would use up every rare part.
    if ([...nestedPiecesOf(plan)].some(({ min, max }) => min || max))
      this.job.stream('parts', this.roll).shuffle(order);
    for (const index of order) {
      const piece = pieceOf(plan, pieces[index]);
      if (!isHolder(piece)) continue;
      this.floor = floorOf(index, piece);
      this.nested = [];
      if (this.job.isCold) yield { stage: 'parts', share: 0 };
      this.fillSlots(piece, index, UNMOVED, `${index}`);
      this.nested.forEach((each, i) => each.shape.maybe && this.rollMaybes(each, this.nested.slice(i + 1)));
      if (pieces.length > LIMITS.levelPieces) return;
    }
  }

  isOwed = (piece: Piece) => this.countOf(piece) < piece.min;

  private countOf = ({ id }: Piece) => this.counts.get(id) ?? 0;

  /** `within` is the holder's pose in the outermost piece, and `name` the way to it from there. */
  private fillSlots(holder: Piece, parent: number, within: Pose, name: string): void {
    if (holder.shape.cells) this.nested.push({ shape: holder.shape, within, index: parent, name });
    slotsOf(this.job.plan, holder).forEach((slot, i) => this.fillSlot(slot, parent, within, `${name}.${i}`));
  }

  private fillSlot({ rule, fillings }: PartSlot, parent: number, within: Pose, name: string): void {
    let stream: Random | undefined;
    const random = () => (stream ??= this.job.stream('parts', name, this.roll, this.job.attempt));
    const odds = (piece: Piece) =>
      piece.weightByDepth
        ? valueIn(this.job.plan, this.level, parent, { byDepth: piece.weightByDepth })
        : oddsOf(piece);
    const owed = this.roll < FAIR_ROLLS ? [] : fillings.filter(({ piece }) => this.isOwed(piece) && odds(piece));
    const chance = valueIn(this.job.plan, this.level, parent, rule.chance);
    if (!owed.length && chance < 1 && !random().chance(chance)) return;
    const left = fillings.filter(({ piece, most }) => this.countOf(piece) < most && odds(piece));
    while (owed.length || left.length) {
      const filling = owed.pop() ?? (left.length > 1 ? random().weighted(left, ({ piece }) => odds(piece))! : left[0]);
      left.splice(left.indexOf(filling) >>> 0, 1);
      const { piece, poses } = filling;
      for (const pose of poses.length > 1 ? random().shuffle([...poses]) : poses) {
        const holder = this.level.pieces[parent];
        const placement: Placement = { piece: piece.id, ...nestPose(holder, pose), role: 'part', parent };
        if (holder.area !== undefined) placement.area = holder.area;
        passDown(placement, piece, { mood: holder.mood, data: rule.data });
        if (this.place(piece, placement, nestPose(within, pose), name)) return;
      }
    }
  }

  private rollMaybes({ index: parent, name, ...piece }: Nesting['nested'][number], later: Nested[]): void {
    const random = this.job.stream('parts', name, 'maybe', this.job.attempt);
    const kept: MaybeCell[] = [];
    const floor = fitCells(
      this.floor as PartFloor,
      piece.within,
      random.shuffle(rollCells(piece, later, random)),
      kept,
    );
    if (!kept.length) return;
    const [{ map, pose }, holder] = [mapOf(kept), this.level.pieces[parent]];
    const placement: Placement = { map, ...nestPose(holder, pose), role: 'part', parent };
    if (holder.area !== undefined) placement.area = holder.area;
    if (holder.mood !== undefined) placement.mood = holder.mood;
    if (this.job.accept?.(placement, this.level.pieces) === false) return;
    this.floor = floor;
    this.level.pieces.push(placement);
  }

  private place(piece: Piece, placement: Placement, within: Pose, name: string): boolean {
    const floor = this.floor?.add(piece, within);
    if (floor === false || this.job.accept?.(placement, this.level.pieces) === false) return false;
    this.floor = floor;
    this.counts.set(piece.id, this.countOf(piece) + 1);
    this.fillSlots(piece, this.level.pieces.push(placement) - 1, within, name);
    return true;
  }
}

function* nestParts(job: Job, level: Level): Stepper<Diagnostic | undefined> {
  const holders = holdersOf(job.plan);
  if (!holders.length) return;
  const laidOut = level.pieces.length;
  for (let roll = 0; ; roll++) {
    const nesting = new Nesting(job, level, roll);
    yield* nesting.run();
    if (level.pieces.length > LIMITS.levelPieces) return tooManyParts('the level', level.pieces.length, holders[0]);
    const owed = [...nestedPiecesOf(job.plan)].find(nesting.isOwed);
    if (!owed) return;
    if (roll > FAIR_ROLLS) {
      const fault = tooFewPlaces(
        [owed],
        'the level has too few places for that part',
        'give more pieces a place for it',
      );
      return { ...fault, kind: 'budget' };
    }
    level.pieces.length = laidOut;
  }
}

const stage: Stage = { name: 'parts', phase: 'structure', check: checkParts, run: nestParts };

export const parts = { stages: [stage], space: partSpace, withShortfall };
