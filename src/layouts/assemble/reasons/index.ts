import type { Diagnostic } from '../../../core/diagnostics.ts';
import { failureOf, type Stepper } from '../../../core/stepper.ts';
import type { Job } from '../../../model/job.ts';
import type { Level } from '../../../model/level.ts';
import type { Plan } from '../../../model/plan.ts';
import { missOf } from '../../../space/spots/miss.ts';
import { noteAt } from '../../shared/faults.ts';
import { nearestTile } from '../../walk/classes.ts';
import { walkCauseOf } from '../../walk/reasons.ts';
import { isAssembled } from '../kit.ts';
import { blame } from './blame.ts';
import { findConflict } from './conflict.ts';
import { changesFor } from './cures.ts';
import { DOOR_HELP } from './doorless.ts';
import { respellings } from './spelling.ts';
import { namedWithoutDoors } from './unused.ts';

/** At most so many changes are tried, each with this share of the budget. */
const CURES = 20;
const CURE_BUDGET = 0.1;

/** These name the very rule at fault, which is better than dropping it or what holds it. */
const OWN_CURES = ['no-such-door', 'too-near', 'no-weight'];

/** A piece with no door may be why a rule runs short, though it is not all that the rule takes. */
function withDoorless(plan: Plan, diagnostic: Diagnostic): Diagnostic {
  const notes = namedWithoutDoors(plan)
    .filter(({ id }) => !diagnostic.notes?.some(({ message }) => message === `\`${id}\` is defined here`))
    .map((piece) => noteAt(piece, '', `\`${piece.id}\` has no door`));
  return notes.length ? { ...diagnostic, notes: [...(diagnostic.notes ?? []), ...notes] } : diagnostic;
}

/**
 * Sharpens why a layout failed: narrows a route or graph to the rooms and rules that conflict, then tries small changes
 * and names one only if it gives a level.
 */
function* explain(
  job: Job,
  build: (trial: Job) => Stepper<Level>,
  { diagnostics: failure, during }: { diagnostics: Diagnostic[]; during: string },
): Stepper<Diagnostic[]> {
  const { plan } = job;
  if (during === 'populating' || failure.some(({ kind }) => kind === 'invalid')) return failure;
  const isNarrowed = during === 'search' && isAssembled(plan);
  const conflict = isNarrowed ? yield* findConflict(job, failure[0].code === 'no-layout') : undefined;
  const [cause, ...rest] = conflict ? [conflict.diagnostic] : failure;
  const first = withDoorless(plan, cause);

  // Where a door is wanting, dropping the rule that asks for the piece is no cure.
  const isCurable = isAssembled(plan) && cause.help !== DOOR_HELP && !OWN_CURES.includes(cause.code);
  const said = [cause, ...(cause.notes ?? []), ...rest].map(({ message }) => message).join();
  const changes = isCurable ? changesFor(plan, (name) => said.includes(`\`${name}\``)).slice(0, CURES) : [];
  const hope = first.kind === 'budget' ? 'a level may still exist; ' : '';
  const cures = changes.map((change) => ({ ...change, help: `${hope}${change.text} solves this seed` }));
  for (const cure of [...respellings(plan), ...cures]) {
    const trial = { ...job, plan: cure.plan, budget: CURE_BUDGET * job.budget, watch: undefined };
    if (!(yield* failureOf(build(trial)))) return [{ ...first, help: cure.help }, ...rest];
  }
  return [first, ...rest];
}

export const reasons = { explain, blame, missOf, nearestTile, walkCauseOf };
