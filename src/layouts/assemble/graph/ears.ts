// The order in which a graph is built, an ear decomposition: loops as soon as they can be, and short ones first.
import { entryOf, memo } from '../../../core/memo.ts';
import type { Random } from '../../../core/random.ts';
import { shareGroup } from '../pins/table.ts';
import { across, type Edge, explore, type Network, trace, type Vertex } from './network.ts';

/** Links in a row from a placed room, through new ones. If it `closes`, its last link ends at a placed room. */
export interface Ear {
  from: Vertex;
  edges: Edge[];
  closes: boolean;
}

const treeFrom = (root: Vertex) => explore(root, () => true);

/** By the index of a room, how many hang from it in a spanning tree. */
export function weightsFrom(root: Vertex): number[] {
  const [tree, weights] = [treeFrom(root), [] as number[]];
  for (const room of tree.keys()) weights[room.index] = 1;
  for (const room of [...tree.keys()].slice(1).reverse())
    weights[across(tree.get(room)!, room).index] += weights[room.index];
  return weights;
}

/** The links that lie on a loop. */
export const loopedIn = memo(({ rooms, edges }: Network) => {
  const looped = new Set<Edge>();
  if (edges.length < rooms.length) return looped;
  const [tree, depths] = [treeFrom(rooms[0]), [] as number[]];
  const above = (room: Vertex) => across(tree.get(room)!, room);
  for (const room of tree.keys()) depths[room.index] = room === rooms[0] ? 0 : depths[above(room).index] + 1;
  for (const edge of edges) {
    let { from, to } = edge;
    if (tree.get(from) === edge || tree.get(to) === edge) continue;
    for (looped.add(edge); from !== to; from = above(from)) {
      if (depths[from.index] < depths[to.index]) [from, to] = [to, from];
      looped.add(tree.get(from)!);
    }
  }
  return looped;
});

/** A room with this many links gets its neighbours at once, before others crowd round it. */
const HUB = 4;

function isPinned({ from, to, pieces, pins }: Edge): boolean {
  if (!from.pin) return false;
  const all = [
    from.pin,
    to.pin,
    ...Array.from({ length: pins ? pieces[1] : Math.min(1, pieces[1]) }, (_, step) => pins?.steps[step]),
  ];
  return all.every((pin) => shareGroup(pin, from.pin));
}

function largestGroup(rooms: Vertex[]): Vertex | undefined {
  const sizeOf = (room: Vertex) => explore(room, isPinned).size;
  const pinned = rooms.filter(({ edges }) => edges.some(isPinned)).map((room) => ({ room, size: sizeOf(room) }));
  return pinned.sort((a, b) => b.size - a.size || a.room.index - b.room.index)[0]?.room;
}

class Planner {
  readonly ears: Ear[] = [];
  private readonly network: Network;
  private readonly random: Random;
  private readonly looped: Set<Edge>;
  private weights: number[] = [];
  private readonly placed = new Set<Vertex>();
  private readonly joined = new Set<Edge>();
  private readonly loops = new Map<Edge, Edge[]>();

  constructor(network: Network, random: Random) {
    this.network = network;
    this.random = random;
    this.looped = loopedIn(network);
  }

  /** The rest of the shortest loop through a link, from its `to` to its `from`. It is carved nowhere, if that can be. */
  private loopOf(edge: Edge): Edge[] {
    const wayRound = (mayCarve: boolean) => {
      const mayTake = (other: Edge) => other !== edge && this.looped.has(other) && (mayCarve || !other.carve);
      return trace(explore(edge.from, mayTake, edge.to), edge.to);
    };
    return entryOf(this.loops, edge, () => {
      const way = wayRound(!!edge.carve);
      return way.length ? way : wayRound(true);
    });
  }

  private isRigid(edge: Edge): boolean {
    return !edge.carve && this.loopOf(edge).every(({ carve }) => !carve);
  }

  /** A carved corridor finds its way round pieces, which cannot do the same for it. So loops of pieces alone go first. */
  private delayOf(edge: Edge): number {
    return this.isRigid(edge) ? 0 : 5 * this.network.edges.length;
  }

  private loopedAt(room: Vertex): Edge[] {
    return room.edges.filter((edge) => this.looped.has(edge) && !this.joined.has(edge));
  }

  private least<Item>(items: Item[], cost: (item: Item) => number): Item {
    const costs = items.map((item) => cost(item) + this.random.float() / 2);
    return items[costs.reduce((best, value, index) => (value < costs[best] ? index : best), 0)];
  }

  /** A room of the shortest loop; in a tree, the room in its middle. */
  chooseRoot(): Vertex {
    const { rooms } = this.network;
    const forks = rooms.filter((room) => room.edges.length > 2 && this.loopedAt(room).length);
    const onLoops = forks.length ? forks : rooms.filter((room) => this.loopedAt(room).length).slice(0, 1);
    const cost = (room: Vertex) =>
      Math.min(...this.loopedAt(room).map((edge) => this.delayOf(edge) + this.loopOf(edge).length));
    const middle = () => {
      const weights = weightsFrom(rooms[0]);
      const heavy = rooms.filter(({ index }) => weights[index] * 2 > rooms.length);
      return this.least(heavy, ({ index }) => weights[index]);
    };
    const root = largestGroup(rooms) ?? (onLoops.length ? this.least(onLoops, cost) : middle());
    this.weights = weightsFrom(root);
    this.placed.add(root);
    return root;
  }

  /** Follows the shortest loop through a link, until it can end at a placed room. */
  private earOf(from: Vertex, first: Edge): Ear {
    const loop = from === first.from ? this.loopOf(first) : [...this.loopOf(first)].reverse();
    const edges = [first];
    for (let room = across(first, from); !this.placed.has(room); room = across(edges.at(-1)!, room)) {
      const planned = loop[edges.length - 1];
      const ends = (edge: Edge) =>
        edge !== edges.at(-1) && this.placed.has(across(edge, room)) && !(edge.carve && this.isRigid(first));
      edges.push([planned, ...room.edges].find(ends) ?? planned);
    }
    return { from, edges, closes: true };
  }

  private add(ear: Ear): Vertex[] {
    this.ears.push(ear);
    let room = ear.from;
    const rooms = ear.edges.map((edge) => (room = across(edge, room))).filter((each) => !this.placed.has(each));
    for (const edge of ear.edges) this.joined.add(edge);
    for (const each of rooms) this.placed.add(each);
    return rooms;
  }

  /** Places the rooms that hang from a room whose loops are closed. */
  private addTwigs(from: Vertex): Vertex[] {
    const weightOf = (edge: Edge) => this.weights[across(edge, from).index];
    const twigs = from.edges.filter((edge) => !this.joined.has(edge));
    twigs.sort((a, b) => weightOf(b) - weightOf(a) || a.index - b.index);
    return twigs.flatMap((edge) => {
      const [room] = this.add({ from, edges: [edge], closes: false });
      return room.edges.length >= HUB && !room.pin && !this.loopedAt(room).length ? this.addTwigs(room) : [room];
    });
  }

  /** Places the rooms that pins hold to a room, before anything can take their place. */
  private addGroup(root: Vertex): Vertex[] {
    const rooms = [root];
    for (const from of rooms) {
      for (const edge of from.edges)
        if (isPinned(edge) && !this.joined.has(edge))
          rooms.push(...this.add({ from, edges: [edge], closes: this.placed.has(across(edge, from)) }));
    }
    return rooms;
  }

  /** Closes all loops that hang together with a room, and returns the rooms placed that hang from them. */
  addCluster(root: Vertex): Vertex[] {
    const twigs: Vertex[] = [];
    for (let open = this.addGroup(root); ;) {
      for (const room of open) if (!this.loopedAt(room).length) twigs.push(...this.addTwigs(room));
      open = open.filter((room) => this.loopedAt(room).length);
      if (!open.length) return twigs;
      const ears = open.flatMap((room) => this.loopedAt(room).map((edge) => this.earOf(room, edge)));
      // A link between placed rooms cannot wait. Then the length of the loop counts for more than that of the ear.
      const cost = ({ edges }: Ear) =>
        this.delayOf(edges[0]) + (edges.length > 1 ? 4 * this.loopOf(edges[0]).length + edges.length : 0);
      open.push(...this.add(this.least(ears, cost)));
    }
  }

  /** Small parts go first, so that what a part runs into was placed shortly before it. */
  addAll(root: Vertex): void {
    const byWeight = (a: Vertex, b: Vertex) => this.weights[b.index] - this.weights[a.index] || a.index - b.index;
    for (const stack = [root]; stack.length;) stack.push(...this.addCluster(stack.pop()!).sort(byWeight));
  }
}

/** `random` breaks ties. */
export function earsOf(network: Network, random: Random): { root: Vertex; ears: Ear[] } {
  const planner = new Planner(network, random);
  const root = planner.chooseRoot();
  planner.addAll(root);
  return { root, ears: planner.ears };
}
