// What the patterns of a plan can make, whatever the seed; or why they can make nothing.
import { type Diagnostic, impossible, isFailure, LevelError, outOfBudget, warning } from '../../core/diagnostics.ts';
import { sum } from '../../core/maths.ts';
import { streamOf } from '../../core/random.ts';
import type { Stepper } from '../../core/stepper.ts';
import { counted, listed, rangeText } from '../../core/words.ts';
import { graphLockChecks } from '../../features/locks/check-graph.ts';
import { withOwnLayout } from '../../model/plan.ts';
import type { GraphPlan } from '../assemble/graph/network.ts';
import { at, noteAt } from '../shared/faults.ts';
import { checkWording } from './form.ts';
import { Grammar } from './grammar.ts';
import { pinnedGrowth } from './kept.ts';
import { grownLayout, patternsOf } from './rules.ts';
import { findFlow, type GrownFlow, isLasting, type NoFlow, type PlanCheck } from './search.ts';
import { tryPatterns } from './trials.ts';

/** Once the search has given up on so many sizes, the others are taken to be no easier. */
export const SIZES_GIVEN_UP = 6;

/** Whether these patterns might mend a fault of the graph as it is written. */
function mayOutgrow(root: GraphPlan, layout: GraphPlan['layout'], fault: Diagnostic): boolean {
  const patterns = patternsOf(layout).map(([, pattern]) => pattern);
  const rooms = patterns.flatMap(({ rooms = {} }) => Object.values(rooms));
  // Only an earlier gate makes the player take an ability along.
  if (fault.code === 'ability-left-behind') return rooms.some(({ needs }) => needs);
  // The links at fault lie behind a portal.
  if (fault.code === 'no-way-back') return false;
  if (fault.code !== 'too-many-locks') return !isLasting(fault);
  // Where every link has a way round, so have all that it grows into, unless they bar a way.
  const barsWay = patterns.some(({ links }) => links.some(({ oneWay }) => oneWay));
  return barsWay || graphLockChecks.lockable(root).length > 0;
}

type Round = (check: PlanCheck) => Diagnostic[] | Stepper<Diagnostic[]>;

export class SizeSurvey {
  readonly diagnostics: Diagnostic[] = [];
  readonly sizes: number[] = [];
  readonly plan: GraphPlan;
  /** These three are there unless the diagnostics refuse the plan. The first is the graph as it is written. */
  root!: GraphPlan;
  grammar!: Grammar;
  someSize!: number;
  private readonly samples = new Map<number, GrownFlow | NoFlow>();

  private constructor(plan: GraphPlan) {
    this.plan = plan;
  }

  static *steps(plan: GraphPlan, check: PlanCheck): Stepper<SizeSurvey> {
    const made = new SizeSurvey(plan);
    const rounds: Round[] = [made.readWording, made.readRoot, made.readPatterns, made.readPins, made.readSizes];
    for (const round of rounds) {
      const found = round.call(made, check);
      made.diagnostics.push(...(Array.isArray(found) ? found : yield* found));
      if (made.diagnostics.some(isFailure)) break;
      yield { stage: 'check', share: 0 };
    }
    return made;
  }

  /** A flow of the size from a stream of its own, so that every seed and every machine agrees on which sizes there are. */
  *sample(size: number, check: PlanCheck): Stepper<GrownFlow | NoFlow> {
    const { plan, grammar, samples } = this;
    if (!samples.has(size)) samples.set(size, yield* findFlow(plan, grammar, size, streamOf('flow', size), check));
    return samples.get(size)!;
  }

  private readWording(): Diagnostic[] {
    return [...checkWording(this.plan.layout)].filter((fault) => !!fault);
  }

  private *readRoot(check: PlanCheck): Stepper<Diagnostic[]> {
    // Pins may name rooms that are still to grow.
    const { layout } = this.plan;
    const root = (this.root = withOwnLayout(this.plan, grownLayout({ ...layout, pins: undefined }, [])));
    return (yield* check(root)).filter((fault) => isFailure(fault) && !mayOutgrow(root, layout, fault));
  }

  private *readPatterns(check: PlanCheck): Stepper<Diagnostic[]> {
    const trials = yield* tryPatterns(this.plan, check);
    const { remarks } = trials;
    if (remarks.some(isFailure)) return remarks;
    this.grammar = new Grammar(this.plan, trials);
    const idle = patternsOf(this.plan.layout).flatMap(([id, pattern]) => {
      const trial = trials.patterns.get(id);
      if (trial?.fits.size || pattern.max === 0) return [];
      const fault =
        trial?.fault ??
        impossible('no-flow', 'no link may grow into it', at(pattern, '', 'name it in the `grow` of a link'));
      const { code, message, kind, ...details } = fault;
      const notes = [noteAt(pattern, 'min', `its \`min\` is ${pattern.min}`), ...(fault.notes ?? [])];
      return pattern.min
        ? impossible(code, `the pattern \`${id}\` cannot be used: ${message}`, { ...details, notes })
        : warning(
            code === 'no-flow' ? 'unused-pattern' : 'unfit-pattern',
            `the pattern \`${id}\` is never used: ${message}`,
            details,
          );
    });
    return [...remarks, ...idle];
  }

  private readPins(): Diagnostic[] {
    try {
      pinnedGrowth(this.plan, this.grammar, Infinity);
      return [];
    } catch (error) {
      if (error instanceof LevelError) return error.diagnostics;
      throw error;
    }
  }

  private *readSizes(check: PlanCheck): Stepper<Diagnostic[]> {
    const [low, high] = this.plan.layout.size!;
    for (let size = low; size <= high; size++) this.sizes.push(size);
    const size = yield* this.findSize(check);
    if (size === undefined) return [this.refusal([...this.samples.values()] as NoFlow[])];
    const { plan, grown } = this.samples.get((this.someSize = size)) as GrownFlow;
    return (yield* check(plan)).filter(({ message }) => !grown.some(({ id }) => message.includes(`\`${id}.`)));
  }

  /** One that has a flow. Where short searches find none, small sizes may still have few enough flows to try them all. */
  private *findSize(check: PlanCheck): Stepper<number | undefined> {
    const givenUp: number[] = [];
    for (const size of streamOf('sizes').shuffle([...this.sizes])) {
      const sample = yield* this.sample(size, check);
      if ('plan' in sample) return size;
      if (!sample.isProof && givenUp.push(size) >= SIZES_GIVEN_UP) return undefined;
    }
    for (const size of givenUp.sort((a, b) => a - b)) {
      const sample = yield* findFlow(this.plan, this.grammar, size, streamOf('flow', size), check, true);
      this.samples.set(size, sample);
      if ('plan' in sample) return size;
      if (!sample.isProof) return undefined;
    }
  }

  private refusal(failures: NoFlow[]): Diagnostic {
    const { layout } = this.plan;
    const refuse = failures.every(({ isProof }) => isProof) ? impossible : outOfBudget;
    const wanted = `${rangeText(layout.size!)} rooms`;
    const lead = refuse === impossible ? `no flow of ${wanted} can be grown` : `no flow of ${wanted} was found`;
    const { fault, culprit } = failures.find((each) => each.fault) ?? {};
    if (!fault) return refuse('no-flow', ...this.miscount(lead));
    const { kind, code, message, notes = [], ...details } = fault;
    const blamed = culprit
      ? [noteAt(layout.patterns![culprit.pattern], '', `this came with the pattern \`${culprit.pattern}\``)]
      : [];
    return refuse('no-flow', `${lead}: in the last one tried, ${message}`, {
      ...details,
      notes: [...blamed, ...notes],
    });
  }

  /** Why the numbers do not come out. */
  private miscount(lead: string): [string, ReturnType<typeof at>] {
    const { layout } = this.plan;
    const { root, productions } = this.grammar;
    const owed = productions.filter(({ min }) => min);
    const least = root.names.length + sum(owed.map(({ min, rooms }) => min * rooms));
    const notes = (some: typeof productions) =>
      some.slice(0, 12).map(({ id, rules, rooms }) => {
        const limits = (['min', 'max'] as const).flatMap((key) => (rules[key] ? `a \`${key}\` of ${rules[key]}` : []));
        const within = limits.length ? `, with ${limits.join(' and ')}` : '';
        return noteAt(rules, 'min', `\`${id}\` adds ${counted(rooms, 'room')}${within}`);
      });
    if (least > layout.size![1]) {
      const cause = owed.length ? `with the \`min\` of ${listed(owed.map(({ id }) => id))}` : 'as it is written';
      const help = `raise \`size\` to ${least}${owed.length ? ', or lower a `min`' : ''}`;
      return [`${lead}: ${cause}, the graph has at least ${least}`, at(layout, 'size', help, notes(owed))];
    }
    const names = listed(productions.map(({ id }) => id)) || 'no patterns';
    const help =
      'widen `size`, ease a `min` or `max`, give rooms more doors, or add a pattern of one room whose links `grow`';
    return [`${lead} from ${names}`, at(layout, 'size', help, notes(productions))];
  }
}
