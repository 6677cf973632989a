import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isPlanar } from '../../src/layouts/assemble/reasons/planarity.ts';

const permutations = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, i) => permutations(items.toSpliced(i, 1)).map((rest) => [item, ...rest]));

/** Tries every order of the edges round each node, and counts faces: Euler's formula holds only for a plane drawing. */
function hasPlaneDrawing(count, edges) {
  const around = Array.from({ length: count }, (_, node) =>
    edges.flatMap(([a, b]) => (a === node ? b : b === node ? a : [])),
  );
  const orders = around.map(([first, ...rest]) => permutations(rest).map((order) => [first, ...order]));
  const faces = (chosen) => {
    const seen = new Set();
    let found = 0;
    for (let [from, to] of edges.flatMap(([a, b]) => [
      [a, b],
      [b, a],
    ])) {
      if (!seen.has(from * count + to)) found++;
      while (!seen.has(from * count + to)) {
        seen.add(from * count + to);
        [from, to] = [to, chosen[to][(chosen[to].indexOf(from) + 1) % chosen[to].length]];
      }
    }
    return found;
  };
  const search = (chosen) =>
    chosen.length === count
      ? count - edges.length + faces(chosen) === 2
      : orders[chosen.length].some((order) => search([...chosen, order]));
  return search([]);
}

test('agrees with trying every drawing of small graphs', () => {
  const verdicts = [];
  const graph = fc
    .integer({ min: 5, max: 9 })
    .chain((count) =>
      fc.tuple(
        fc.constant(count),
        fc.array(fc.tuple(fc.nat(count - 1), fc.nat(count - 1)), { minLength: 8, maxLength: 16 }),
      ),
    );
  fc.assert(
    fc.property(graph, ([count, pairs]) => {
      const edges = Array.from({ length: count - 1 }, (_, node) => [node, node + 1]);
      const degree = (node) => edges.filter((edge) => edge.includes(node)).length;
      for (const [a, b] of pairs) {
        const isNew = a !== b && !edges.some((edge) => edge.includes(a) && edge.includes(b));
        if (isNew && degree(a) < 4 && degree(b) < 4 && edges.length < count + 5) edges.unshift([a, b]);
      }
      verdicts.push(hasPlaneDrawing(count, edges));
      expect(isPlanar(count, edges)).toBe(verdicts.at(-1));
    }),
    { seed: 1, numRuns: 400 },
  );
  expect(verdicts.filter((planar) => !planar).length).toBeGreaterThan(20);
});

function lattice(side) {
  const nodes = Array.from({ length: side * side }, (_, node) => node);
  const [right, down] = [(node) => (node + 1) % side > 0, (node) => node + side < nodes.length];
  return nodes.flatMap((node) =>
    [
      right(node) && [node, node + 1],
      down(node) && [node, node + side],
      right(node) && down(node) && [node, node + side + 1],
    ].filter(Boolean),
  );
}

test('any part of a triangulated lattice is planar, in any order, with links doubled', () => {
  fc.assert(
    fc.property(fc.shuffledSubarray([...lattice(7), ...lattice(7).slice(0, 20)], { minLength: 70 }), (edges) =>
      isPlanar(49, edges),
    ),
    { seed: 2, numRuns: 500 },
  );
});

test('one link across a lattice makes it cross, however large it is', () => {
  expect(isPlanar(22_500, lattice(150))).toBe(true);
  expect(isPlanar(22_500, [...lattice(150), [200, 22_000]])).toBe(false);
  fc.assert(
    fc.property(fc.shuffledSubarray([...lattice(6), [7, 28]], { minLength: 86 }), (edges) => !isPlanar(36, edges)),
    { seed: 3, numRuns: 300 },
  );
});
