import type { Progress } from '../core/stepper.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import { generateSteps } from './index.ts';
import type { Request } from './request.ts';

export interface AsyncRequest extends Request {
  signal?: { throwIfAborted(): void };
  onProgress?: (progress: Progress) => void;
  /** Milliseconds of work between pauses. */
  slice?: number;
}

// eslint-disable-next-line no-restricted-globals -- the clock decides when to pause, never what is made
const now = () => Date.now();

/** The level that `generate` gives, made in slices so that a page stays responsive. */
export async function generateAsync(bundle: Bundle, request: AsyncRequest): Promise<Level> {
  const { signal, onProgress, slice = 8 } = request;
  const steps = generateSteps(bundle, request);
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
