import { type Diagnostic, LevelError } from '../core/diagnostics.ts';
import type { Random, StreamName } from '../core/random.ts';
import type { Stepper } from '../core/stepper.ts';
import type { Area } from '../schema/area.ts';
import { mergeData } from './data.ts';
import type { Layout, Level, Placement } from './level.ts';
import type { Piece } from './piece.ts';
import type { Pin } from './pins.ts';
import type { Plan } from './plan.ts';
import type { LayoutRules } from './recipe.ts';

/** Each of these can be given a seed of its own. */
export const STAGES = [
  'choices',
  'biome',
  'objectives',
  'flow',
  'land',
  'layout',
  'parts',
  'locks',
  'resources',
  'actors',
  'props',
  'lights',
  'scatter',
  'weather',
] as const;
export type StageName = (typeof STAGES)[number];

/** What a watcher sees. Placed pieces form a stack, in the search's own coordinates. */
export type GenerationEvent =
  | { type: 'stage'; stage: string }
  | { type: 'place'; placement: Placement }
  | { type: 'remove'; count: number }
  | { type: 'restart' };

/** One try at one level. */
export interface Job<Rules extends LayoutRules = LayoutRules> {
  plan: Plan<Rules>;
  seed: string;
  /** How many layouts were given up because what goes in them did not fit. Streams do not depend on it unless asked. */
  attempt: number;
  /** By id, how often pieces were blamed for those. */
  strikes?: ReadonlyMap<string, number>;
  /** Multiplies the steps that a search may take. */
  budget: number;
  /** One of a plan's first levels. Its tables are yet to be built and its code to be compiled, so it pauses more often. */
  isCold?: boolean;
  stream(stage: StageName, ...names: StreamName[]): Random;
  /** Gives the plan of a nested bundle its modules. */
  equip(plan: Plan): Plan;
  /** The game's own rule. With one, nothing that a search finds is a proof. */
  accept?: ((placement: Placement, placed: readonly Placement[]) => boolean) & {
    /** It only keeps the level within the `bounds` that it shares with other floors. */
    isBounds?: boolean;
  };
  /** Build events only when this is set. */
  watch?: (event: GenerationEvent) => void;
}

/**
 * Builds memoised tables just before they are asked for, and yields after each, so that a cold job can pause between
 * them. Other jobs skip this, so it must change nothing else.
 */
export type Tables = Iterable<unknown>;

/** What lays a level out again as it is, but for some loose pieces. */
export interface Hold<Rules = LayoutRules> {
  /** By piece. That of a loose piece gives only its place in the recipe. */
  pins: Map<number, Pin>;
  /** The rules, with any roll fixed that pins cannot fix. */
  rules: Rules;
  /** Gives the pieces of the new layout the order that they had, if the search does not. Actors are dealt in that order. */
  reorder?(layout: Layout): Layout;
}

/** False if a piece cannot give way to one of each of `row`, in turn, while the rest is held. It spares a search. */
export type MayReplace<P> = (plan: P, level: Level, index: number, row: Piece[][], slides: boolean) => boolean;

export interface LayoutKind<Rules extends LayoutRules = LayoutRules> {
  /** What counting alone can tell, for every seed: refusals and warnings. */
  check(plan: Plan<Rules>): Diagnostic[];
  tablesForCheck?(plan: Plan<Rules>): Tables;
  /** Runs only on a plan that passed `check`. Throws a `LayoutError`. */
  layOut(job: Job<Rules>): Stepper<Layout>;
  /** With `slides`, the parts that the loose pieces cut the level into may move against each other, if they can. */
  hold?(plan: Plan<Rules>, level: Level, loose: ReadonlySet<number>, slides: boolean): Hold<Rules> | undefined;
  mayReplace?: MayReplace<Plan<Rules>>;
  /** For a layout with no path, says where the level starts and ends, as a stage would. */
  markEnds?(plan: Plan, level: Level): Diagnostic | undefined;
  /** It tries to meet the `min` even of a piece that could be a part. */
  triesEveryMin?: true;
}

/** What follows the layout, in order. Looks come last, so that rerolling them moves nothing that matters to play. */
export const PHASES = ['outline', 'structure', 'landmarks', 'progress', 'actors', 'clutter', 'looks'] as const;

/** Makes the level of another job, such as one that lies inside a piece. Throws a `LevelError`. */
export type Build = (job: Job) => Stepper<Level>;

/** A pass over the laid-out level. */
export interface Stage {
  name: string;
  phase: (typeof PHASES)[number];
  /** The stages of its phase that go before it, in a plan that has them. */
  after?: string[];
  /** What counting alone can tell, for every seed: refusals and warnings. */
  check?(plan: Plan): Diagnostic[];
  tablesForCheck?(plan: Plan): Tables;
  tablesForRun?(plan: Plan, level: Level): Tables;
  /**
   * Adds to the level. A `budget` diagnostic says why it does not fit this layout; the next one is then tried.
   * Where no other would do better, it throws a `LayoutError`.
   * A stage that can take more than a millisecond or so is a stepper, and pauses.
   */
  run(job: Job, level: Level, build: Build): Diagnostic | undefined | void | Stepper<Diagnostic | undefined | void>;
}

/** Once a piece has been blamed so often, layouts do without it where they can. */
export const STRIKES = 4;

export const culpritOf = new WeakMap<Diagnostic, { id: string; strikes: number }>();

/** Says that a stage's misfit is the fault of a piece. */
export function blaming(misfit: Diagnostic, { id }: Piece, strikes = 1): Diagnostic {
  culpritOf.set(misfit, { id, strikes });
  return misfit;
}

export class LayoutError extends LevelError {
  /** The furthest that the search got. */
  readonly layout?: Layout;

  constructor(diagnostics: Diagnostic | Diagnostic[], layout?: Layout) {
    super(diagnostics);
    this.layout = layout;
  }
}

/** Hands a placement the mood and data of its area and piece. */
export function passDown(placement: Placement, piece: Piece, area?: Area): Placement {
  const data = mergeData(piece.data, area?.data);
  if (area?.mood !== undefined) placement.mood = area.mood;
  if (data !== undefined) placement.data = data;
  return placement;
}
