import { unitVector, type Vec } from '../../core/geometry.ts';
import { clamp, smoothstep } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { blankRaster } from '../art/images.ts';
import type { Raster } from '../writer.ts';
import { ParallelView } from './parallel-view.ts';
import { faceNormalOf, LINEAR, type MeshSurface, texelAt } from './surfaces.ts';

/** In glTF's space and metres. `color` is linear, and multiplied by its candela. */
export interface Lamp {
  at: Vec;
  color: number[];
  reach: number;
}

export interface Shot {
  /** Unit vectors towards the viewer and the sun. */
  viewer: Vec;
  sun: Vec;
  /** How bright the sun and sky are. 1 is plain day. */
  daylight: number;
  lampsOn(surface: MeshSurface): Lamp[];
  /** Pixels along the longer side, unless that gives a metre more than `closest`. */
  side: number;
  closest?: number;
}

const CLOSEST = 48;
const BACKGROUND = [0.006, 0.007, 0.011];
const [SUN, SKY] = [
  [0.8, 0.75, 0.66],
  [0.42, 0.45, 0.52],
];

/** From linear light, in steps of 1/4095. */
const BYTES = new Uint8Array(4096);
for (let step = 0, byte = 0; step < BYTES.length; BYTES[step++] = byte)
  while (byte < 255 && (LINEAR[byte] + LINEAR[byte + 1]) / 2 < step / 4095) byte++;

/** Light past this is rolled off, so that a lamp's pool keeps its colour. */
const KNEE = 0.6;
function byteOf(light: number): number {
  const over = Math.max(0, light - KNEE);
  return BYTES[Math.round(4095 * (light - over + ((1 - KNEE) * over) / (over + 1 - KNEE)))];
}

/** One triangle, made ready for its samples. */
function facetOf(view: ParallelView, surface: MeshSurface, corner: number, shot: Shot) {
  const at = [0, 1, 2].map((n) => surface.indices[corner + n]);
  const [xs, ys] = [0, 1].map((axis) => at.map((index) => view.along(axis, surface.positions, 3 * index)));
  const [ux, uy, vx, vy] = [xs[1] - xs[0], ys[1] - ys[0], xs[2] - xs[0], ys[2] - ys[0]];
  const area = ux * vy - vx * uy;
  const normal = unitVector(faceNormalOf(surface, corner)).map((value) => (area < 0 ? value : -value));
  const sunward = Math.max(0, normal[0] * shot.sun[0] + normal[1] * shot.sun[1] + normal[2] * shot.sun[2]);
  return {
    surface,
    corner,
    at,
    x: xs[0],
    y: ys[0],
    ux,
    uy,
    vx,
    vy,
    area,
    normal,
    sunward,
    lamps: shot.lampsOn(surface),
  };
}
type Facet = ReturnType<typeof facetOf>;

/** The share of four samples around a point that the sun reaches. */
function sunlitAt(shadows: ParallelView, point: number[]): number {
  const x = Math.floor(shadows.along(0, point) - 0.5);
  const y = Math.floor(shadows.along(1, point) - 0.5);
  const near = shadows.nearnessOf(point);
  let lit = 0;
  for (let n = 0; n < 4; n++) if (!(shadows.nearness[(y + (n >> 1)) * shadows.width + x + (n & 1)] > near)) lit += 0.25;
  return lit;
}

/** Gives a function that adds the light from one sample of a triangle to a sum. */
function shaderOf(shadows: ParallelView, { daylight }: Shot) {
  const [point, lifted, light] = [0, 1, 2].map(() => [0, 0, 0]);
  // A point is lifted off its surface, lest that shade it.
  const lift = 2.5 / shadows.scale;
  return (facet: Facet, x: number, y: number, share: number, total: number[]) => {
    const { surface, corner, at, normal, sunward } = facet;
    const { positions, finish } = surface;
    const b = ((x - facet.x) * facet.vy - facet.vx * (y - facet.y)) / facet.area;
    const c = (facet.ux * (y - facet.y) - (x - facet.x) * facet.uy) / facet.area;
    const a = 1 - b - c;
    for (let i = 0; i < 3; i++) {
      point[i] = positions[3 * at[0] + i] * a + positions[3 * at[1] + i] * b + positions[3 * at[2] + i] * c;
      lifted[i] = point[i] + normal[i] * lift;
    }
    const sun = sunward && sunward * sunlitAt(shadows, lifted);
    for (let i = 0; i < 3; i++) light[i] = daylight * (SUN[i] * sun + SKY[i] * (0.8 + 0.2 * normal[1]));
    for (const lamp of facet.lamps) {
      const dx = lamp.at[0] - point[0];
      const dy = lamp.at[1] - point[1];
      const dz = lamp.at[2] - point[2];
      const away = Math.sqrt(dx * dx + dy * dy + dz * dz) + 1e-6;
      if (away >= lamp.reach) continue;
      const facing = clamp((dx * normal[0] + dy * normal[1] + dz * normal[2]) / away, 0, 1);
      const strength = (facing * (1 - smoothstep(lamp.reach / 2, lamp.reach, away))) / (Math.PI * (away * away + 1));
      for (let i = 0; i < 3; i++) light[i] += lamp.color[i] * strength;
    }
    const { colors, colorSize: size, image } = finish;
    const texel = image ? texelAt(surface, corner, a, b, c) : 0;
    for (let i = 0; i < 3; i++) {
      const painted = image ? LINEAR[image.data[texel + i]] : 1;
      const tint = colors
        ? colors[size * at[0] + i] * a + colors[size * at[1] + i] * b + colors[size * at[2] + i] * c
        : 1;
      total[i] +=
        share * (finish.color[i] * painted * tint * light[i] + finish.glow[i] * (finish.imageGlows ? painted : 1));
    }
  };
}

/** Surfaces under a sun that casts shadows and lamps that cast none. Four samples a pixel smooth the edges. */
export function renderSurfaces(surfaces: MeshSurface[], shot: Shot): Raster {
  const fit = (width: number, height: number) => Math.min(shot.closest ?? CLOSEST, shot.side / Math.max(width, height));
  const view = new ParallelView(surfaces, shot.viewer, (width, height) => 2 * fit(width, height));
  const shade = shaderOf(new ParallelView(surfaces, shot.sun, fit), shot);
  const facets = surfaces.map(() => new Map<number, Facet>());
  const facetAt = (sample: number) => {
    const [index, corner] = [view.surfaces[sample], view.corners[sample]];
    return entryOf(facets[index], corner, () => facetOf(view, surfaces[index], corner, shot));
  };

  const picture = blankRaster(view.width / 2, view.height / 2);
  const offsets = [0, 1, view.width, view.width + 1];
  const total = [0, 0, 0];
  for (let y = 0, out = 0; y < view.height; y += 2) {
    for (let x = 0; x < view.width; x += 2, out += 4) {
      const first = y * view.width + x;
      let isOneFacet = true;
      for (const offset of offsets)
        isOneFacet &&=
          view.surfaces[first + offset] === view.surfaces[first] &&
          view.corners[first + offset] === view.corners[first];
      const share = isOneFacet ? 1 : 0.25;
      total.fill(0);
      for (let n = 0; n * share < 1; n++) {
        const sample = first + offsets[n];
        if (view.surfaces[sample] >= 0) shade(facetAt(sample), x + (n & 1) + 0.5, y + (n >> 1) + 0.5, share, total);
        else for (let i = 0; i < 3; i++) total[i] += share * BACKGROUND[i];
      }
      for (let i = 0; i < 3; i++) picture.data[out + i] = byteOf(total[i]);
      picture.data[out + 3] = 255;
    }
  }
  return picture;
}
