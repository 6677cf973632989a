import type { Random } from '../../../core/random.ts';
import type { Meter, Work } from '../meter.ts';
import { blocksOf, type Darts, dartsLeaving, girthOf, type GraphBlock } from './blocks.ts';
import { type DartRing, FaceFinder } from './faces.ts';

/** A drawing without crossings, as far as the order of things decides it. */
export interface Embedding extends Darts {
  /** The dart that follows each round its face. So `next[dart ^ 1]` follows `dart` round its tail. */
  next: number[];
  /** A dart of the face that is the outside. */
  outer: number;
}

interface Branch extends GraphBlock {
  faces: DartRing[];
  /** The vertex by which it hangs, and the block that it hangs from. */
  vertex: number;
  parent: Branch | undefined;
}

/** How many rooms a loop of so many can hold: its area as a circle, less the half of each room that lies within. */
const roomWithin = (rooms: number) => (rooms * rooms) / (4 * Math.PI) - rooms / 2;

const largest = <Item>(items: Item[], sizeOf: (item: Item) => number) =>
  items.map((item) => ({ item, size: sizeOf(item) })).reduce((best, each) => (each.size > best.size ? each : best))
    .item;

/** The blocks from the middle one outwards, each after the one that it hangs from. */
function treeOf({ vertices }: Darts, blocks: Branch[], random: Random): Branch[] {
  const blocksAt = Array.from({ length: vertices }, (): Branch[] => []);
  for (const block of blocks) for (const vertex of block.loads.keys()) blocksAt[vertex].push(block);
  const tree = [largest(blocks, ({ loads }) => -largest([...loads.values()], (load) => load))];
  for (const parent of tree) {
    for (const vertex of parent.loads.keys()) {
      for (const block of random.shuffle(blocksAt[vertex].splice(0)))
        if (block !== parent) tree.push(Object.assign(block, { parent, vertex }));
    }
  }
  return tree;
}

/** Of the faces by which a block can hang, the one that has the most round it and hanging from it. */
function outsideOf({ tails }: Darts, block: Branch): DartRing {
  const { faces, vertex } = block;
  const candidates = faces.filter((face) => vertex < 0 || face.some((dart) => tails[dart] === vertex));
  return largest(candidates, (face) => face.reduce((size, dart) => size + girthOf(block, tails[dart]), 0));
}

/** Embeds a connected graph, with each branch in the roomiest face at its root. Undefined if the graph is not planar. */
export function* embed(graph: Darts, random: Random, meter: Meter): Work<Embedding | undefined> {
  const { tails } = graph;
  const leaving = dartsLeaving(graph).map((darts) => random.shuffle(darts));
  const finder = new FaceFinder(graph, leaving, meter);
  const blocks: Branch[] = [];
  for (const { edges, loads } of blocksOf(graph, leaving)) {
    const bridge = [2 * edges[0], 2 * edges[0] + 1];
    const faces = edges.length > 1 ? yield* finder.facesOf({ edges: random.shuffle(edges), loads }) : [bridge];
    if (!faces) return undefined;
    blocks.push({ edges, loads, faces, vertex: -1, parent: undefined });
  }

  const tree = treeOf(graph, blocks, random);
  const next = tails.map(() => 0);
  const spaces = new Array<{ block: Branch; isOuter: boolean; room: number }>(tails.length);
  for (const block of tree) {
    const outside = outsideOf(graph, block);
    for (const face of block.faces) {
      const isOuter = face === outside;
      const space = { block, isOuter, room: isOuter ? Infinity : roomWithin(face.length) };
      face.forEach((dart, step) => {
        next[dart] = face[(step + 1) % face.length];
        spaces[dart] = space;
      });
    }
    if (!block.parent) continue;
    const arriving = leaving[block.vertex].map((dart) => dart ^ 1);
    const own = arriving.find((dart) => spaces[dart]?.block === block && spaces[dart].isOuter)!;
    const corners = arriving.filter((dart) => spaces[dart]?.block === block.parent);
    const corner = largest(corners, (dart) => spaces[dart].room);
    spaces[corner].room -= graph.vertices - 1 - block.loads.get(block.vertex)!;
    [next[corner], next[own]] = [next[own], next[corner]];
  }
  return { ...graph, next, outer: outsideOf(graph, tree[0])[0] };
}
