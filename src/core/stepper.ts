import { type Diagnostic, LevelError } from './diagnostics.ts';

export interface Progress {
  stage: string;
  /** How much of the stage is done, from 0 to 1. It can fall when a search backs up. */
  share: number;
}

/** Work that can be paused. It yields after each batch of roughly a millisecond, never after each step. */
export type Stepper<Result> = Generator<Progress, Result, void>;

export function runToEnd<Result>(stepper: Stepper<Result>): Result {
  for (;;) {
    const step = stepper.next();
    if (step.done) return step.value;
  }
}

/** Pauses after each item of some work. */
export function* pausing(stage: string, work: Iterable<unknown> = [], share = 0): Stepper<void> {
  for (const items = work[Symbol.iterator](); !items.next().done;) yield { stage, share };
}

/** Undefined if the work succeeds. */
export function* failureOf(work: Stepper<unknown>): Stepper<Diagnostic | undefined> {
  try {
    yield* work;
  } catch (error) {
    if (error instanceof LevelError) return error.diagnostics[0];
    throw error;
  }
}
