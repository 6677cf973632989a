// Demoucron, Malgrange and Pertuiset's way to draw a block without crossings: add one path at a time, each across a
// face. Where there is a choice, the path goes where it leaves large faces large, so that short loops stay empty.
import type { Meter, Work } from '../meter.ts';
import { type Darts, girthOf, type GraphBlock } from './blocks.ts';

/** The darts round a face, in order. */
export type DartRing = number[];

/** Edges not yet drawn, which hang together and touch the drawing at `contacts`. */
interface Fragment {
  edges: number[];
  contacts: number[];
  /** Those that hold all its contacts. */
  faces: DartRing[];
}

export class FaceFinder {
  private readonly tails: number[];
  private readonly leaving: number[][];
  private readonly meter: Meter;
  // Marks are numbers from one counter, so that nothing need be cleared.
  private mark = 0;
  private block = 0;
  private readonly drawn: Int32Array;
  private readonly seen: Int32Array;
  private readonly waiting: Int32Array;
  private readonly cameBy: Int32Array;
  private readonly girths: Float64Array;

  constructor({ vertices, tails }: Darts, leaving: number[][], meter: Meter) {
    this.tails = tails;
    this.leaving = leaving;
    this.meter = meter;
    this.drawn = new Int32Array(vertices);
    this.seen = new Int32Array(vertices);
    this.girths = new Float64Array(vertices);
    this.cameBy = new Int32Array(vertices);
    this.waiting = new Int32Array(tails.length / 2);
  }

  /** Undefined if the block is not planar. */
  *facesOf(block: GraphBlock): Work<DartRing[] | undefined> {
    const { edges } = block;
    for (const vertex of block.loads.keys()) this.girths[vertex] = girthOf(block, vertex);
    const faces = [[2 * edges[0], 2 * edges[0] + 1]];
    this.block = ++this.mark;
    let fragments = this.split(edges, [2 * edges[0]]);
    for (const fragment of fragments) fragment.faces = [faces[0]];
    while (fragments.length) {
      const fragment = fragments.reduce((best, each) => (urgency(each) > urgency(best) ? each : best));
      if (!fragment.faces.length) return undefined;
      const path = this.pathAcross(fragment);
      const face = fragment.faces.reduce((best, each) =>
        this.gainOf(each, path) > this.gainOf(best, path) ? each : best,
      );
      const other = this.divide(face, path);
      faces.push(other);
      const rest = this.split(fragment.edges, path);
      fragments = fragments.filter((each) => each !== fragment);
      const moved = [...fragments.filter((each) => each.faces.includes(face)), ...rest];
      for (const each of moved) each.faces = each.faces.filter((kept) => kept !== face);
      this.offer(face, moved);
      this.offer(other, moved);
      for (const each of rest) fragments.push(each);
      if (this.meter.spend(fragment.edges.length + fragments.length + face.length)) yield;
    }
    return faces;
  }

  /** How much a path across a face adds to the sum of the squares of the faces' sizes. */
  private gainOf(face: DartRing, path: number[]): number {
    const { tails, girths } = this;
    const ends = [tails[path[0]], tails[path[path.length - 1] ^ 1]];
    const sides = [0, 0];
    let side = 0;
    for (const dart of face) {
      if (ends.includes(tails[dart])) side ^= 1;
      else sides[side] += girths[tails[dart]];
    }
    const own = path.slice(1).reduce((size, dart) => size + girths[tails[dart]], 1);
    return own * (sides[0] + sides[1]) - sides[0] * sides[1];
  }

  private offer(face: DartRing, fragments: Fragment[]): void {
    const mark = ++this.mark;
    for (const dart of face) this.seen[this.tails[dart]] = mark;
    for (const { contacts, faces } of fragments)
      if (contacts.every((vertex) => this.seen[vertex] === mark)) faces.push(face);
  }

  /** Draws a path, and gives the fragments that the other edges fall into. */
  private split(edges: number[], path: number[]): Fragment[] {
    const { tails, drawn, seen, waiting } = this;
    const waits = ++this.mark;
    for (const edge of edges) waiting[edge] = waits;
    for (const dart of path) {
      drawn[tails[dart]] = drawn[tails[dart ^ 1]] = this.block;
      waiting[dart >> 1] = 0;
    }
    const fragments: Fragment[] = [];
    for (const first of edges) {
      if (waiting[first] !== waits) continue;
      const fragment: Fragment = { edges: [first], contacts: [], faces: [] };
      const mark = (waiting[first] = ++this.mark);
      for (let dart = 0; dart < 2 * fragment.edges.length; dart++) {
        const vertex = tails[2 * fragment.edges[dart >> 1] + (dart & 1)];
        if (seen[vertex] === mark) continue;
        seen[vertex] = mark;
        if (drawn[vertex] === this.block) fragment.contacts.push(vertex);
        else
          for (const onward of this.leaving[vertex]) {
            if (waiting[onward >> 1] !== waits) continue;
            waiting[onward >> 1] = mark;
            fragment.edges.push(onward >> 1);
          }
      }
      fragments.push(fragment);
    }
    return fragments;
  }

  /** The shortest way through a fragment from its first contact to another. */
  private pathAcross({ edges, contacts }: Fragment): number[] {
    const { tails, seen, cameBy, waiting } = this;
    const mark = (seen[contacts[0]] = ++this.mark);
    const queue = [contacts[0]];
    for (let next = 0; ; next++) {
      for (const dart of this.leaving[queue[next]]) {
        const head = tails[dart ^ 1];
        if (waiting[dart >> 1] !== waiting[edges[0]] || seen[head] === mark) continue;
        seen[head] = mark;
        cameBy[head] = dart;
        queue.push(head);
        if (this.drawn[head] !== this.block) continue;
        const path: number[] = [];
        for (let vertex = head; vertex !== queue[0]; vertex = tails[cameBy[vertex]]) path.push(cameBy[vertex]);
        return path.reverse();
      }
    }
  }

  /** Leaves in `face` what lies on one side of the path, and gives the other side. */
  private divide(face: DartRing, path: number[]): DartRing {
    const { tails } = this;
    const from = face.findIndex((dart) => tails[dart] === tails[path[0]]);
    const round = [...face.slice(from), ...face.slice(0, from)];
    const to = round.findIndex((dart) => tails[dart] === tails[path[path.length - 1] ^ 1]);
    face.length = 0;
    for (const dart of [...path, ...round.slice(to)]) face.push(dart);
    return [...round.slice(0, to), ...path.map((dart) => dart ^ 1).reverse()];
  }
}

/** A fragment that has no choice must go first, or a wrong choice may shut it out. Then the largest chooses. */
const urgency = ({ edges, faces }: Fragment) => (faces.length < 2 ? Infinity : edges.length);
