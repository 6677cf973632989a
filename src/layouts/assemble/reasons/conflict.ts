import { type Diagnostic, impossible } from '../../../core/diagnostics.ts';
import { failureOf, type Stepper } from '../../../core/stepper.ts';
import type { Job } from '../../../model/job.ts';
import { layoutKindOf } from '../../../model/modules.ts';
import { at, noteAt } from '../../shared/faults.ts';
import { isGraph } from '../graph/network.ts';
import type { AssemblyPlan } from '../kit.ts';
import type { RoutePlan } from '../route/spec.ts';
import type { ProofJob } from '../solve.ts';
import { type Rule, removableRules } from './edits.ts';
import { graphParts, routeParts } from './parts.ts';
import { minimize } from './minimize.ts';

/** Narrowing takes at most so many searches, each with this budget. One that spends it all counts as several. */
const PROOFS = 60;
const PROOF_BUDGET = 0.06;
const SPENT = 4;

export interface Conflict {
  diagnostic: Diagnostic;
  /** The plan with only the blamed rules, and the indexes of its blamed links or sections. */
  eased: AssemblyPlan;
  part: number[];
}

/** The smallest set of rooms or sections, and of rules, that conflict. If the whole is not `proved` to fail, a part of it must be. */
export function* findConflict(job: Job, proved: boolean): Stepper<Conflict | undefined> {
  const plan = job.plan as AssemblyPlan;
  const parts = isGraph(plan) ? graphParts(plan) : routeParts(plan as RoutePlan);
  const all = removableRules(plan);
  const keeping = (kept: Rule[]) =>
    all.reduce((eased, rule) => (kept.includes(rule) ? eased : rule.without(eased)), plan);
  const isLocal = ({ key }: Rule) => !parts.needWhole.includes(key);

  let proofs = PROOFS;
  function* fails(eased: AssemblyPlan, part: number[]): Stepper<boolean> {
    const kind = layoutKindOf(plan);
    // Pieces of weight 0 come in with their rule gone, and may not go with the others.
    if (proofs <= 0 || kind.check(eased).some((fault) => fault.kind === 'invalid')) return false;
    const trial: ProofJob = {
      ...job,
      plan: eased,
      isTrial: true,
      budget: PROOF_BUDGET,
      accept: undefined,
      watch: undefined,
    };
    const search = part.length < parts.whole.length ? parts.search(trial, part) : kind.layOut(trial);
    if (!search) return false;
    const outcome = (yield* failureOf(search))?.kind;
    proofs -= outcome === 'budget' ? SPENT : 1;
    return outcome === 'impossible';
  }
  function* failingSuspect(eased: AssemblyPlan): Stepper<number[] | undefined> {
    for (const suspect of parts.suspects) if (yield* fails(eased, suspect)) return suspect;
  }

  let rules = proved ? all : all.filter(isLocal);
  const found = proved ? parts.whole : yield* failingSuspect(keeping(rules));
  if (!found) return undefined;
  if (rules.length)
    rules = (yield* fails(keeping([]), found)) ? [] : yield* minimize(rules, (kept) => fails(keeping(kept), found));
  const eased = keeping(rules);
  const part = rules.every(isLocal) ? yield* minimize(found, (kept) => fails(eased, kept)) : found;

  const blamed = parts.describe(part);
  const notes = [...blamed.notes, ...rules.map(({ holder, key, text }) => noteAt(holder, key, `with ${text}`))];
  const details = at(blamed.rules, '', 'change one of the lines named here', notes);
  return { diagnostic: impossible('no-layout', blamed.message, details), eased, part };
}
