// A body on land that has levels inside its sites. The nav grid is too coarse for their rooms, and knows no upper storey.
import type { Bounds, Vec } from 'levelwright';
import type { Spot } from '../map/camera.ts';
import { boundsIn, type Scene } from '../map/scene.ts';
import { groupBy } from '../small.ts';
import type { Body, Intent, Segment } from './body.ts';

/** In metres: how far round a building its meshes are walked on, and not the nav grid. */
const FORECOURT = 3;

/** From west to east and from north to south, the span of each level that lies inside a site. */
function buildingsOf(scene: Scene): number[][][] {
  const inner = scene.level.pieces.flatMap(({ inner: place, parent }, index) =>
    place ? { parent, ...boundsIn(scene)[index] } : [],
  );
  const margin = FORECOURT / scene.level.unit;
  const spanOf = (all: Bounds[], axis: number) => [
    Math.min(...all.map(({ min }) => min[axis])) - margin,
    Math.max(...all.map(({ max }) => max[axis])) + margin,
  ];
  return [...groupBy(inner, ({ parent }) => `${parent}`).values()].map((all) => [spanOf(all, 0), spanOf(all, 1)]);
}

export class Visitor implements Body {
  private readonly outdoors: Body;
  private readonly indoors: Body;
  private readonly buildings: number[][][];
  private body: Body;

  constructor(scene: Scene, outdoors: Body, indoors: Body) {
    [this.outdoors, this.indoors, this.body] = [outdoors, indoors, outdoors];
    this.buildings = buildingsOf(scene);
  }

  get at() {
    return this.body.at;
  }
  get radius() {
    return this.indoors.radius;
  }
  get height() {
    return this.body.height;
  }
  get isHurt() {
    return this.body.isHurt;
  }
  get isSafe() {
    return this.body.isSafe;
  }

  place(at: Vec): void {
    (this.body = this.bodyAt(at)).place(at);
  }

  step(intent: Intent, bars: Segment[]): void {
    this.body.step(intent, bars);
    if (this.bodyAt(this.at) !== this.body) this.place(this.at);
  }

  sees(point: Spot): boolean {
    return this.body.sees(point);
  }

  unblock(at: Vec): void {
    this.outdoors.unblock?.(at);
  }

  dispose(): void {
    this.indoors.dispose?.();
  }

  private bodyAt(at: Vec): Body {
    const holds = (spans: number[][]) => spans.every(([low, high], axis) => at[axis] > low && at[axis] < high);
    return this.buildings.some(holds) ? this.indoors : this.outdoors;
  }
}
