// What the layouts that were given up teach the next one.
import type { Diagnostic } from '../core/diagnostics.ts';
import { culpritOf, type Job, STRIKES } from '../model/job.ts';
import type { Level } from '../model/level.ts';
import { moduleOf } from '../model/modules.ts';
import { derivePlan, type Plan } from '../model/plan.ts';
import type { AllModules } from './needs.ts';
import { fitsLayout } from './stages.ts';

/** How many layouts are tried when what goes in them does not fit. */
const LAYOUTS_TRIED = 40;

/** A walk keeps within the footprint of other floors by luck alone, and that shows before it is filled. */
const ALIGNMENTS_TRIED = 1000;

/** With a weight of 0, a piece is placed only for its `min`, or by a rule that takes nothing else. */
const shunning = (plan: Plan, ids: string[]): Plan =>
  derivePlan(plan, JSON.stringify(['shunning', ids]), () => ({
    pieces: plan.pieces.map((piece) =>
      ids.includes(piece.id) ? { ...piece, weight: 0, weightByDepth: undefined } : piece,
    ),
  }));

export class Retries {
  /** By piece, how often it was blamed. */
  readonly strikes: Map<string, number>;
  /** The pieces that the next layout does without, if it can. The latest is last. */
  readonly shunned: string[];
  private readonly job: Job;
  private rules: Plan;
  private layouts = 0;
  private alignments = 0;

  constructor(job: Job) {
    [this.job, this.rules, this.strikes] = [job, job.plan, new Map(job.strikes)];
    this.shunned = [...this.strikes.keys()].filter((id) => this.strikes.get(id)! >= STRIKES);
  }

  /** For the next layout. */
  get plan(): Plan {
    return this.shunned.length ? shunning(this.rules, [...this.shunned]) : this.rules;
  }

  /** False if no other layout is to be tried. */
  learn(level: Level, misfit: Diagnostic): boolean {
    const { plan, budget } = this.job;
    const spent =
      misfit.code === 'outside-footprint' ? ++this.alignments / ALIGNMENTS_TRIED : ++this.layouts / LAYOUTS_TRIED;
    if (misfit.kind !== 'budget' || spent >= budget) return false;
    if (misfit.code === 'too-few-places')
      this.rules = moduleOf<AllModules['parts']>(plan, 'parts').withShortfall(plan, level);
    const { portals } = plan.modules as Partial<AllModules>;
    const twoWay = portals?.withoutDrops(this.rules, level, this.layouts + this.alignments);
    if (twoWay && fitsLayout(twoWay)) this.rules = twoWay;
    const culprit = culpritOf.get(misfit);
    if (culprit) {
      const before = this.strikes.get(culprit.id) ?? 0;
      this.strikes.set(culprit.id, before + culprit.strikes);
      if (before < STRIKES && before + culprit.strikes >= STRIKES) this.shunned.push(culprit.id);
    }
    return true;
  }
}
