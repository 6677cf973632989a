import { type Diagnostic, isFailure, LevelError } from '../core/diagnostics.ts';
import type { Stepper } from '../core/stepper.ts';
import { findConflict, type Prover } from '../layout/reasons/conflict.ts';
import { changesFor } from '../layout/reasons/cures.ts';
import { isAssembled } from '../layout/reasons/rooms.ts';
import type { Job } from '../model/job.ts';
import { layoutKindOf } from '../model/modules.ts';
import { build, type BuildError, type Heading } from './build.ts';

// Explaining a failure takes at most about three times the steps of the search that failed.
const PROOFS = 60;
const PROOF_BUDGET = 0.02;
const CURES = 20;
const CURE_BUDGET = 0.1;

function* failureOf(work: Stepper<unknown>): Stepper<Diagnostic[]> {
  try {
    yield* work;
    return [];
  } catch (error) {
    if (error instanceof LevelError) return error.diagnostics.filter(isFailure);
    throw error;
  }
}

export function proverFor(job: Job): Prover {
  let left = PROOFS;
  return function* (plan) {
    if (left-- <= 0) return false;
    const kind = layoutKindOf(plan);
    const refusals = kind.check(plan).filter(isFailure);
    const failure = refusals.length
      ? refusals
      : yield* failureOf(kind.layOut({ ...job, plan, budget: PROOF_BUDGET, accept: undefined, watch: undefined }));
    return failure.length > 0 && failure.every((diagnostic) => diagnostic.kind === 'impossible');
  };
}

/**
 * Sharpens why a route or graph failed: narrows it to the rooms and rules that conflict, then tries small changes and
 * names one only if it gives a level.
 */
export function* explain(
  job: Job,
  heading: Heading,
  { diagnostics: failure, during }: BuildError,
): Stepper<Diagnostic[]> {
  const { plan } = job;
  if (during === 'populating' || !isAssembled(plan) || failure.some(({ kind }) => kind === 'invalid')) return failure;
  const proved = failure[0].kind === 'impossible';
  const conflict = during === 'search' ? yield* findConflict(plan, proved, proverFor(job)) : undefined;
  const [first, ...rest] = conflict ? [conflict.diagnostic] : failure;

  const said = [first, ...(first.notes ?? []), ...failure].map(({ message }) => message).join();
  for (const change of changesFor(plan, (name) => said.includes(`\`${name}\``)).slice(0, CURES)) {
    if (
      (yield* failureOf(
        build({ ...job, plan: change.plan, budget: CURE_BUDGET * job.budget, watch: undefined }, heading),
      )).length
    )
      continue;
    return [
      {
        ...first,
        help: `${first.kind === 'budget' ? 'a level may still exist; ' : ''}${change.text} solves this seed`,
      },
      ...rest,
    ];
  }
  return [first, ...rest];
}
