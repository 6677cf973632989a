import type { Random } from '../../../core/random.ts';
import type { Embedding } from './embed.ts';

/**
 * An embedded graph within a frame of three vertices, with extra edges that cut every face into triangles. While no
 * triangle turns over, no edges cross; and whatever is near a vertex shares a triangle with it.
 */
export class Triangulation {
  /** The graph's own come first. */
  readonly vertices: number;
  readonly ownVertices: number;
  readonly ownDarts: number;
  readonly tails: Int32Array;
  readonly next: Int32Array;
  /** A dart that leaves each vertex. */
  readonly first: Int32Array;
  /** The first of the frame's six darts. The odd ones go round the outside. */
  readonly frame: number;
  private darts: number;
  private readonly joined = new Set<number>();

  /** The graph has no two edges between the same vertices. */
  constructor(graph: Embedding, random: Random) {
    const corner = (this.ownVertices = graph.vertices);
    const frame = (this.frame = this.ownDarts = graph.tails.length);
    this.vertices = corner + 3;
    this.tails = new Int32Array(6 * this.vertices - 12);
    this.next = new Int32Array(this.tails.length);
    this.first = new Int32Array(this.vertices);
    this.tails.set(graph.tails);
    this.next.set(graph.next);
    this.tails.set([corner, corner + 1, corner + 1, corner + 2, corner + 2, corner], frame);
    this.next.set([frame + 2, frame + 5, frame + 4, frame + 1, frame, frame + 3], frame);
    for (this.darts = 0; this.darts < frame + 6; this.darts += 2)
      this.joined.add(this.keyOf(this.darts, this.darts + 1));
    this.tieToFrame(graph.outer);
    this.triangulate(random);
    this.tails.forEach((tail, dart) => (this.first[tail] = dart));
  }

  /** Names the pair of the heads of two darts. */
  private keyOf(one: number, other: number): number {
    const [a, b] = [this.tails[one ^ 1], this.tails[other ^ 1]];
    return Math.min(a, b) * this.vertices + Math.max(a, b);
  }

  /** Adds an edge between the heads of two darts, in the corners that follow them, unless they have one or are one. */
  private join(from: number, to: number): boolean {
    const { tails, next, joined } = this;
    if (tails[from ^ 1] === tails[to ^ 1] || joined.size === joined.add(this.keyOf(from, to)).size) return false;
    const dart = this.darts;
    this.darts += 2;
    tails[dart] = tails[from ^ 1];
    tails[dart + 1] = tails[to ^ 1];
    next[dart] = next[to];
    next[dart + 1] = next[from];
    next[from] = dart;
    next[to] = dart + 1;
    return true;
  }

  /** Each corner of the frame takes a third of the outside, which spreads the graph evenly between them. */
  private tieToFrame(outer: number): void {
    const round = [outer];
    while (this.next[round[round.length - 1]] !== outer) round.push(this.next[round[round.length - 1]]);
    round.forEach((dart, step) => this.join(this.frame + [0, 4, 2][Math.floor((3 * step) / round.length)], dart));
  }

  /** Cuts off every other corner of each face, round and round, so that no vertex gets many edges. */
  private triangulate(random: Random): void {
    const { next } = this;
    for (let dart of random.shuffle(Array.from({ length: this.darts }, (_, each) => each))) {
      while (next[next[next[dart]]] !== dart) {
        this.join(dart, next[next[dart]]);
        dart = next[dart];
      }
    }
  }

  /** Swaps an edge for the other diagonal of its two triangles. */
  flip(dart: number): void {
    const { tails, next, first } = this;
    const twin = dart ^ 1;
    const a = next[dart];
    const b = next[a];
    const c = next[twin];
    const d = next[c];
    first[tails[dart]] = c;
    first[tails[twin]] = a;
    tails[dart] = tails[d];
    tails[twin] = tails[b];
    next[dart] = b;
    next[b] = c;
    next[c] = dart;
    next[twin] = d;
    next[d] = a;
    next[a] = twin;
  }
}
