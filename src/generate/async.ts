import type { Progress, Stepper } from '../core/stepper.ts';
import type { Level } from '../model/level.ts';
import type { Request } from './request.ts';

export interface AsyncRequest extends Request {
  signal?: { throwIfAborted(): void };
  onProgress?: (progress: Progress) => void;
  /** Milliseconds of work between pauses. */
  slice?: number;
}

// eslint-disable-next-line no-restricted-globals -- the clock decides when to pause, never what is made
const now = () => Date.now();

export async function inSlices(steps: Stepper<Level>, request: AsyncRequest): Promise<Level> {
  const { signal, onProgress, slice = 8 } = request;
  signal?.throwIfAborted();
  for (let pauseAt = now() + slice; ;) {
    const step = steps.next();
    if (step.done) {
      onProgress?.({ stage: 'done', share: 1 });
      return step.value;
    }
    if (now() < pauseAt) continue;
    onProgress?.(step.value);
    await new Promise((resume) => setTimeout(resume));
    signal?.throwIfAborted();
    pauseAt = now() + slice;
  }
}
