import { availableParallelism } from 'node:os';
import { Tinypool } from 'tinypool';
import type { Range } from '../core/random.ts';
import type * as tasks from './sweep-worker.ts';

/** Long enough to dwarf the cost of handing it over, and short enough for progress and interrupts. */
const BATCH_MS = 750;
const LARGEST_BATCH = 2000;

export interface Spread {
  seeds: Range;
  /** By default, one for each core. */
  workers?: number;
  /** Ends the work early, after the batches that are done. */
  signal?: AbortSignal;
}

/** `Promise.race` with one lasting promise of the abort would keep every batch's result until the end. */
function unlessAborted<Value>(work: Promise<Value>, signal?: AbortSignal): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const stop = () => resolve(undefined);
    if (signal?.aborted) return stop();
    signal?.addEventListener('abort', stop);
    work.finally(() => signal?.removeEventListener('abort', stop)).then(resolve, reject);
  });
}

/** Runs a task over a range of seeds on several threads, and gives the batches' results in the order of their seeds. */
export async function* inBatches<Name extends keyof typeof tasks>(
  name: Name,
  setup: tasks.WorkerSetup,
  { seeds: [first, last], workers = availableParallelism(), signal }: Spread,
  prepare: (range: Range) => Promise<tasks.Batch> | tasks.Batch = (range) => ({ range }),
): AsyncGenerator<{ range: Range; result: ReturnType<(typeof tasks)[Name]> }> {
  const threads = Math.min(workers, last - first + 1);
  const filename = new URL('./sweep-worker.js', import.meta.url).href;
  const pool = new Tinypool({ filename, name, workerData: setup, minThreads: threads, maxThreads: threads });
  const running: { range: Range; result: Promise<ReturnType<(typeof tasks)[Name]>> }[] = [];
  const began = performance.now();
  try {
    for (let next = first, size = 1; (next <= last || running.length) && !signal?.aborted;) {
      while (next <= last && running.length < threads * 3) {
        // Batches shrink towards the end, so that the threads finish together.
        const range: Range = [next, next + Math.min(size, Math.ceil((last - next + 1) / threads / 2)) - 1];
        const result = pool.run(await prepare(range));
        result.catch(() => {}); // It is awaited in its turn, or given up with the pool.
        running.push({ range, result });
        next = range[1] + 1;
      }
      const { range, result } = running.shift()!;
      const done = await unlessAborted(result, signal);
      if (done === undefined) return;
      const seedsABatch = ((range[1] - first + 1) / threads / (performance.now() - began)) * BATCH_MS;
      size = Math.max(1, Math.min(size * 2, LARGEST_BATCH, Math.ceil(seedsABatch)));
      yield { range, result: done };
    }
  } finally {
    await pool.destroy();
  }
}
