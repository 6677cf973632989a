// The level as a game meets it: the composed collision, and what else is composed to stand in the way.
import { doorEdgesOf, rockOf } from '../compose/barriers.ts';
import { codeOf, type Collision, composeCollision } from '../compose/collision.ts';
import { eachThinWall } from '../compose/thin-walls.ts';
import type { Point } from '../core/geometry.ts';
import { neighbourSteps } from '../core/grid/regions.ts';
import { memo, scratchMemo } from '../core/memo.ts';
import type { LevelDoor } from '../model/level.ts';
import { LIMITS } from '../model/limits.ts';
import { joinsByDoors } from '../model/region.ts';
import { BARRING, doorCells, GLYPHS, type Shape } from '../model/shape.ts';
import { type Body, rowAsMet } from '../play/movement/body.ts';
import type { RunField } from '../play/movement/field.ts';
import { rockRuns } from '../play/movement/rock-runs.ts';
import { type Runs, runsWhere, subtract, unite } from '../play/movement/runs.ts';
import { placedGlyphAt, type Scene } from './scene.ts';
import { placedBounds } from './space.ts';

export interface LevelCells extends Collision {
  /** By cell, the index of the laid-out piece that it lies in, counted from 1. */
  owners: Uint16Array | Int32Array;
  /** The walls of no thickness that no door is cut in, from both their sides: four times a cell, and one of its `SIDES`. */
  fences?: Set<number>;
}

const CLOSED = new Uint8Array(128);
for (const glyph of [GLYPHS.outside, GLYPHS.solid, ...BARRING]) CLOSED[glyph.charCodeAt(0)] = 1;

export const isFloorCode = (code: number) => CLOSED[code] === 0;

export const isFloorAt = ({ width, cells }: Collision, x: number, y: number) =>
  x >= 0 && x < width && isFloorCode(cells[y * width + x]);

const fillsItsBounds = memo(({ cells }: Shape) => !cells!.some((row) => row.includes(GLYPHS.outside)));

function ownersOf({ level, laidOut, all, overlap }: Scene, { width, height }: Collision): LevelCells['owners'] {
  // A long level has a grid of millions of cells.
  const owners = new (all.length < 0xffff ? Uint16Array : Int32Array)(width * height);
  for (const placed of laidOut) {
    const { min, max } = placedBounds(placed);
    const isFull = fillsItsBounds(placed.source.shape);
    for (let y = min[1]; y < max[1]; y++)
      for (let x = min[0]; x < max[0]; x++)
        if (isFull || placedGlyphAt(placed, x, y) !== GLYPHS.outside) owners[y * width + x] = placed.index + 1;
  }
  // A doorway in a shared wall lies before its link, but may be all that a cap has.
  const claimOf = ({ piece, link }: LevelDoor) =>
    all[piece].role === 'cap' ? 2 : Number(level.links[link!].from === piece);
  const sharing = overlap ? level.doors.filter(({ link }) => link !== undefined) : [];
  for (const door of sharing.sort((a, b) => claimOf(a) - claimOf(b)))
    for (const [x, y] of doorCells(door)) owners[y * width + x] = door.piece + 1;
  return owners;
}

/** A bit for each of the `SIDES` on which a cell has no other beside it. */
export function sidesOffGrid({ width, cells }: Collision, cell: number): number {
  // The remainder of two numbers that may be fractions is slow.
  const column = (cell | 0) % (width | 0);
  return (
    (column === width - 1 ? 1 : 0) | (cell + width >= cells.length ? 2 : 0) | (column ? 0 : 4) | (cell < width ? 8 : 0)
  );
}

function fencesOf({ plan, level }: Scene, collision: Collision): Set<number> | undefined {
  const [fences, strides] = [new Set<number>(), neighbourSteps(collision.width)];
  const bothSides = (x: number, y: number, side: number) => {
    const cell = y * collision.width + x;
    return [
      cell * 4 + side,
      ...(sidesOffGrid(collision, cell) & (1 << side) ? [] : [(cell + strides[side]) * 4 + (side ^ 2)]),
    ];
  };
  eachThinWall(plan, level, (...edge) => bothSides(...edge).forEach((key) => fences.add(key)));
  if (!fences.size) return undefined;
  for (const door of level.doors)
    for (const edge of door.link === undefined ? [] : doorEdgesOf(door))
      for (const key of bothSides(...edge)) fences.delete(key);
  return fences;
}

/** Undefined unless the level is one grid of cells, joined by doors. */
export const levelCellsOf = scratchMemo((scene: Scene): LevelCells | undefined => {
  const { plan, level, laidOut } = scene;
  const isOnCells = joinsByDoors(plan) && laidOut.every(({ source }) => source.shape.cells);
  if (!isOnCells || level.size[0] * level.size[1] > LIMITS.levelCells) return undefined;
  const collision = composeCollision(plan.bundle, level, { rock: false, thinWalls: false });
  const { width, height, cells } = collision;
  return { width, height, cells, owners: ownersOf(scene, collision), fences: fencesOf(scene, collision) };
});

/** For each row, the columns outside which it is empty. A long level leaves most of its grid so. */
function spansOf({ laidOut }: Scene, { width, height }: Collision): Point[] {
  const spans = Array.from({ length: height }, (): Point => [width, 0]);
  for (const { min, max } of laidOut.map(placedBounds))
    for (let y = min[1]; y < max[1]; y++) spans[y] = [Math.min(spans[y][0], min[0]), Math.max(spans[y][1], max[0])];
  return spans;
}

/** Half the thickness of a wall that has none. A body of just a room's width still fits. */
const HAIR = 1e-7;

/** The ground as runs, in `perCell` bands to a cell, with these cells solid too. */
export function runsOfCells(scene: Scene, collision: Collision, body: Body, blocked: Point[]): RunField {
  const [{ plan, level }, { width, height, cells }, { perCell }] = [scene, collision, body];
  const spans = spansOf(scene, collision);
  const met = Uint8Array.from({ length: 128 }, (_, code) => rowAsMet(String.fromCharCode(code), body).charCodeAt(0));
  const bands = () => Array.from({ length: height * perCell + 2 }, (): number[] => []);
  const [solid, walls, hatches] = [bands(), bands(), bands()];
  const eachBand = (y: number, visit: (band: number) => void) => {
    for (let band = Math.max(0, y) * perCell; band < Math.min(height, y + 1) * perCell; band++) visit(band);
  };
  const doorways = new Set<string>();
  for (const { at, facing, width: span, link } of level.doors) {
    if (link === undefined) continue;
    if (facing[1]) hatches[at[1] * perCell].push(at[0] - span / 2, at[0] + span / 2);
    else
      for (let band = Math.round((at[1] - span / 2) * perCell); band < (at[1] + span / 2) * perCell; band++)
        doorways.add(`${at[0]} ${band}`);
  }
  eachThinWall(plan, level, (x, y, side) => {
    const line = (side & 1 ? y : x) + Number(side < 2);
    if (side & 1) walls[line * perCell].push(x - HAIR, x + 1 + HAIR);
    else eachBand(y, (band) => doorways.has(`${line} ${band}`) || solid[band].push(line - HAIR, line + HAIR));
  });
  for (const [x, y] of blocked) eachBand(y, (band) => solid[band].push(x - HAIR, x + 1 + HAIR));

  const polygons = rockOf(plan, level);
  const rock = rockRuns(polygons, perCell, solid.length);
  const layerOf = (suits: (code: number) => boolean): Runs[] => {
    const rows = spans.map(([left, right], y) =>
      runsWhere(right - left, (x) => suits(met[cells[y * width + left + x]])).map((x) => x + left),
    );
    return solid.map((pairs, band) => subtract(rows[Math.floor(band / perCell)] ?? [], unite(pairs)));
  };
  const [outside, wall, hazard, ladder, platform] = (['outside', 'solid', 'hazard', 'ladder', 'platform'] as const).map(
    codeOf,
  );
  // Most levels lack most kinds.
  const layerOfKind = (kind: number) =>
    met.some((as, code) => as === kind && cells.includes(code)) ? layerOf((code) => code === kind) : bands();
  return {
    rock: [[polygons, 0, 0]],
    open: layerOf((code) => code !== outside && code !== wall).map((runs, band) => subtract(runs, rock[band])),
    hazards: layerOfKind(hazard),
    ladders: layerOfKind(ladder),
    platforms: layerOfKind(platform).map((runs, band) => (band % perCell ? [] : runs)),
    walls: walls.map((pairs, line) => subtract(unite(pairs), unite(hatches[line], 2 * HAIR))),
  };
}
