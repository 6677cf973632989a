import type { Vec } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { runToEnd } from '../../core/stepper.ts';
import type { Tables } from '../../model/job.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { scopeKeyOf } from '../../model/scopes.ts';
import type { Tread } from '../../play/movement/treads.ts';
import { exitsOf, soonest, wayTo } from '../../play/progress/passages.ts';
import type { Roaming } from '../../play/progress/roaming.ts';
import { type Reach, type Reaching, surveyReach, tablesOfMoves } from '../../play/reach.ts';
import { Grounds } from './ground.ts';
import type { FindingOrder, Held } from './order.ts';
import { areasThat, liesIn, piecesBehind } from './region.ts';
import { giftsOf } from './rules.ts';

/** Where a player who finds abilities can get to, in a level that is being filled. */
export class GrowingReach implements Reaching {
  readonly grounds: Grounds;
  private readonly order: FindingOrder;
  private readonly atGoal: Held;
  private first?: Reach;
  private last?: Reach;
  private roaming?: Roaming;
  private readonly sources = memo((_: Roaming) => new Map<Tread, Set<Tread>>());

  constructor(plan: Plan, level: Level, order: FindingOrder, atGoal: Held) {
    [this.grounds, this.order, this.atGoal] = [new Grounds(plan, level), order, atGoal];
  }

  /** The way of one who holds nothing, as far as the first ability. */
  private get opening(): Reach {
    const { plan, level } = this.grounds;
    const way = () => {
      const [giver] = areasThat(plan, 'gives', this.order.namesOf(this.order.found[0])[0]);
      const arrivals = soonest(exitsOf(level), [level.path[0]]);
      const behind = new Set(this.order.names.flatMap((name) => piecesBehind(plan, level, name)));
      // The start is put by the door that leads there, which must be on the near side of any gate in its own piece.
      const [, ...open] = [...arrivals.keys()].filter((piece) => !behind.has(piece) && scopeKeyOf(level.pieces[piece]));
      const first = open.find((piece) => liesIn(level, piece, giver)) ?? open[0] ?? level.path[1];
      return [level.path[0], ...wayTo(arrivals, first).map(({ to }) => to)];
    };
    // What lies behind a gate is out of their reach, unless they start there.
    const isSound = ({ fault }: Reach) => !fault || fault.code === 'piece-out-of-reach';
    return (this.first ??= this.reachWith(0, { ...level, path: way(), goal: undefined }, isSound));
  }

  /** The way of one who holds from the start what the goal needs. */
  private get ending(): Reach {
    return (this.last ??= this.reachWith(this.atGoal, this.grounds.level));
  }

  private reachWith(held: Held, level: Level, isSound?: (reach: Reach) => boolean): Reach {
    const plan = this.order.planOf(held);
    return surveyReach(plan, level, [], runToEnd(this.grounds.surveyOf(plan)), isSound)!;
  }

  *tablesOfEnds(): Tables {
    for (const held of [0, this.atGoal])
      yield* tablesOfMoves(yield* this.grounds.surveyOf(this.order.planOf(held)), this.grounds.level);
  }

  /** To be called when an ability has been placed. */
  forget(): void {
    this.roaming = undefined;
  }

  private get now(): Roaming {
    return (this.roaming ??= this.grounds.roam({ gifts: giftsOf(this.grounds.level) }));
  }

  canStart = (at: Vec) => this.opening.canStart(at);
  canEnd = (at: Vec) => this.ending.canEnd(at);
  has = (at: Vec) => (this.grounds.level.start ? this.now.treadsAt(at).length > 0 : this.ending.has(at));

  /** Whatever the player holds at the first point. */
  leads = (from: Vec, to: Vec) => {
    const { now } = this;
    const [starts, ends] = [now.treadsAt(from), now.treadsAt(to)];
    const leading = entryOf(this.sources(now), ends[0], () => now.leadingTo(ends), 64);
    return starts.length > 0 && starts.every((tread) => leading.has(tread));
  };
}
