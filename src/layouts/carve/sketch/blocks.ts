/**
 * A graph as darts: edge `e` is the dart `2e` and its twin `2e + 1`, which runs the other way. `tails` gives the vertex
 * that each dart leaves, so a dart's head is `tails[dart ^ 1]`.
 */
export interface Darts {
  vertices: number;
  tails: number[];
}

export function dartsLeaving({ vertices, tails }: Darts): number[][] {
  const leaving = Array.from({ length: vertices }, (): number[] => []);
  tails.forEach((tail, dart) => leaving[tail].push(dart));
  return leaving;
}

/** A part of a graph that no one vertex cuts in two. */
export interface GraphBlock {
  edges: number[];
  /** For each of its vertices, how many others hang from it outside the block. */
  loads: Map<number, number>;
}

/** The blocks of a connected graph, by Hopcroft and Tarjan's search. */
export function blocksOf({ vertices, tails }: Darts, leaving: number[][]): GraphBlock[] {
  const [depth, low] = [new Int32Array(vertices), new Int32Array(vertices)];
  const [taken, entry] = [new Int32Array(vertices), new Int32Array(vertices).fill(-1)];
  const [blocks, edges]: [GraphBlock[], number[]] = [[], []];
  const below = new Int32Array(vertices);
  const close = (top: number, own: number[]) => {
    const loads = new Map<number, number>();
    for (const edge of own) for (const end of [tails[2 * edge], tails[2 * edge + 1]]) loads.set(end, below[end]);
    let size = 0;
    for (const [vertex, load] of loads) if (vertex !== top) size += 1 + load;
    below[top] += size;
    blocks.push({ edges: own, loads: loads.set(top, vertices - 1 - size) });
  };
  depth[0] = low[0] = 1;
  for (let vertex = 0; vertex || taken[0] < leaving[0].length;) {
    const dart = leaving[vertex][taken[vertex]++];
    if (dart === undefined) {
      const parent = tails[entry[vertex]];
      low[parent] = Math.min(low[parent], low[vertex]);
      if (low[vertex] >= depth[parent]) close(parent, edges.splice(edges.lastIndexOf(entry[vertex] >> 1)));
      vertex = parent;
      continue;
    }
    const head = tails[dart ^ 1];
    if ((dart ^ 1) === entry[vertex] || depth[head] > depth[vertex]) continue;
    edges.push(dart >> 1);
    if (depth[head]) low[vertex] = Math.min(low[vertex], depth[head]);
    else {
      depth[head] = low[head] = depth[vertex] + 1;
      entry[head] = dart;
      vertex = head;
    }
  }
  return blocks;
}

/** What a vertex adds to the size of a face, in rooms: itself, and the way round all that hangs from it. */
export const girthOf = ({ loads }: GraphBlock, vertex: number) => 1 + 2 * Math.sqrt(Math.PI * loads.get(vertex)!);
