/** Work that pauses whenever its meter says so. */
export type Work<Result = void> = Generator<void, Result, void>;

/** About a millisecond of the simplest steps: a cell searched, a vertex moved. */
const BATCH = 10_000;

/** Counts steps, for the budget and for pauses. */
export class Meter {
  steps = 0;
  private pauseAt = BATCH;

  /** Whether it is time to pause. */
  spend(steps = 0): boolean {
    this.steps += steps;
    if (this.steps < this.pauseAt) return false;
    this.pauseAt = this.steps + BATCH;
    return true;
  }
}
