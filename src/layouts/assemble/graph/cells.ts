// A large graph with many loops is too much for a search that places one piece after another. So its rooms are first
// given the cells of a lattice, and the search then only has to find a piece for each.
import { TOLERANCE, type Vec } from '../../../core/geometry.ts';
import { luby } from '../../../core/luby.ts';
import { hypot, tidy } from '../../../core/maths.ts';
import type { Random } from '../../../core/random.ts';
import type { Extent } from '../../../space/footprint.ts';
import { opensTo } from '../leads.ts';
import type { Node } from '../node.ts';
import type { Port } from '../template.ts';
import { loopedIn, weightsFrom } from './ears.ts';
import { coloursOf, Lattice } from './lattice.ts';
import type { Leg } from './legs.ts';
import { across, explore, type GraphPlan, type Network, networkOf, type Vertex } from './network.ts';
import { sitesOf } from './sites.ts';
import { sketchOf } from './sketch.ts';

interface CellShape {
  size: Vec;
  /** From one cell to the next, with what lies between them. */
  pitch: Vec;
  /** Only pieces that fill it may stand in it. */
  isFilled: boolean;
}

const sizeOf = ({ left, right, top, bottom, floor, roof }: Extent): Vec => [right - left, bottom - top, roof - floor];
const cornerOf = ({ left, top, floor }: Extent): Vec => [left, top, floor];

const suits = ({ size, isFilled }: CellShape, extent: Extent) =>
  sizeOf(extent).every((side, axis) => side <= size[axis] + TOLERANCE && (!isFilled || side >= size[axis] - TOLERANCE));

/** Holds each room to its cell, and each corridor to the cells at its ends and the space between them. */
export class Cells {
  private readonly points: Vec[];
  private readonly shape: CellShape;
  private origin: number[] = [];

  constructor(points: Vec[], shape: CellShape) {
    this.points = points;
    this.shape = shape;
  }

  /** Lays the cells so that the first piece is in the corner of its own, and says whether it may stand there. */
  beginAt(room: Vertex, node: Node): boolean {
    this.origin = cornerOf(node.extent).map((at, axis) => at - this.points[room.index][axis] * this.shape.pitch[axis]);
    return this.serves(room, node);
  }

  admits({ from, to, room }: Leg, node: Node): boolean {
    return node.site === room ? this.spans(to, to, node) && this.serves(to, node) : this.spans(from, to, node);
  }

  faces(room: Vertex, node: Node, port: Port, other: Vertex): boolean {
    return opensTo(node, port, this.points[other.index].map((at, axis) => at - this.points[room.index][axis]) as Vec);
  }

  private serves(room: Vertex, node: Node): boolean {
    return (
      suits(this.shape, node.extent) &&
      room.edges.every((edge) => node.template.ports.some((port) => this.faces(room, node, port, across(edge, room))))
    );
  }

  private spans(from: Vertex, to: Vertex, { extent }: Node): boolean {
    const sides = sizeOf(extent);
    return cornerOf(extent).every((at, axis) => {
      const [a, b] = [from, to].map(
        ({ index }) => this.origin[axis] + this.points[index][axis] * this.shape.pitch[axis],
      );
      return at >= Math.min(a, b) - TOLERANCE && at + sides[axis] <= Math.max(a, b) + this.shape.size[axis] + TOLERANCE;
    });
  }
}

const distinct = <Item>(items: Item[]) => [...new Map(items.map((item) => [String(item), item])).values()];

/** The shapes of cell that every room has a piece for. Those that let in the most pieces come first. */
function shapesOf(plan: GraphPlan): CellShape[] {
  const { kit, rooms, corridors } = sitesOf(plan);
  const pools = [...new Set(rooms.map(({ pool }) => pool))];
  const sizes = distinct(
    pools.flatMap(({ templates }) => templates.map(({ extent }) => sizeOf(extent).map(tidy) as Vec)),
  );
  sizes.sort((a, b) => b[0] * b[1] - a[0] * a[1]);
  const { index, pieces } = networkOf(plan).edges.reduce((a, b) => (b.pieces[0] > a.pieces[0] ? b : a));
  const straights = corridors[index].pool.templates.flatMap(({ ports: [a, b] }) =>
    b && Math.abs(a.heading - b.heading) === 180 ? tidy(hypot(a.x - b.x, a.y - b.y)) : [],
  );
  const gaps = pieces[0] ? distinct(straights).map((length) => length * pieces[0]) : [0];
  const shapeOf = (size: Vec, gap: number, isFilled: boolean): CellShape => ({
    size,
    pitch: [size[0] + gap - kit.overlap, size[1] + gap - kit.overlap, size[2]],
    isFilled,
  });
  const isUsable = (shape: CellShape) =>
    pools.every(({ templates }) => templates.some(({ extent }) => suits(shape, extent)));
  return [false, true]
    .flatMap((isFilled) => sizes.flatMap((size) => gaps.map((gap) => shapeOf(size, gap, isFilled))))
    .filter(isUsable);
}

/** What hangs from a room comes right after it, if it is no more rooms than this. */
const TWIG = 8;

/** Rooms that loops hold together, each group after the one that it hangs from. Heavy limbs come first, while there is room. */
function groupsOf(network: Network): number[][] {
  const looped = loopedIn(network);
  const groupOf = new Map<Vertex, Vertex[]>();
  for (const room of network.rooms) {
    const group = groupOf.has(room) ? [] : [...explore(room, (edge) => looped.has(edge)).keys()];
    for (const member of group) groupOf.set(member, group);
  }
  const [root] = [...groupOf.values()].reduce((a, b) => (b.length > a.length ? b : a));
  const weights = weightsFrom(root);
  const ranks = new Map<Vertex[], number>();
  for (const [room, edge] of explore(root, () => true)) {
    const [group, weight] = [groupOf.get(room)!, weights[room.index]];
    if (!ranks.has(group))
      ranks.set(group, edge && weight <= TWIG ? ranks.get(groupOf.get(across(edge, room))!)! : weight);
  }
  return [...ranks].sort((a, b) => b[1] - a[1]).map(([group]) => group.map(({ index }) => index));
}

/** Looking at so many rooms of the lattice takes about as long as one step of the search. */
const LOOKS_A_STEP = 25;
const LOOKS_A_PAUSE = 20_000;
/** For each room, and times its Luby number: the looks after which a lattice is given up for one from a new sketch. */
const LOOKS_ALLOWED = 10_000;

/** Yields the steps that it spends. */
function* pointsFor(plan: GraphPlan, neighbours: number[][], axes: number, random: Random, patience: number) {
  const { points, steps } = sketchOf(plan, random);
  yield steps;
  const lattice = new Lattice(neighbours, axes, points, random);
  let left = LOOKS_ALLOWED * neighbours.length * patience;
  for (const group of groupsOf(networkOf(plan))) {
    for (lattice.add(group); lattice.isTangled;) {
      if (left <= 0) return undefined;
      const looks = lattice.untangle(LOOKS_A_PAUSE);
      left -= looks;
      yield Math.ceil(looks / LOOKS_A_STEP);
    }
  }
  return neighbours.map((_, room) => lattice.pointOf(room));
}

/** Cells to try without end, unless the graph suits no lattice. Between them come the steps spent, and undefined after each lattice. */
export function* cellsFor(plan: GraphPlan, random: Random): Generator<Cells | number | undefined, void> {
  const { rooms, edges } = networkOf(plan);
  const neighbours = rooms.map((room) => room.edges.map((edge) => across(edge, room).index));
  const stacks = sitesOf(plan).rooms.every(({ pool }) =>
    pool.templates.some(({ ports }) => ports.some(({ upright }) => !upright)),
  );
  const axes = stacks ? 3 : 2;
  if (!edges.length || plan.layout.pins?.length || edges.some(({ carve, leads }) => carve ?? leads)) return;
  if (!coloursOf(neighbours) || neighbours.some(({ length }) => length > 2 * axes)) return;
  const shapes = shapesOf(plan);
  for (let round = 1; shapes.length; round++) {
    const points = yield* pointsFor(plan, neighbours, axes, random, luby(round));
    if (points) for (const shape of shapes) yield new Cells(points, shape);
    yield undefined;
  }
}
