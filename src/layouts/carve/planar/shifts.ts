// Moves things along one axis so that a weighted sum of distances is least. This is the dual of a flow of least cost,
// and is solved as one: each pull is sent to the nearest pull the other way, and what it passes is moved up to it.
import FlatQueue from 'flatqueue';
import type { Meter, Work } from '../meter.ts';

export class Shifts {
  /** By node: how far it has moved, and how hard it is still pulled forwards. */
  readonly moved: Int32Array;
  private readonly pulls: Int32Array;
  /** Arcs come in pairs, the second running back. Each node has a linked list of those that leave it. */
  private readonly firsts: Int32Array;
  private readonly nexts: number[] = [];
  private readonly heads: number[] = [];
  /** For the first of a pair its slack, and for the second the flow that it can send back. */
  private readonly values: number[] = [];

  constructor(nodes: number) {
    this.moved = new Int32Array(nodes);
    this.pulls = new Int32Array(nodes);
    this.firsts = new Int32Array(nodes).fill(-1);
  }

  /** `back` may gain at most `slack` on `front`. With a weight, each cell that it gains is worth that much. */
  limit(back: number, front: number, slack: number, weight = 0): void {
    if (back === front) return;
    const { firsts, heads, values } = this;
    this.pulls[back] += weight;
    this.pulls[front] -= weight;
    this.nexts.push(firsts[back], firsts[front]);
    firsts[back] = heads.length;
    firsts[front] = heads.length + 1;
    heads.push(front, back);
    values.push(slack, 0);
  }

  *solve(meter: Meter): Work {
    const count = this.moved.length;
    const search = {
      distances: new Int32Array(count),
      cameBy: new Int32Array(count),
      marks: new Int32Array(count),
      mark: 0,
      queue: new FlatQueue<number>(),
      settled: [],
    };
    for (let source = 0; source < count; source++)
      while (this.pulls[source] > 0) if (meter.spend(this.send(source, search))) yield;
  }

  /** Dijkstra's search for the nearest node that is pulled back. Gives the steps that it took. */
  private send(source: number, search: Search): number {
    const { moved, pulls, firsts, nexts, heads, values } = this;
    const { distances, cameBy, marks, queue, settled } = search;
    const reached = (search.mark += 2);
    let count = 0;
    let steps = 0;
    let node = source;
    queue.clear();
    distances[source] = 0;
    for (; pulls[node] >= 0;) {
      marks[node] = reached + 1;
      settled[count++] = node;
      for (let arc = firsts[node]; arc >= 0; arc = nexts[arc], steps++) {
        const head = heads[arc];
        if (arc & 1 && !values[arc]) continue;
        const distance = distances[node] + (arc & 1 ? 0 : values[arc] + moved[head] - moved[node]);
        if (marks[head] >= reached && distances[head] <= distance) continue;
        marks[head] = reached;
        distances[head] = distance;
        cameBy[head] = arc;
        queue.push(head, distance);
      }
      while (marks[node] > reached) node = queue.pop()!;
    }
    for (let i = 0; i < count; i++) moved[settled[i]] += distances[node] - distances[settled[i]];
    let flow = Math.min(pulls[source], -pulls[node]);
    for (let at = node; at !== source; at = heads[cameBy[at] ^ 1])
      if (cameBy[at] & 1) flow = Math.min(flow, values[cameBy[at]]);
    for (let at = node; at !== source; at = heads[cameBy[at] ^ 1])
      values[cameBy[at] | 1] += cameBy[at] & 1 ? -flow : flow;
    pulls[source] -= flow;
    pulls[node] += flow;
    return 1 + (steps >> 3);
  }
}

interface Search {
  distances: Int32Array;
  cameBy: Int32Array;
  marks: Int32Array;
  mark: number;
  queue: FlatQueue<number>;
  settled: number[];
}
