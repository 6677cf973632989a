import { luby } from '../../core/luby.ts';
import { entryOf } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import type { ApartGuard } from '../../features/apart/guard.ts';
import type { Job, Tables } from '../../model/job.ts';
import type { Layout } from '../../model/level.ts';
import type { Culprit, Demand } from '../shared/demands.ts';
import { apartModuleOf } from '../shared/taste.ts';
import { Board, type FailureCause } from './board.ts';
import type { AssemblyPlan, Kit } from './kit.ts';
import type { Lean } from './lean.ts';
import type { Purpose } from './node.ts';
import { PinGuard } from './pins/guard.ts';
import { pinTableOf } from './pins/table.ts';
import type { Pool } from './pool.ts';
import { Quotas } from './quotas.ts';
import { carvingOf } from './carving.ts';
import { twinFilterOf } from './twins.ts';
import type { Strand } from './route/roll.ts';

/**
 * One decision. For each way of making it, it changes the board and yields the decision that follows; it is resumed,
 * with the board as it left it, when that has failed.
 */
export type Decision = Generator<Decision, void, void>;

/** What to do once a part of the level is placed. */
export type Then = () => Decision;

/** A route or a graph, with every range rolled. */
export interface Problem {
  plan: AssemblyPlan;
  kit: Kit;
  caps: Pool;
  demands: Demand<Pool>[];
  /** Roughly how many pieces it takes. */
  size: number;
  /** Whether a complete search tries every level that the rules allow. Asked once one has failed. */
  isProvable(): boolean;
  /** The chance that taste gives way, so that a corridor is longer than it must be or a carved loop shorter. */
  looseness: number;
  /** Of a route. */
  strands?: Strand[];
  /** It is only some of a level, so the rest may yet meet each `min` and pin. */
  isPart?: boolean;
  /** Of a fallback: the pieces that it prefers to what the weights ask for. */
  lean?: Lean;
  /** Its pieces are told where to go, so heuristics that look for room would only be in the way. */
  isGuided?: boolean;
  /** Only a quick search keeps to its weights, so a level that the complete one finds is held back for a while. */
  isPicky?: boolean;
  /** What its search is sure to ask for. */
  tables?(): Tables;
  /** Easier ways to search it, without end, for when the plain one takes long. Between them it gives the steps spent on making them. */
  fallbacks(random: Random): Generator<Problem | number, never>;
  /** Gives the first decision of each restart, and reads the result off the board. */
  begin(search: Search): { first: Then; layout(): Layout };
}

/** A part of the search that is given up as a whole: the level, or one side chain. */
class Subgoal {
  readonly outer: Subgoal | undefined;
  readonly depth: number;
  readonly until: number;
  /** The deepest that the search has been: ever, and since it last jumped back. */
  best = 0;
  peak = 0;
  deadEnds = 0;
  stalls = 0;
  /** The depth at which the piece was placed that the deepest decision built on. */
  baseDepth = 0;

  constructor(outer: Subgoal | undefined, depth: number, until: number) {
    this.outer = outer;
    this.depth = depth;
    this.until = until;
  }
}

/** After so many dead ends with no progress the cause is likely further back, and a quick search backjumps. */
const PATIENCE = 12;
/** Decisions taken back by the shortest jump. Jumps grow by Luby's sequence, which gives every length the same share of the work. */
const BACKJUMP = 3;

/** The share of jumps that go back to the piece that was being built on, however long ago that was placed. */
const TO_BASE_SHARE = 0.35;

/** Of decisions older than this, a quick search keeps only one in sixteen to jump back to, which saves memory. */
const RECENT = 256;

/** The steps that a restart may idle, times its Luby number. Larger levels need longer to back out of a jam. */
const idleSteps = (size: number) => 400 + 25 * size;
const SPENT: Decision = (function* () {})();

/**
 * Depth-first search, in one of two modes. A quick one tries few choices at each step, trusts heuristics, and jumps
 * back ever further when it stalls. A complete one tries everything, so its failure is a proof.
 */
export class Search {
  readonly problem: Problem;
  readonly quick: boolean;
  readonly random: Random;
  readonly board: Board;
  readonly quotas: Quotas;
  /** Only where there are pins. */
  readonly pinGuard: PinGuard | undefined;
  readonly apartGuard: ApartGuard | undefined;
  readonly layout: () => Layout;
  /** Whether every fixed door must be joined. */
  readonly strict: boolean;
  /** Only of a complete search. Carved corridors and hooks look at more of a piece than its outline and its doors. */
  readonly withoutTwins: ReturnType<typeof twinFilterOf> | undefined;
  tally = new Map<Culprit, Partial<Record<FailureCause, number>>>();
  /** By room of a graph that links were built from: the most that it has had at once. For the report, like `tally`. */
  mostLinks: number[] = [];
  steps = 0;
  /** The depth at which the piece was placed that the search now builds on, where that may be long ago. */
  baseDepth = Infinity;
  /** From 0 to 1: how far the heuristics are relaxed. It changes at each stall, so that none can rule a level out. */
  relaxation = 0.5;
  /** Which of `TABLE_STEPS` holds for the tables that steer loops. */
  lookahead = 0;
  starts = 0;
  /** Called at each dead end, before anything is taken back. */
  onDeadEnd: (() => void) | undefined = undefined;
  private readonly first: Then;
  private readonly watch: Job['watch'];
  private readonly frames: Decision[] = [];
  private readonly marks: number[] = [];
  private readonly draws: number[] = [];
  private readonly whole = new Subgoal(undefined, 0, Infinity);
  private subgoal = this.whole;
  private settledTo = -1;
  /** A quick search starts again when it has got no further for as long as it took to get there, and this long more. */
  private staleAfter = 0;
  private staleAt = 0;
  private startedAt = 0;
  private isFresh = false;
  private isFound = false;

  constructor(problem: Problem, quick: boolean, random: Random, hooks: Pick<Job, 'accept' | 'watch'>) {
    this.problem = problem;
    this.quick = quick;
    this.random = random;
    this.watch = hooks.watch;
    // It began as a fraction, so that the engine never has to reshape the object.
    this.relaxation = problem.isGuided ? 1 : 0;
    this.strict = problem.plan.layout.unused !== 'wall';
    this.board = new Board(problem.kit, problem.size, problem.plan.layout.bounds, hooks);
    this.board.carver = carvingOf(problem.plan)?.carverFor(this);
    this.withoutTwins = quick || hooks.accept || this.board.carver ? undefined : twinFilterOf(problem.plan);
    this.quotas = new Quotas(problem.plan, this.board, problem.demands);
    this.pinGuard = problem.plan.layout.pins?.length
      ? new PinGuard(this.board, pinTableOf(problem.plan).pins)
      : undefined;
    const apart = apartModuleOf(problem.plan);
    this.apartGuard = apart && new apart.ApartGuard(problem, this.board);
    ({ first: this.first, layout: this.layout } = problem.begin(this));
  }

  /** Goes on for about `steps` more. */
  run(steps: number): 'found' | 'exhausted' | 'paused' {
    const { frames, board } = this;
    for (const until = this.steps + steps; this.steps++ < until;) {
      if (!frames.length) {
        if (this.starts++ && !this.quick) return 'exhausted';
        if (this.starts > 1) this.restart();
        this.startedAt = this.steps;
        this.staleAfter = luby(this.starts) * idleSteps(this.problem.size);
        this.push(this.first(), 0);
      } else if (this.quick && this.steps > this.staleAt) this.unwind(0);
      else if (this.steps > this.subgoal.until) this.unwind(this.subgoal.depth);
      else {
        const next = frames[frames.length - 1].next();
        if (this.isFound) return 'found';
        if (next.done) this.backUp();
        else if (this.settledTo < 0) this.push(next.value, board.mark);
        else this.settle(next.value);
      }
    }
    return 'paused';
  }

  /** On some restarts the heuristics that shape a whole level are set aside. */
  get isLax(): boolean {
    return !this.quick || this.starts % 4 === 3;
  }

  /** The plain quick search, before it has had to start again. */
  get isFirstTry(): boolean {
    return this.quick && this.starts < 2 && !this.problem.lean;
  }

  /** How often a quick search has jumped back since it last got further. */
  get stalls(): number {
    return this.whole.stalls;
  }

  get depth(): number {
    return this.frames.length;
  }

  private restart(): void {
    this.watch?.({ type: 'restart' });
    this.whole.peak = this.whole.best = this.whole.deadEnds = 0;
    this.redrawRelaxation();
  }

  private redrawRelaxation(): void {
    if (this.problem.isGuided) return;
    // Squared, so that most tries keep to the heuristics.
    const draw = this.random.float();
    this.relaxation = draw * draw;
  }

  private push(step: Decision, mark: number): void {
    const { subgoal } = this;
    const depth = this.frames.push(step);
    this.marks.push(mark);
    if (this.quick && depth > RECENT && depth % 16) this.frames[depth - RECENT - 1] = SPENT;
    if (depth <= subgoal.peak) return;
    subgoal.peak = depth;
    subgoal.deadEnds = 0;
    subgoal.baseDepth = this.baseDepth;
    if (depth <= subgoal.best) return;
    subgoal.best = depth;
    subgoal.stalls = 0;
    if (!subgoal.outer) this.staleAt = 2 * this.steps - this.startedAt + this.staleAfter;
  }

  private unwind(depth: number): void {
    this.board.undo(this.marks[depth]);
    while (this.frames.length > depth) {
      this.frames.pop();
      this.marks.pop();
    }
    while (this.subgoal.outer && this.subgoal.depth >= depth) this.subgoal = this.subgoal.outer;
  }

  private backUp(): void {
    const { subgoal } = this;
    let depth = this.frames.length - 1;
    this.onDeadEnd?.();
    if (this.quick && ++subgoal.deadEnds > PATIENCE) {
      const isToBase = subgoal.stalls > 0 && this.random.chance(TO_BASE_SHARE);
      const from = isToBase ? Math.min(subgoal.peak, subgoal.baseDepth + BACKJUMP) : subgoal.peak;
      depth = Math.max(subgoal.depth, Math.min(depth, from - BACKJUMP * luby(++subgoal.stalls)));
      subgoal.peak = depth;
      subgoal.deadEnds = 0;
      if (!subgoal.outer) this.redrawRelaxation();
    }
    this.unwind(depth);
  }

  /** Forgets the decisions within a finished attempt, and keeps what they placed. */
  private settle(step: Decision): void {
    const mark = this.marks[this.settledTo];
    this.frames.length = this.marks.length = this.settledTo;
    this.settledTo = -1;
    this.push(step, mark);
  }

  /** Places a part of the level. A quick search gives it about `steps`, and once it is placed tries it no other way. */
  attempt(steps: number, part: (then: Then) => Decision, then: Then): Decision {
    if (!this.quick) return part(then);
    const outer = this.subgoal;
    const until = Math.min(outer.until, this.steps + steps * luby(this.whole.stalls + this.starts));
    const subgoal = (this.subgoal = new Subgoal(outer, this.frames.length, until));
    return part(() => {
      this.subgoal = outer;
      this.settledTo = subgoal.depth;
      return then();
    });
  }

  /** The last decision of all. */
  // eslint-disable-next-line require-yield -- nothing follows it
  *finish(): Decision {
    this.isFound = this.problem.isPart || (this.quotas.isMet && this.pinGuard?.isMet !== false);
  }

  /** The draw for the next piece. It is kept across restarts, so that they cannot favour easy pieces. */
  draw(): number {
    this.isFresh = this.draws.length <= this.board.count;
    if (this.isFresh) this.draws.push(this.random.float());
    return this.draws[this.board.count];
  }

  isRetry(): boolean {
    return !this.isFresh;
  }

  /** Counts a failed try, for the report. Always false. */
  blame({ culprit }: Purpose, cause: FailureCause): false {
    if (!this.onDeadEnd) return false;
    const causes = entryOf(this.tally, culprit, (): Partial<Record<FailureCause, number>> => ({}));
    causes[cause] = (causes[cause] ?? 0) + 1;
    return false;
  }
}
