import type { Bundle, Diagnostic } from 'levelwright';
import type { Source } from './source.ts';
import type { Context, Tasks } from './tasks.ts';

export type Order = { name: keyof Tasks; input: unknown; source: Source; bundle?: Bundle } | 'abort';
export type Answer = { news: unknown } | { result: unknown } | { faults: Diagnostic[] };

export type InputOf<Name extends keyof Tasks> = Parameters<Tasks[Name]>[0];
export type NewsOf<Name extends keyof Tasks> = Parameters<Tasks[Name]>[1] extends Context<infer News> ? News : never;
export type ResultOf<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

export interface Job<Name extends keyof Tasks> {
  name: Name;
  input: InputOf<Name>;
  source: Source;
  bundle?: Bundle;
  onNews?(news: NewsOf<Name>): void;
  onResult(result: ResultOf<Name>): void;
  onFaults(faults: Diagnostic[]): void;
}

type AnyJob = Job<keyof Tasks>;

/** How long stale work gets to stop by itself. Ending a worker costs its tables and its compiled code. */
const GRACE_MS = 1500;

const spawnWorker = () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });

/** One worker with no queue: a new job takes the place of any that waits or runs, and those are never heard of again. */
export class Lane {
  private worker?: Worker;
  private running?: AnyJob;
  private wanted?: AnyJob;
  private held?: Bundle;
  private timer?: ReturnType<typeof setTimeout>;
  private readonly spawn: () => Worker;

  constructor(spawn = spawnWorker) {
    this.spawn = spawn;
  }

  /** Gives a function that withdraws the job. */
  run<Name extends keyof Tasks>(given: Job<Name>): () => void {
    const job = given as unknown as AnyJob;
    this.want(job);
    return () => void (this.wanted === job && this.want(undefined));
  }

  private want(job: AnyJob | undefined): void {
    this.wanted = job;
    if (!this.running) return this.next();
    this.worker!.postMessage('abort' satisfies Order);
    this.timer ??= setTimeout(() => {
      this.end();
      this.next();
    }, GRACE_MS);
  }

  private end(): void {
    if (this.worker) this.worker.onmessage = this.worker.onerror = null;
    this.worker?.terminate();
    this.worker = this.held = undefined;
  }

  private next(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.running = this.wanted;
    if (!this.running) return;
    const { name, input, source, bundle } = this.running;
    this.worker ??= this.start();
    // A bundle is sent once, so that the worker keeps the tables that it builds for it.
    this.worker.postMessage({ name, input, source, bundle: bundle === this.held ? undefined : bundle } satisfies Order);
    this.held = bundle ?? this.held;
  }

  private start(): Worker {
    const worker = this.spawn();
    worker.onmessage = ({ data }) => this.hear(data);
    worker.onerror = ({ message = 'it could not be loaded' }) => {
      this.end();
      this.hear({ faults: [{ kind: 'invalid', code: 'internal', message: `a worker stopped: ${message}` }] });
    };
    return worker;
  }

  private hear(answer: Answer): void {
    const job = this.running === this.wanted ? this.running : undefined;
    if ('news' in answer) return job?.onNews?.(answer.news as never);
    if (job) this.wanted = undefined;
    this.next();
    if ('faults' in answer) job?.onFaults(answer.faults);
    else job?.onResult(answer.result as never);
  }
}
