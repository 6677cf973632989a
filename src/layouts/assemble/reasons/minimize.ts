import type { Stepper } from '../../../core/stepper.ts';

/** Drops entries for as long as what is left still fails: large runs first, so that a small core is found in few tests. */
export function* minimize<Entry>(entries: Entry[], fails: (kept: Entry[]) => Stepper<boolean>): Stepper<Entry[]> {
  let kept = entries;
  for (
    let run = Math.ceil(kept.length / 2), before = Infinity;
    run > 1 || kept.length < before;
    run = Math.ceil(run / 2)
  ) {
    if (run <= 1) before = kept.length;
    for (let first = 0; first < kept.length;) {
      const rest = kept.filter((_, i) => i < first || i >= first + run);
      if (rest.length && (yield* fails(rest))) kept = rest;
      else first += run;
    }
  }
  return kept;
}
