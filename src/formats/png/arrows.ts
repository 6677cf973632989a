import type { TileMap } from '../../compose/tiles/index.ts';
import { hypot } from '../../core/maths.ts';
import type { Level } from '../../model/level.ts';
import { pixelOf } from '../art/sprites.ts';
import type { Raster } from '../writer.ts';

/** White within black shows on any art. Each with how far it reaches from the middle, as a share of a cell. */
const COATS = [
  { reach: 0.62, color: [0, 0, 0, 255] },
  { reach: 0.42, color: [255, 255, 255, 255] },
];

/** Paints an arrowhead on each one-way link. */
export function paintArrows({ width, height, data }: Raster, { links }: Level, map: TileMap): void {
  const side = Math.min(...map.cell);
  for (const { at, facing } of links.filter(({ oneWay }) => oneWay)) {
    const [x, y] = pixelOf(map, at[0], at[1]);
    const [aheadX, aheadY] = pixelOf(map, at[0] + facing[0], at[1] + facing[1]);
    const [cos, sin] = [aheadX - x, aheadY - y].map((part) => part / hypot(aheadX - x, aheadY - y));
    for (let row = Math.max(0, Math.floor(y - side)); row < Math.min(height, y + side); row++) {
      for (let column = Math.max(0, Math.floor(x - side)); column < Math.min(width, x + side); column++) {
        const [dx, dy] = [(column + 0.5 - x) / side, (row + 0.5 - y) / side];
        const [along, across] = [dx * cos + dy * sin, Math.abs(dy * cos - dx * sin)];
        const coat = COATS.findLast(({ reach }) => along > -reach / 2 && along + 1.25 * across < reach);
        if (coat) data.set(coat.color, 4 * (row * width + column));
      }
    }
  }
}
