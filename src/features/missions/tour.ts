// Past a one-way link, or a drop that cannot be climbed, there is no way back. All of a mission can be done if of any
// two of its stops one leads to the other, and each leads to those that must follow it.
import { nearest, type Vec } from '../../core/geometry.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { reachOf } from '../../play/crossings.ts';
import { hasOneWays, leadsTo } from '../../play/progress/one-way.ts';
import type { Reaching } from '../../play/reach.ts';
import { type Chosen, extracts, isPlaceless } from './rules.ts';
import type { ObjectiveRule } from './schema.ts';

/** The name of an objective's own point, where the stages without a `target` take place. */
export const OWN_POINT = '';

/** A point, its piece, and that piece's ground, from which what hangs in the air is dealt with. */
export interface Whereabouts {
  at: Vec;
  piece?: number;
  spots: readonly Vec[];
}

/** Somewhere that the players must be. Each stage has two steps: its `target`, then its `to`. */
interface Stop extends Pick<Whereabouts, 'at' | 'piece'> {
  objective: Chosen;
  step: number;
}

/** The steps that take place at a target, the start, the goal or the objective's own point. */
function stepsAt({ stages }: ObjectiveRule, name: string): number[] {
  const steps: number[] = [];
  for (const [index, stage] of stages.entries()) {
    const { target = OWN_POINT, to } = stage;
    if (to === name) steps.push(2 * index + 1);
    if (target !== name || isPlaceless(stage)) continue;
    steps.push(2 * index);
    // From here on it is wherever it was taken.
    if (to !== undefined) break;
  }
  return steps;
}

/** The stops of the objectives that have been placed so far. */
export class Tour {
  private readonly plan: Plan;
  private readonly level: Level;
  /** Only for a player who falls. */
  private readonly reach?: Reaching;
  private readonly stops: Stop[] = [];

  constructor(plan: Plan, level: Level) {
    this.plan = plan;
    this.level = level;
    this.reach = plan.view === 'side' ? reachOf(plan, level) : undefined;
  }

  /** Whether everything can still be done if these places of an objective all lie there. */
  allows(objective: Chosen, names: string[], where: Whereabouts): boolean {
    return this.stopsAt(objective, names, where).every((stop) => this.fits(stop));
  }

  /** Adds one place of an objective, if that is allowed. */
  visit(objective: Chosen, name: string, where: Whereabouts): boolean {
    const stops = this.stopsAt(objective, [name], where);
    if (!stops.every((stop) => this.fits(stop))) return false;
    this.stops.push(...stops.filter((stop) => !this.stops.some((other) => this.areAlike(stop, other))));
    return true;
  }

  private stopsAt(objective: Chosen, names: string[], { at, piece, spots }: Whereabouts): Stop[] {
    const { plan, level, reach } = this;
    if (!reach && !hasOneWays(level)) return [];
    const reachable = !reach || reach.has(at) ? at : (nearest(spots, at) ?? at);
    const steps = names.flatMap((name) => stepsAt(plan.objectives![objective.id], name));
    return steps.map((step) => ({ objective, step, at: reachable, piece }));
  }

  private fits(stop: Stop): boolean {
    return this.stops.every((other) => {
      const [forth, back] = [this.leads(stop, other), this.leads(other, stop)];
      return forth === back ? forth : forth ? !this.precedes(other, stop) : !this.precedes(stop, other);
    });
  }

  private areAlike(a: Stop, b: Stop): boolean {
    return a.objective === b.objective && a.step === b.step && this.leads(a, b) && this.leads(b, a);
  }

  private leads(from: Stop, to: Stop): boolean {
    return leadsTo(this.level, from.piece, to.piece) && (this.reach?.leads(from.at, to.at) ?? true);
  }

  /** Stages go in order, deliveries wait for the core, and an extraction waits for everything. */
  private precedes(first: Stop, second: Stop): boolean {
    if (first.objective === second.objective) return first.step < second.step;
    const [rule, later] = [first, second].map(({ objective }) => this.plan.objectives![objective.id]);
    if (extracts(rule)) return false;
    const isLeaving = extracts({ stages: later.stages.slice(0, (second.step >> 1) + 1) });
    return isLeaving || (first.objective.slot === 'core' && second.objective.slot === 'delivery');
  }
}
