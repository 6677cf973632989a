import FlatQueue from 'flatqueue';

/**
 * A* over numbered cells, or with no estimates, Dijkstra's search. The caller keeps the loop, with its own moves and costs:
 *
 *   for (let cell = search.begin(start); cell >= 0 && cell !== goal; cell = search.next())
 *     for (each move) if (search.improves(to, cost)) search.reach(to, cell, cost, cost + estimate);
 */
export class PathSearch {
  /** These two hold only for cells that the current search has reached. */
  costs: Float64Array;
  cameFrom: Int32Array;
  /** `stamp` once a cell is reached, and one more once it is settled. So a new search has nothing to wipe. */
  private stamps: Uint32Array;
  private stamp = 2;
  private readonly queue = new FlatQueue<number>();

  constructor(cells: number) {
    this.costs = new Float64Array(cells);
    this.cameFrom = new Int32Array(cells);
    this.stamps = new Uint32Array(cells);
  }

  /** Forgets the search before, and settles the start. */
  begin(start: number): number {
    this.stamp += 2;
    this.queue.clear();
    this.reach(start, -1, 0, 0);
    return this.next();
  }

  /** Settles the most promising cell. -1 when none is left. */
  next(): number {
    for (let cell; (cell = this.queue.pop()) !== undefined;) {
      if (this.isSettled(cell)) continue;
      this.stamps[cell]++;
      return cell;
    }
    return -1;
  }

  isSettled(cell: number): boolean {
    return this.stamps[cell] > this.stamp;
  }

  /** Of equal ways, the first stays. */
  improves(cell: number, cost: number): boolean {
    return this.stamps[cell] < this.stamp || (this.stamps[cell] === this.stamp && cost < this.costs[cell]);
  }

  reach(cell: number, from: number, cost: number, priority: number): void {
    this.stamps[cell] = this.stamp;
    this.costs[cell] = cost;
    this.cameFrom[cell] = from;
    this.queue.push(cell, priority);
  }

  /** For a cell that is known to be the most promising. */
  settle(cell: number, from: number, cost: number): void {
    this.stamps[cell] = this.stamp + 1;
    this.costs[cell] = cost;
    this.cameFrom[cell] = from;
  }

  /** The cells from this one back to the start. */
  wayBack(cell: number): number[] {
    const way = [];
    for (; cell >= 0; cell = this.cameFrom[cell]) way.push(cell);
    return way;
  }

  /** Makes room for a cell, where the grid is too large to hold and cells are numbered as they are met. */
  reserve(cell: number): void {
    if (cell < this.costs.length) return;
    const larger = new PathSearch(2 * cell + 1);
    for (const key of ['costs', 'cameFrom', 'stamps'] as const) larger[key].set(this[key]);
    ({ costs: this.costs, cameFrom: this.cameFrom, stamps: this.stamps } = larger);
  }
}
