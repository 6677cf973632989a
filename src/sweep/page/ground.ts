import { composeCollision } from '../../compose/collision.ts';
import { composeSplat } from '../../compose/splat.ts';
import { toBase64 } from '../../core/base64.ts';
import { rgbaOf } from '../../formats/color.ts';
import { encodePng } from '../../formats/png/encode.ts';
import type { Bundle } from '../../model/bundle.ts';
import type { Level } from '../../model/level.ts';
import { pieceOf, planFor } from '../../model/plan.ts';
import { GLYPHS } from '../../model/shape.ts';

const SIDE = 160;
const SOLID = GLYPHS.solid.charCodeAt(0);

/** The whole ground is composed for each picture, so a larger world keeps to the diagram. */
const MOST_CELLS = 1_000_000;

export function showsGround(bundle: Bundle, level: Level): boolean {
  const plan = planFor(bundle, level);
  if (plan.layout.kind !== 'tiles' || !level.biome?.ground || level.size[0] * level.size[1] > MOST_CELLS) return false;
  return level.pieces.every(({ piece }) => pieceOf(plan, piece).shape.cells);
}

/** A world of tiles in its ground's colours, solid cells dark and the start white, as the address of an image. */
export function groundPicture(bundle: Bundle, level: Level): string {
  const [splat, { cells }] = [composeSplat(bundle, level), composeCollision(bundle, level, { thinWalls: false })];
  const colors = splat.layers.map(({ color }) => rgbaOf(color ?? '#808080'));
  const step = Math.max(splat.width, splat.height) / SIDE;
  const [width, height] = [splat.width, splat.height].map((side) => Math.max(1, Math.floor(side / step)));
  const data = new Uint8Array(width * height * 4);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [x, y] = [(pixel % width) * step, Math.floor(pixel / width) * step];
    const cell = Math.floor(y) * splat.width + Math.floor(x);
    const top = splat.planes.reduce((best, plane, layer) => (plane[cell] > splat.planes[best][cell] ? layer : best), 0);
    const isStart = level.start && Math.abs(level.start[0] - x) + Math.abs(level.start[1] - y) < 4 * step;
    const color = colors[top].slice(0, 3).map((value) => (isStart ? 255 : cells[cell] === SOLID ? value / 2 : value));
    data.set([...color, 255], 4 * pixel);
  }
  return `data:image/png;base64,${toBase64(encodePng({ width, height, data }))}`;
}
