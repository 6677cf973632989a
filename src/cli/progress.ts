const WIDTH = 28;

/** A bar on standard error. It shows only in a terminal, and only once the work has taken a while. */
export class ProgressBar {
  private nextDraw = performance.now() + 300;
  private drawn = false;

  show(share: number, label: string): void {
    if (!process.stderr.isTTY || performance.now() < this.nextDraw) return;
    this.nextDraw = performance.now() + 80;
    this.drawn = true;
    const bar = '█'.repeat(Math.round(Math.min(1, Math.max(0, share)) * WIDTH)).padEnd(WIDTH, '░');
    process.stderr.write(
      `\r\x1b[2K${`${bar} ${Math.floor(share * 100)}% ${label}`.slice(0, (process.stderr.columns || 80) - 1)}`,
    );
  }

  clear(): void {
    if (this.drawn) process.stderr.write('\r\x1b[2K');
    this.drawn = false;
  }
}

/** Aborts on the first interrupt, so that work can report what it has. A second one ends the process. */
export function interruption(): AbortSignal {
  const stop = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'] as const) {
    process.once(name, () => {
      process.exitCode = name === 'SIGINT' ? 130 : 143;
      stop.abort();
    });
  }
  return stop.signal;
}
