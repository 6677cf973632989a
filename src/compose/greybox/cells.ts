import { placePoint, type Pose, SIDES, type Vec } from '../../core/geometry.ts';
import { type Opening, withDoors } from '../../model/doorways.ts';
import type { Plan } from '../../model/plan.ts';
import { joinsByDoors, regionOf } from '../../model/region.ts';
import { doorCells, GLYPHS, type Shape, glyphIn } from '../../model/shape.ts';
import type { Mesh } from '../mesh.ts';
import { Blocks, eachRectangle, STOREY, type BlockColor, THICKNESS } from './blocks.ts';

/** A part, and where it lies in the piece. */
export interface Inlay {
  shape: Shape;
  pose: Pose;
}

/** The piece's cells once its parts are laid in and its doors are cut or walled up. */
function finishedCells(shape: Shape, doorways: Opening[], inlays: Inlay[]): string[] {
  const rows = shape.cells!.map((row) => [...row]);
  const paint = ([x, y]: number[], glyph: string) => rows[y]?.[x] !== undefined && (rows[y][x] = glyph);
  for (const { shape: part, pose } of inlays) {
    part.cells!.forEach((row, y) => {
      for (let x = 0; x < row.length; x++)
        if (row[x] !== GLYPHS.outside) paint(placePoint(pose, [x + 0.5, y + 0.5]).map(Math.floor), row[x]);
    });
  }
  return withDoors({ ...shape, cells: rows.map((row) => row.join('')) }, doorways);
}

/** Walls along the outline, just inside it, but for doors in use. */
function addOutline(walls: Blocks, shape: Shape, doorways: Opening[], [low, high, thickness]: Vec): void {
  const rows = shape.cells!;
  const outside = (x: number, y: number) => glyphIn(rows, x, y) === GLYPHS.outside;
  for (const [dx, dy] of SIDES.filter((_, side) => !shape.air?.includes(side))) {
    const doors = doorways.filter(({ facing }) => facing[0] === dx && facing[1] === dy);
    const gaps = new Set(doors.flatMap(doorCells).map(String));
    const walled = (x: number, y: number) => !outside(x, y) && outside(x + dx, y + dy) && !gaps.has(`${x},${y}`);
    eachRectangle([rows[0].length, rows.length], walled, (left, top, right, bottom) => {
      const min: Vec = [dx > 0 ? right - thickness : left, dy > 0 ? bottom - thickness : top, low];
      walls.box(min, [dx < 0 ? left + thickness : right, dy < 0 ? top + thickness : bottom, high]);
    });
  }
}

/** Cells as blocks that stand on a floor or, seen from the side, in front of a back wall. `doorways` are in use. */
export function cellMeshes(plan: Plan, shape: Shape, doorways: Opening[], inlays: Inlay[]): Mesh[] {
  const rows = finishedCells(joinsByDoors(plan) ? shape : { ...shape, doors: [] }, doorways, inlays);
  const side = plan.view === 'side';
  const [low, high] = side ? [-1, 1] : [0, Math.max(1, STOREY / plan.unit)];
  const thickness = Math.min(0.25, THICKNESS / plan.unit);

  const blocksOf = (surface: BlockColor, wanted: (glyph: string) => boolean, from: number, to: number) => {
    const blocks = new Blocks(surface);
    eachRectangle(
      shape.size,
      (x, y) => wanted(rows[y][x]),
      (left, top, right, bottom) => {
        if (!side || surface !== 'platform') return blocks.box([left, top, from], [right, bottom, to]);
        for (let y = top; y < bottom; y++) blocks.box([left, y, from], [right, y + 0.25, to]);
      },
    );
    return blocks;
  };
  const walls = blocksOf('wall', (glyph) => glyph === GLYPHS.solid, low, high);
  if (shape.thin && joinsByDoors(plan)) addOutline(walls, shape, doorways, [low, high, thickness]);
  // A floor in the very plane of the land would flicker.
  const lift = regionOf(plan).land ? thickness / 2 : 0;
  return [
    blocksOf('floor', (glyph) => glyph !== GLYPHS.outside, low - thickness, low + lift),
    walls,
    blocksOf('platform', (glyph) => glyph === GLYPHS.platform, low, side ? high : thickness),
    blocksOf('ladder', (glyph) => glyph === GLYPHS.ladder, low, low + thickness),
    blocksOf('hazard', (glyph) => glyph === GLYPHS.hazard, low, side ? high : thickness),
    // These lie flat on the floor or the back wall, so as not to hide who is in them.
    ...(['water', 'harmful'] as const).map((kind) =>
      blocksOf(kind, (glyph) => glyph === GLYPHS[kind], low, low + thickness),
    ),
    blocksOf('breakable', (glyph) => glyph === GLYPHS.breakable, low, high),
  ].map((blocks) => blocks.mesh());
}
