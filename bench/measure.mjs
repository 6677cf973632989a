import { existsSync, readFileSync } from 'node:fs';

const processorMs = () => {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
};

const THREAD = '/proc/thread-self/schedstat';
const isLinux = existsSync(THREAD);

/** This thread's processor time, without the engine's compilers beside it. Only Linux tells; elsewhere it is the wall clock. */
export function threadMs() {
  if (!isLinux) return performance.now();
  // Asking for the process's time brings the thread's up to date.
  process.cpuUsage();
  return parseInt(readFileSync(THREAD, 'latin1')) / 1e6;
}

export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** Processor milliseconds for one call, which other work on the machine disturbs less than a wall clock. */
export function timeOnce(run) {
  const start = processorMs();
  run();
  return processorMs() - start;
}

/**
 * Milliseconds a call for each contestant, which is handed a new seed each time. They take turns in batches of at
 * least `batchMs`, after a warm-up of the same kind; the figure is the median of the batches' means.
 */
export function race(contestants, { rounds = 7, warmUp = 3, batchMs = 40 } = {}) {
  const entries = Object.entries(contestants).map(([name, run]) => ({ name, run, seed: 0, means: [] }));
  for (let round = -warmUp; round < rounds; round++) {
    for (const entry of entries) {
      const start = processorMs();
      let calls = 0;
      do {
        entry.run(++entry.seed);
        calls++;
      } while (processorMs() - start < batchMs);
      if (round >= 0) entry.means.push((processorMs() - start) / calls);
    }
  }
  return Object.fromEntries(entries.map(({ name, means }) => [name, median(means)]));
}

export const figure = (value) => Number(value.toPrecision(3)).toLocaleString('en-US');

/** Prints rows of like objects as a Markdown table. */
export function table(title, rows) {
  const line = (cells) => `| ${cells.map((cell) => (typeof cell === 'number' ? figure(cell) : cell)).join(' | ')} |`;
  const heads = Object.keys(rows[0]);
  console.log(
    [`\n${title}\n`, line(heads), line(heads.map(() => '---')), ...rows.map((row) => line(Object.values(row)))].join(
      '\n',
    ),
  );
}
