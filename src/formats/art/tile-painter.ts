import { boundsAround, type Point } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import type { Rectangle } from '../../model/art.ts';
import type { Rgba } from '../color.ts';
import type { Raster } from '../writer.ts';
import { cornersOf } from './blit.ts';
import type { Images } from './images.ts';
import type { ArtScene } from './scene.ts';
import { type PlacedTile, shownTilesOf } from './sprites.ts';

/** Tiles are filed in squares of this many cells. */
const SQUARE = 16;

/** Draws any part of a level's tiles, with no need for a picture of all of it. */
export class TilePainter {
  readonly cell: Point;
  readonly background?: string;
  private readonly tiles: [PlacedTile, tint: Rgba][];
  private readonly squares = new Map<string, number[]>();
  private readonly images: Images;

  constructor(scene: ArtScene, images: Images) {
    [this.cell, this.background, this.images] = [scene.cell, scene.background, images];
    this.tiles = [...shownTilesOf(scene)];
    this.tiles.forEach(([placed], index) => {
      const { min, max } = boundsAround(cornersOf(placed).map(([x, y]) => [x / this.cell[0], y / this.cell[1]]));
      const edges = [min, max].flatMap(([x, y]) => [clamp(x, 0, scene.width), clamp(y, 0, scene.height)]);
      for (const square of squaresIn(edges)) entryOf(this.squares, square, () => []).push(index);
    });
  }

  /** Draws a rectangle of cells over the whole of a picture. */
  draw(picture: Raster, [left, top, width, height]: Rectangle): void {
    const zoom = [picture.width / width / this.cell[0], picture.height / height / this.cell[1]];
    const corner = [left * this.cell[0], top * this.cell[1]];
    const squares = squaresIn([left, top, left + width, top + height]);
    for (const index of Uint32Array.from(new Set(squares.flatMap((square) => this.squares.get(square) ?? []))).sort()) {
      const [placed, tint] = this.tiles[index];
      const at = placed.at.map((pixels, axis) => (pixels - corner[axis]) * zoom[axis]) as Point;
      const size = placed.size.map((pixels, axis) => pixels * zoom[axis]) as Point;
      this.images.draw(picture, { ...placed, at, size }, tint);
    }
  }
}

function squaresIn([left, top, right, bottom]: number[]): string[] {
  const squares = [];
  for (let y = Math.floor(top / SQUARE); y * SQUARE < bottom; y++)
    for (let x = Math.floor(left / SQUARE); x * SQUARE < right; x++) squares.push(`${x},${y}`);
  return squares;
}
