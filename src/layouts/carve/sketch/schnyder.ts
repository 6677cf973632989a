// Schnyder's drawing of a triangulation. Three trees lead from each vertex to the corners, and their paths cut the mesh
// into three regions; the vertex's weights on the corners are the numbers of triangles in those.
import type { Triangulation } from './mesh.ts';

/** Peels the mesh from its last corner. Gives the inner vertices in that order, and their parents in the three trees. */
function peel({ vertices, ownVertices, tails, next, first }: Triangulation) {
  const [left, right, above] = [0, 1, 2].map(() => new Int32Array(vertices).fill(-1));
  /** For a vertex of the outline, how many others it has an edge to. With two, it can be peeled. */
  const touching = new Int32Array(vertices);
  const isOut = new Uint8Array(vertices);
  const [leftmost, rightmost, top] = [ownVertices, ownVertices + 1, ownVertices + 2];
  const neighbours = (vertex: number) => {
    const found: number[] = [];
    let dart = first[vertex];
    do found.push(tails[dart ^ 1]);
    while ((dart = next[dart ^ 1]) !== first[vertex]);
    return found;
  };
  [left[top], right[top], touching[top]] = [leftmost, rightmost, 2];
  isOut[leftmost] = isOut[rightmost] = isOut[top] = 1;
  const order: number[] = [];
  const queue = [top];
  for (const vertex of queue) {
    if (!isOut[vertex] || touching[vertex] !== 2 || vertex === leftmost || vertex === rightmost) continue;
    isOut[vertex] = 0;
    order.push(vertex);
    const round = neighbours(vertex);
    let before = right[vertex];
    for (let step = round.indexOf(before) + 1; ; step++) {
      const below = round[step % round.length];
      [left[before], right[below]] = [below, before];
      if (below === left[vertex]) break;
      above[below] = vertex;
      isOut[below] = 1;
      for (const other of neighbours(below)) {
        touching[other] += isOut[other];
        touching[below] += isOut[other];
      }
      queue.push((before = below));
    }
    for (const end of [left[vertex], right[vertex]]) {
      touching[end]--;
      queue.push(end);
    }
  }
  return { order: order.slice(1), parents: [left, right, above] };
}

/** For each corner of the frame, the weight of every vertex on it. A vertex's three weights add up to 1. */
export function weightsOf(mesh: Triangulation): Float64Array[] {
  const { order, parents } = peel(mesh);
  const backwards = [...order].reverse();
  const rootFirst = [backwards, backwards, order];
  const leafFirst = [order, order, backwards];
  /** Sums a value along the path to the root of a tree. */
  const along = (tree: number, values: Int32Array) => {
    const sums = values.slice();
    for (const vertex of rootFirst[tree]) sums[vertex] += sums[parents[tree][vertex]];
    return sums;
  };
  const ones = new Int32Array(mesh.vertices).fill(1);
  const depths = parents.map((_, tree) => along(tree, ones));
  return parents.map((parent, tree) => {
    const sizes = ones.slice();
    for (const vertex of leafFirst[tree]) sizes[parent[vertex]] += sizes[vertex];
    const [one, other] = [(tree + 1) % 3, (tree + 2) % 3];
    const [onOne, onOther] = [along(one, sizes), along(other, sizes)];
    const weights = new Float64Array(mesh.vertices);
    weights[mesh.ownVertices + tree] = 1;
    for (const vertex of order) {
      const within = onOne[vertex] + onOther[vertex] - sizes[vertex];
      const round = depths[one][vertex] + depths[other][vertex] - 1;
      weights[vertex] = (2 * within - round - 2) / (2 * mesh.vertices - 5);
    }
    return weights;
  });
}
