import type { Bounds } from 'levelwright';
import { clamp } from '../small.ts';
import type { Scene } from './scene.ts';

export type Spot = readonly number[];

/** From a point of the level to one on the canvas; undefined if it is not in sight. */
export type Projector = (point: Spot) => [number, number] | undefined;

/** Pixels a cell. A small level is not fitted to the whole canvas, but the user may zoom further. */
const [LEAST, MOST_FITTED, MOST] = [0.001, 64, 256];

/** Which part of a level a canvas shows. */
export class Camera {
  /** The point, as laid flat by `tilt`, in the middle of the canvas. */
  x = 0;
  y = 0;
  /** Pixels a cell. */
  scale = 1;
  width = 1;
  height = 1;
  /** Turns the grid into diamonds, for isometric art. */
  tilt = new DOMMatrix();

  /** Takes the size of a canvas, and the slant of a scene's art. */
  aim({ clientWidth, clientHeight }: HTMLCanvasElement, scene: Scene | undefined): void {
    [this.width, this.height] = [clientWidth, clientHeight];
    const slant = scene?.art?.isometric ? scene.art.image.height / scene.art.image.width : 0;
    this.tilt = slant ? new DOMMatrix([1, slant, -1, slant, 0, 0]) : new DOMMatrix();
  }

  private flat([x, y]: Spot): [number, number] {
    const { a, b, c, d } = this.tilt;
    return [a * x + c * y, b * x + d * y];
  }

  get matrix(): DOMMatrix {
    return new DOMMatrix()
      .translate(this.width / 2, this.height / 2)
      .scale(this.scale)
      .translate(-this.x, -this.y)
      .multiply(this.tilt);
  }

  /** With fewer pixels a cell, small marks would only hide the level. */
  get showsDetail(): boolean {
    return this.scale > 1.2;
  }

  project = (point: Spot): [number, number] => {
    const [x, y] = this.flat(point);
    return [(x - this.x) * this.scale + this.width / 2, (y - this.y) * this.scale + this.height / 2];
  };

  unproject([left, top]: Spot): [number, number] {
    const { x, y } = this.matrix.inverse().transformPoint({ x: left, y: top });
    return [x, y];
  }

  /** A test for whether anything of a box may be in sight. */
  sight(): (bounds: Bounds) => boolean {
    const corners = [
      [0, 0],
      [this.width, 0],
      [0, this.height],
      [this.width, this.height],
    ].map((corner) => this.unproject(corner));
    const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
      [Math.min, Math.max].map((end) => end(...corners.map((corner) => corner[axis]))),
    );
    return ({ min, max }) => max[0] >= left && min[0] <= right && max[1] >= top && min[1] <= bottom;
  }

  centre(point: Spot): void {
    [this.x, this.y] = this.flat(point);
  }

  fit({ min, max }: { min: Spot; max: Spot }, margin: number): void {
    const [across, down] = [max[0] - min[0], max[1] - min[1]];
    const { a, b, c, d } = this.tilt;
    const spans = [a * across - c * down, b * across + d * down];
    this.centre([min[0] + across / 2, min[1] + down / 2]);
    this.scale = clamp(
      Math.min((this.width - 2 * margin) / spans[0], (this.height - 2 * margin) / spans[1]),
      LEAST,
      MOST_FITTED,
    );
  }

  pan(across: number, down: number): void {
    this.x -= across / this.scale;
    this.y -= down / this.scale;
  }

  zoom(factor: number, [left, top]: Spot = [this.width / 2, this.height / 2]): void {
    this.pan(this.width / 2 - left, this.height / 2 - top);
    this.scale = clamp(this.scale * factor, LEAST, MOST);
    this.pan(left - this.width / 2, top - this.height / 2);
  }
}

/** Gives a canvas the pixels of its box, clears it, and hands back a pen that counts in CSS pixels. */
export function penFor(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.max(1, Math.round(side * devicePixelRatio)),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext('2d')!;
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}
