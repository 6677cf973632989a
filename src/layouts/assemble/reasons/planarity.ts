// The left-right planarity test of de Fraysseix and Rosenstiehl, as Brandes describes it. Linear, and without recursion.
export type NodePair = readonly [number, number];

const NONE = -1;

/** Return edges that must lie on one side of the tree, from the highest to the lowest. */
interface Interval {
  low: number;
  high: number;
}
type Pair = [left: Interval, right: Interval];

const empty = (): Interval => ({ low: NONE, high: NONE });

/** Directs the edges along a depth-first search, and finds how low in the tree each one's subtree returns. */
function orient(count: number, edges: readonly NodePair[]) {
  const touching = Array.from({ length: count }, (): number[] => []);
  edges.forEach((ends, edge) => ends.forEach((node) => touching[node].push(edge)));
  const [height, parentEdge] = [new Array<number>(count).fill(NONE), new Array<number>(count).fill(NONE)];
  const [source, target, lowest, second] = [0, 1, 2, 3].map(() => new Array<number>(edges.length).fill(NONE));
  const leaving = touching.map((): number[] => []);
  const roots: number[] = [];

  function passUp(edge: number): void {
    const above = parentEdge[source[edge]];
    if (above === NONE) return;
    const lows = [lowest[above], second[above], lowest[edge], second[edge]];
    lowest[above] = Math.min(...lows);
    second[above] = Math.min(height[source[above]], ...lows.filter((low) => low > lowest[above]));
  }

  for (let root = 0; root < count; root++) {
    if (height[root] !== NONE) continue;
    height[root] = 0;
    roots.push(root);
    for (let node = root; ;) {
      const edge = touching[node].pop();
      if (edge === undefined) {
        if (node === root) break;
        passUp(parentEdge[node]);
        node = source[parentEdge[node]];
      } else if (source[edge] === NONE) {
        const other = edges[edge][0] + edges[edge][1] - node;
        [source[edge], target[edge], lowest[edge], second[edge]] = [node, other, height[node], height[node]];
        leaving[node].push(edge);
        if (height[other] === NONE) [parentEdge[other], height[other], node] = [edge, height[node] + 1, other];
        else {
          lowest[edge] = height[other];
          passUp(edge);
        }
      }
    }
  }
  const nesting = (edge: number) => 2 * lowest[edge] + Number(second[edge] < height[source[edge]]);
  for (const list of leaving) list.sort((a, b) => nesting(a) - nesting(b));
  return { roots, leaving, height, parentEdge, source, target, lowest };
}

/** Whether a graph can be drawn without crossings. Nodes are 0 up to `count`; no edge may join a node to itself. */
export function isPlanar(count: number, edges: readonly NodePair[]): boolean {
  const { roots, leaving, height, parentEdge, source, target, lowest } = orient(count, edges);
  const [below, bottom] = [new Array<number>(edges.length).fill(NONE), new Array<number>(edges.length).fill(0)];
  const stack: Pair[] = [];
  const clashes = ({ high }: Interval, edge: number) => high !== NONE && lowest[high] > lowest[edge];

  function append(interval: Interval, lower: Interval): void {
    if (lower.high === NONE) return;
    if (interval.high === NONE) interval.high = lower.high;
    else below[interval.low] = lower.high;
    interval.low = lower.low;
  }

  function addConstraints(edge: number, above: number): boolean {
    const merged: Pair = [empty(), empty()];
    while (stack.length > bottom[edge]) {
      const [one, other] = stack.pop()!;
      if (one.high !== NONE && other.high !== NONE) return false;
      const only = one.high === NONE ? other : one;
      if (lowest[only.low] > lowest[above]) append(merged[1], only);
    }
    while (stack.at(-1)?.some((interval) => clashes(interval, edge))) {
      const pair = stack.pop()!;
      if (clashes(pair[1], edge)) pair.reverse();
      if (clashes(pair[1], edge)) return false;
      append(merged[1], pair[1]);
      append(merged[0], pair[0]);
    }
    if (merged.some(({ high }) => high !== NONE)) stack.push(merged);
    return true;
  }

  function dropReturnsTo(node: number): void {
    const lowestOf = (pair: Pair) => Math.min(...pair.map(({ low }) => (low === NONE ? Infinity : lowest[low])));
    while (stack.length && lowestOf(stack.at(-1)!) === height[node]) stack.pop();
    for (const interval of stack.at(-1) ?? []) {
      while (interval.high !== NONE && target[interval.high] === node) interval.high = below[interval.high];
      if (interval.high === NONE) interval.low = NONE;
    }
  }

  const taken = new Array<number>(count).fill(0);
  for (const root of roots) {
    for (let node = root; node !== root || taken[node] < leaving[node].length;) {
      let edge = leaving[node][taken[node]++];
      if (edge === undefined) {
        edge = parentEdge[node];
        dropReturnsTo((node = source[edge]));
      } else {
        bottom[edge] = stack.length;
        if (parentEdge[target[edge]] === edge) {
          node = target[edge];
          continue;
        }
        stack.push([empty(), { low: edge, high: edge }]);
      }
      if (lowest[edge] < height[node] && edge !== leaving[node][0] && !addConstraints(edge, parentEdge[node]))
        return false;
    }
  }
  return true;
}
