// The faults that every layout can have: one code and one wording for each.
import { type Diagnostic, impossible, invalid, type Note, outOfBudget } from '../../core/diagnostics.ts';
import { counted, grouped, listed } from '../../core/words.ts';
import { type Located, placeOf } from '../../model/origin.ts';

/** Where a diagnostic points, and what it suggests. */
export const at = (rule: Located | undefined, key: string, help: string, notes?: Note[]) => ({
  ...placeOf(rule, key),
  help,
  ...(notes && { notes }),
});
export type Details = ReturnType<typeof at>;

export const noteAt = (rule: Located | undefined, key: string, message: string): Note => ({
  ...placeOf(rule, key),
  message,
});

/** "`a`, `b` and `c`", for pieces, sites or rooms. */
export const namesOf = (named: Iterable<{ id: string }>, last?: 'and' | 'or', most?: number) =>
  listed(new Set(Array.from(named, ({ id }) => id)), last, most);

/** What a check has to say, among the conditions that did not hold. */
export type Refusals = Iterable<Diagnostic | false | undefined>;

/** The faults of the first check that finds any. So each may assume that those before it found none. */
export function firstFaults<Subject>(subject: Subject, checks: ((subject: Subject) => Refusals)[]): Diagnostic[] {
  for (const check of checks) {
    const faults = [...check(subject)].filter((fault) => !!fault);
    if (faults.length) return faults;
  }
  return [];
}

/** Builds the tables that some checks ask for, by running them. True if they find no fault. */
export function* tablesOfChecks<Subject>(
  subject: Subject,
  checks: ((subject: Subject) => Refusals)[],
): Generator<unknown, boolean> {
  for (const check of checks) {
    for (const fault of check(subject)) {
      if (fault) return false;
      yield;
    }
    yield;
  }
  return true;
}

/** `what` ends in a number that is past the limit. */
export const tooLarge = (what: string, limit: number, details: Details) =>
  invalid('too-large', `${what}, and the limit is ${grouped(limit)}`, details);

/** `where` starts with its preposition, as in "in the room `vault`". */
export const noPieces = (where: string, rule: Located | undefined, help = 'widen `use`, or narrow `except`') =>
  impossible('no-pieces', `no piece can go ${where}`, at(rule, 'use', help));

/** A complete search has ended. */
export const noLayout = (what: string, details: Details) =>
  impossible('no-layout', `${what}: every way of placing the pieces was tried`, details);

/** The budget is spent. `progress` is such as "placed 11 of 14 rooms". */
export function stuck(seed: string, progress: string, steps: number, details: Details): Diagnostic {
  const help = `a level may still exist: ${details.help && `${details.help}; or `}raise the budget`;
  return outOfBudget('stuck', `seed ${seed} ${progress} in ${counted(steps, 'step')}`, { ...details, help });
}
