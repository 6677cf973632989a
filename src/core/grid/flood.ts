type StepTest = (to: number, from: number) => unknown;

/** A flood that asks about each step, for ground that no mask describes. Over all its calls, a cell is entered once. */
export class GridFlood {
  /** 1 for each cell entered so far. */
  readonly reached: Uint8Array;
  private readonly width: number;
  private readonly queue: Int32Array;
  private length = 0;

  constructor(width: number, height: number) {
    this.width = width;
    this.reached = new Uint8Array(width * height);
    this.queue = new Int32Array(width * height);
  }

  /** The new cells that the starts lead to, in no useful order. A start is asked about as a step from itself. */
  from(starts: number[], canStep: StepTest, byCorners = false): Int32Array {
    const first = this.length;
    const { reached, width, queue } = this;
    for (const start of starts) if (reached[start] === 0) this.enterRun(start, start, canStep);
    for (let i = first; i < this.length; i++) {
      const cell = queue[i];
      const last = byCorners && (cell + 1) % width ? cell + 1 : cell;
      for (let at = byCorners && cell % width ? cell - 1 : cell; at <= last; at++) {
        if (at >= width && !reached[at - width]) this.enterRun(at - width, cell, canStep);
        if (at + width < reached.length && !reached[at + width]) this.enterRun(at + width, cell, canStep);
      }
    }
    return queue.subarray(first, this.length);
  }

  /** Steps to a cell, and on along its row both ways, which keeps to neighbouring memory. */
  private enterRun(cell: number, from: number, canStep: StepTest): void {
    if (!canStep(cell, from)) return;
    const { reached, width, queue } = this;
    const left = cell - (cell % width);
    let low = cell;
    let high = cell;
    while (low > left && !reached[low - 1] && canStep(low - 1, low)) low--;
    while (high + 1 < left + width && !reached[high + 1] && canStep(high + 1, high)) high++;
    for (let at = low; at <= high; at++) reached[(queue[this.length++] = at)] = 1;
  }
}
