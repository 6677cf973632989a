import { crossProduct, unitVector, type Vec } from '../../core/geometry.ts';
import { type MeshSurface, texelAt } from './surfaces.ts';

/** Empty samples around what is seen. */
export const EMPTY_RIM = 32;

const dot = (axis: Vec, points: ArrayLike<number>, i: number) =>
  axis[0] * points[i] + axis[1] * points[i + 1] + axis[2] * points[i + 2];

/** What is nearest along each ray of a parallel view: a grid of samples that just holds some surfaces. */
export class ParallelView {
  readonly width: number;
  readonly height: number;
  /** Samples a metre. */
  readonly scale: number;
  /** For each sample, how far towards the viewer its surface lies. */
  readonly nearness: Float32Array;
  /** For each sample, an index into the surfaces or -1, and the first corner of the triangle. */
  readonly surfaces: Int32Array;
  readonly corners: Int32Array;
  /** Right, down, and towards the viewer. */
  readonly axes: Vec[];
  private readonly origin: number[];

  /** `scaleFor` is given the width and height of what is seen, in metres. */
  constructor(surfaces: MeshSurface[], toward: Vec, scaleFor: (width: number, height: number) => number) {
    const right = unitVector(toward[0] || toward[2] ? crossProduct([0, 1, 0], toward) : [1, 0, 0]);
    this.axes = [right, crossProduct(right, toward), toward];
    const spans = [0, 1].map((axis) => {
      let [low, high] = [Infinity, -Infinity];
      for (const { positions } of surfaces) {
        for (let i = 0; i < positions.length; i += 3) {
          const value = dot(this.axes[axis], positions, i);
          if (value < low) low = value;
          if (value > high) high = value;
        }
      }
      return { low, length: high - low };
    });
    this.scale = scaleFor(spans[0].length, spans[1].length);
    this.origin = spans.map(({ low }) => low - EMPTY_RIM / this.scale);
    [this.width, this.height] = spans.map(({ length }) => 2 * (Math.ceil((length * this.scale) / 2) + EMPTY_RIM));
    this.nearness = new Float32Array(this.width * this.height).fill(-Infinity);
    this.surfaces = new Int32Array(this.nearness.length).fill(-1);
    this.corners = new Int32Array(this.nearness.length);
    surfaces.forEach((surface, index) => this.draw(surface, index));
  }

  /** Where a point falls, in samples across (0) or down (1). */
  along(axis: number, points: ArrayLike<number>, i = 0): number {
    return (dot(this.axes[axis], points, i) - this.origin[axis]) * this.scale;
  }

  nearnessOf(points: ArrayLike<number>, i = 0): number {
    return dot(this.axes[2], points, i);
  }

  private draw(surface: MeshSurface, index: number): void {
    const { positions, indices, finish } = surface;
    const { width, nearness, surfaces, corners } = this;
    const seen = new Float64Array(positions.length);
    for (let i = 0; i < positions.length; i += 3) {
      seen[i] = this.along(0, positions, i);
      seen[i + 1] = this.along(1, positions, i);
      seen[i + 2] = this.nearnessOf(positions, i);
    }
    for (let corner = 0; corner < indices.length; corner += 3) {
      const [i, j, k] = [3 * indices[corner], 3 * indices[corner + 1], 3 * indices[corner + 2]];
      const [ux, uy, vx, vy] = [
        seen[j] - seen[i],
        seen[j + 1] - seen[i + 1],
        seen[k] - seen[i],
        seen[k + 1] - seen[i + 1],
      ];
      // Down is positive, so a triangle that faces the viewer has a negative area.
      const area = ux * vy - vx * uy;
      if (!(area < 0 || (area > 0 && finish.isTwoSided))) continue;
      const left = Math.ceil(Math.min(seen[i], seen[j], seen[k]) - 0.5);
      const right = Math.max(seen[i], seen[j], seen[k]) - 0.5;
      const bottom = Math.max(seen[i + 1], seen[j + 1], seen[k + 1]) - 0.5;
      for (let y = Math.ceil(Math.min(seen[i + 1], seen[j + 1], seen[k + 1]) - 0.5); y <= bottom; y++) {
        const dy = y + 0.5 - seen[i + 1];
        for (let x = left; x <= right; x++) {
          const dx = x + 0.5 - seen[i];
          const b = (dx * vy - vx * dy) / area;
          const c = (ux * dy - dx * uy) / area;
          const a = 1 - b - c;
          if (a < -1e-6 || b < -1e-6 || c < -1e-6) continue;
          const near = a * seen[i + 2] + b * seen[j + 2] + c * seen[k + 2];
          const sample = y * width + x;
          if (near <= nearness[sample]) continue;
          if (finish.isCutout && finish.image!.data[texelAt(surface, corner, a, b, c) + 3] < 128) continue;
          nearness[sample] = near;
          surfaces[sample] = index;
          corners[sample] = corner;
        }
      }
    }
  }
}
