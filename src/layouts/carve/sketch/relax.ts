// Moves discs, joined by edges, until joined ones nearly touch and none lies on another or on an edge.
import { cosDegrees, sinDegrees, sum } from '../../../core/maths.ts';
import type { Random } from '../../../core/random.ts';
import type { Triangulation } from './mesh.ts';
import { weightsOf } from './schnyder.ts';

/** The share of an overlap that is undone in one round. Much more, and a disc among six others would shake. */
const STIFFNESS = 0.2;
const MOMENTUM = 0.85;
/** A move leaves each triangle at least this share of its area, and no triangle gets too thin for a float. */
const AREA_KEPT = 0.25;
const LEAST_AREA = 1e-3;
/** A vertex slides if less than this share of its move is safe. */
const SLIDE = 0.5;

export class Discs {
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** By edge: the direction in which it would rather run, as a vector whose length says how much. */
  readonly wishX: Float64Array;
  readonly wishY: Float64Array;
  private readonly speedX: Float64Array;
  private readonly speedY: Float64Array;
  private readonly mesh: Triangulation;
  private readonly wall = [0, 0];
  readonly radii: Float64Array;
  /** What a disc keeps between itself and an edge. */
  private readonly lane: number;
  /** By how much the drawing had to grow, in the last round, for no disc to lie on another or on an edge. */
  crowding = Infinity;
  readonly meanRadius: number;
  /** The radius of the whole, if the discs were packed. */
  readonly radius: number;

  /** `size` is how large the first drawing is, as a multiple of the packed discs. */
  constructor(mesh: Triangulation, radii: number[], lane: number, size: number, random: Random) {
    this.mesh = mesh;
    this.lane = lane;
    const floats = () => new Float64Array(mesh.vertices);
    [this.x, this.y, this.speedX, this.speedY, this.radii] = [floats(), floats(), floats(), floats(), floats()];
    [this.wishX, this.wishY] = [new Float64Array(mesh.ownDarts / 2), new Float64Array(mesh.ownDarts / 2)];
    this.radii.set(radii);
    this.meanRadius = sum(radii) / radii.length;
    this.radius = Math.sqrt(sum(radii.map((radius) => radius * radius)));
    const turn = 360 * random.float();
    weightsOf(mesh).forEach((weights, corner) => {
      const angle = turn + 120 * corner;
      const [x, y] = [cosDegrees(angle), sinDegrees(angle)].map((part) => part * size * this.radius);
      for (let vertex = 0; vertex < mesh.vertices; vertex++) {
        this.x[vertex] += x * weights[vertex];
        this.y[vertex] += y * weights[vertex];
      }
    });
  }

  /** One round. Edges pull with at most `tension`, and the middle with `pullX` and `pullY` for each cell of distance. */
  relax(tension: number, pullX: number, pullY: number): void {
    const { x, y, speedX, speedY, mesh } = this;
    this.flip();
    this.push(tension);
    let furthest = 0;
    for (let vertex = 0; vertex < mesh.ownVertices; vertex++) {
      this.move(vertex, speedX[vertex] - pullX * x[vertex], speedY[vertex] - pullY * y[vertex]);
      furthest = Math.max(furthest, Math.abs(x[vertex]) + Math.abs(y[vertex]));
    }
    // The frame keeps well out of the way.
    for (let corner = mesh.ownVertices; corner < mesh.vertices; corner++)
      if (Math.abs(x[corner]) + Math.abs(y[corner]) < 6 * furthest) this.move(corner, x[corner] / 2, y[corner] / 2);
  }

  /** Flips extra edges towards Delaunay's triangulation, in which near vertices are neighbours. */
  private flip(): void {
    const { x, y, mesh } = this;
    const { tails, next } = mesh;
    for (let dart = mesh.frame + 6; dart < tails.length; dart += 2) {
      const a = tails[dart];
      const b = tails[dart + 1];
      const c = tails[next[dart] ^ 1];
      const d = tails[next[dart + 1] ^ 1];
      const ax = x[a] - x[d];
      const ay = y[a] - y[d];
      const bx = x[b] - x[d];
      const by = y[b] - y[d];
      const cx = x[c] - x[d];
      const cy = y[c] - y[d];
      const one = bx * cy - by * cx;
      const other = cx * ay - cy * ax;
      const inCircle =
        (ax * ax + ay * ay) * one + (bx * bx + by * by) * other + (cx * cx + cy * cy) * (ax * by - ay * bx);
      if (inCircle > 0 && one > LEAST_AREA / 1e3 && other > LEAST_AREA / 1e3) mesh.flip(dart);
    }
  }

  private push(tension: number): void {
    const { x, y, speedX, speedY, radii, wishX, wishY } = this;
    const { tails, ownDarts, ownVertices } = this.mesh;
    this.crowding = 0.5;
    for (let dart = 0; dart < tails.length; dart += 2) {
      const a = tails[dart];
      const b = tails[dart + 1];
      if (a >= ownVertices || b >= ownVertices) continue;
      const dx = x[b] - x[a];
      const dy = y[b] - y[a];
      const square = dx * dx + dy * dy;
      const wanted = radii[a] + radii[b];
      if (dart >= ownDarts && square >= wanted * wanted) continue;
      const length = Math.sqrt(square);
      if (wanted > this.crowding * length) this.crowding = wanted / length;
      const pull = Math.min(tension, (length - wanted) * STIFFNESS) / length;
      const twist = dart < ownDarts ? (tension * (wishX[dart >> 1] * dy - wishY[dart >> 1] * dx)) / square : 0;
      speedX[a] += dx * pull - dy * twist;
      speedY[a] += dy * pull + dx * twist;
      speedX[b] -= dx * pull - dy * twist;
      speedY[b] -= dy * pull + dx * twist;
      if (dart >= ownDarts) continue;
      this.repel(dart, dart, length, 0, length);
      this.repel(dart + 1, dart + 1, length, 0, length);
    }
  }

  /**
   * Pushes apart an edge and the discs on one side of it: that which shares a triangle with `side`, and those behind
   * that one. `from` and `to` are how far along the edge the ends of `side` lie.
   */
  private repel(dart: number, side: number, length: number, from: number, to: number): void {
    const { x, y, speedX, speedY } = this;
    const { tails, next, ownDarts, ownVertices } = this.mesh;
    const a = tails[dart];
    const b = tails[dart ^ 1];
    const c = tails[next[side] ^ 1];
    const dx = (x[b] - x[a]) / length;
    const dy = (y[b] - y[a]) / length;
    const along = (x[c] - x[a]) * dx + (y[c] - y[a]) * dy;
    if (along <= from || along >= to || c >= ownVertices) return;
    const height = (y[c] - y[a]) * dx - (x[c] - x[a]) * dy;
    const force = (this.radii[c] + this.lane - height) * STIFFNESS;
    if (force > 0) {
      const share = along / length;
      speedX[c] -= dy * force;
      speedY[c] += dx * force;
      speedX[a] += dy * force * (1 - share);
      speedY[a] -= dx * force * (1 - share);
      speedX[b] += dy * force * share;
      speedY[b] -= dx * force * share;
      if (this.radii[c] > this.crowding * height) this.crowding = this.radii[c] / height;
    }
    const after = next[side];
    const before = next[after];
    if (after >= ownDarts && to - along > this.meanRadius) this.repel(dart, after ^ 1, length, along, to);
    if (before >= ownDarts && along - from > this.meanRadius) this.repel(dart, before ^ 1, length, from, along);
  }

  /** Moves a vertex as far as turns no triangle over. Its speed becomes what it did. */
  private move(vertex: number, dx: number, dy: number): void {
    const { x, y } = this;
    let share = this.reach(vertex, dx, dy);
    if (share < SLIDE) {
      // Pressed against an edge, it slides along that. Two vertices in each other's way would never move otherwise.
      const [a, b] = this.wall;
      const [alongX, alongY] = [x[b] - x[a], y[b] - y[a]];
      const along = (dx * alongX + dy * alongY) / (alongX * alongX + alongY * alongY);
      dx = dx * share + alongX * along * (1 - share);
      dy = dy * share + alongY * along * (1 - share);
      share = this.reach(vertex, dx, dy, a);
    }
    x[vertex] += dx * share;
    y[vertex] += dy * share;
    this.speedX[vertex] = dx * share * MOMENTUM;
    this.speedY[vertex] = dy * share * MOMENTUM;
  }

  /** The share of a move that is safe. It leaves in `wall` the edge that stops it, and passes over one from `except`. */
  private reach(vertex: number, dx: number, dy: number, except = -1): number {
    const { x, y } = this;
    const { tails, next, first, frame } = this.mesh;
    let share = 1;
    let dart = first[vertex];
    let a = tails[dart ^ 1];
    let ax = x[a] - x[vertex];
    let ay = y[a] - y[vertex];
    do {
      dart = next[dart ^ 1];
      const b = tails[dart ^ 1];
      const bx = x[b] - x[vertex];
      const by = y[b] - y[vertex];
      const area = bx * ay - by * ax;
      const loss = dx * (ay - by) - dy * (ax - bx);
      const spare = area > LEAST_AREA ? area * (1 - AREA_KEPT) : 0;
      const isOutside = dart > frame && dart < frame + 6 && dart & 1;
      if (loss * share > spare && a !== except && !isOutside) {
        share = spare / loss;
        this.wall[0] = a;
        this.wall[1] = b;
      }
      a = b;
      ax = bx;
      ay = by;
    } while (dart !== first[vertex]);
    return share;
  }
}
