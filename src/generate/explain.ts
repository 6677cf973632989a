import type { Diagnostic } from '../core/diagnostics.ts';
import type { Stepper } from '../core/stepper.ts';
import { isAssembled } from '../layout/assemble/kit.ts';
import { failureOf, findConflict } from '../layout/reasons/conflict.ts';
import { changesFor } from '../layout/reasons/cures.ts';
import type { Job } from '../model/job.ts';
import { build, type BuildError, type Heading } from './build.ts';

/** At most so many changes are tried, each with this share of the budget. */
const CURES = 20;
const CURE_BUDGET = 0.1;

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
  const conflict = during === 'search' ? yield* findConflict(job, failure[0].kind === 'impossible') : undefined;
  const [first, ...rest] = conflict ? [conflict.diagnostic] : failure;

  const said = [first, ...(first.notes ?? []), ...rest].map(({ message }) => message).join();
  for (const change of changesFor(plan, (name) => said.includes(`\`${name}\``)).slice(0, CURES)) {
    const trial = { ...job, plan: change.plan, budget: CURE_BUDGET * job.budget, watch: undefined };
    if (yield* failureOf(build(trial, heading))) continue;
    const help = `${first.kind === 'budget' ? 'a level may still exist; ' : ''}${change.text} solves this seed`;
    return [{ ...first, help }, ...rest];
  }
  return [first, ...rest];
}
