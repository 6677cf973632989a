// Where actors do not fit, the level is laid out again with all its pieces pinned but those that are to change.
import { type Diagnostic, isFailure, LevelError } from '../../core/diagnostics.ts';
import type { Stepper } from '../../core/stepper.ts';
import { replay } from '../../layouts/shared/result.ts';
import { outerOf } from '../../model/inner-level.ts';
import type { Job } from '../../model/job.ts';
import type { Layout, Level } from '../../model/level.ts';
import { layoutKindOf } from '../../model/modules.ts';
import type { Piece } from '../../model/piece.ts';
import type { Pin } from '../../model/pins.ts';
import { withHeldLayout } from '../../model/plan.ts';
import type { LayoutRules } from '../../model/recipe.ts';
import { regionOf } from '../../model/region.ts';
import { type RoomChange, Changes, type Shortage } from './changes.ts';

/** A layout, populated as far as all fitted. */
export interface Outcome {
  level: Level;
  misfit?: Diagnostic;
}

/** Budgets for a change of a few pieces, and of all. They are not the request's, on which no level may depend. */
const BUDGETS = { local: 0.005, whole: 0.1 };

/** Every try lays out the whole level. So many pieces in all take a second or two; a small level counts as 100. */
const PIECES_TRIED = { most: 40_000, leastATry: 100 };

/**
 * After so many layouts that no change helped, or searches that ran out of steps, room is made only for the least of a
 * range, without which there is no level.
 */
const FUTILE = { layouts: 3, searches: 24 };

const shortages = new WeakMap<Diagnostic, Shortage>();

export function noteShortage(misfit: Diagnostic, shortage: Shortage): Diagnostic {
  shortages.set(misfit, shortage);
  return misfit;
}

function isFurther({ misfit }: Outcome, before: Shortage): boolean {
  if (!misfit) return true;
  const gaps = shortages.get(misfit)?.progress.map((value, i) => value - before.progress[i]);
  return (gaps?.find(Boolean) ?? 0) > 0;
}

const idsOf = (pieces: Piece[]) => pieces.map(({ id }) => id);
const rowOf = ({ area, rule, within, chain, link }: Pin) => JSON.stringify([area, rule, within, chain, link]);

/** Puts a pin after the last of a row, and lets the row have the size that this gives it. */
function lengthen(pins: Map<number, Pin>, { after, use }: Required<RoomChange>['added']): Pin {
  const { area, rule, within, chain, step = 0 } = pins.get(after) ?? {};
  const added: Pin = { area, rule, within, chain, step: step + 1, use: idsOf(use) };
  for (const pin of pins.values())
    if (rowOf(pin) === rowOf(added) && pin.of !== undefined) Object.assign(pin, { of: step + 2, length: undefined });
  return added;
}

/** Undefined if the rules do not allow the change. */
function* layOutChanged(job: Job, level: Level, change: RoomChange, budget: number): Stepper<Layout | undefined> {
  const { plan } = job;
  const { loose, uses, added, slides } = change;
  const kind = layoutKindOf(plan);
  const { pins, rules, reorder } = kind.hold!(plan, outerOf(level), loose, slides) ?? {};
  if (!pins || (added && !pins.has(added.after))) return undefined;
  const more = added ? [lengthen(pins, added)] : [];
  for (const index of loose) {
    const [pin, use] = [pins.get(index), uses.get(index)];
    if (pin && use) pin.use = idsOf(use);
    // A loose corridor may take any length, and a cap is chosen as ever.
    else if (pin && (pin.link ?? pin.cap) !== undefined) pins.delete(index);
  }
  const allPins = [...(regionOf(plan).pins ?? []), ...pins.values(), ...more];
  const held = withHeldLayout(plan, { ...rules, pins: allPins } as LayoutRules);
  if (kind.check(held).some(isFailure)) return undefined;
  yield { stage: 'layout', share: 0 };
  const layout = yield* kind.layOut({ ...job, plan: held, budget, watch: undefined });
  return replay(job, reorder?.(layout) ?? layout);
}

/** Serves all the layouts of one job, so that a recipe which nothing helps does not pay for each of them. */
export class RoomMaker {
  private left = PIECES_TRIED.most;
  private readonly futile = { layouts: 0, searches: 0 };

  /** Makes one change after another, for as long as each lets more actors in. */
  *run(job: Job, first: Outcome, fill: (layout: Layout) => Stepper<Outcome>): Stepper<Outcome> {
    changing: for (let outcome = first, nth = 0; ; nth++) {
      const { level, misfit } = outcome;
      const shortage = misfit && shortages.get(misfit);
      if (!shortage || !layoutKindOf(job.plan).hold) return outcome;
      yield { stage: 'spawn', share: 0 };
      const changes = new Changes(job.plan, level, shortage, job.stream('layout', 'room', job.attempt, nth));
      for (const [change, budget] of this.afford(changes, level)) {
        if (!this.isWorthIt(shortage)) break;
        yield { stage: 'spawn', share: 0 };
        try {
          const layout = yield* layOutChanged(job, level, change, budget);
          const next = layout && (yield* fill(layout));
          if (!next || !isFurther(next, shortage)) continue;
          outcome = next;
          continue changing;
        } catch (error) {
          if (!(error instanceof LevelError)) throw error;
          if (error.diagnostics[0].kind === 'budget') this.futile.searches++;
        }
      }
      this.futile.layouts++;
      return outcome;
    }
  }

  private isWorthIt({ order, progress: [, , placed] }: Shortage): boolean {
    const { layouts, searches } = this.futile;
    return placed < order.count[0] || (layouts < FUTILE.layouts && searches < FUTILE.searches);
  }

  private *afford(changes: Changes, { pieces }: Level): Generator<[RoomChange, budget: number]> {
    for (const change of changes.local()) {
      if ((this.left -= Math.max(PIECES_TRIED.leastATry, pieces.length)) < 0) break;
      yield [change, BUDGETS.local];
    }
    const whole = changes.whole();
    if (whole) yield [whole, BUDGETS.whole];
  }
}
