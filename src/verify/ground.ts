// The level as a game meets it: the composed collision, and what else is composed to stand in the way.
import { rockOf } from '../compose/barriers.ts';
import { codeOf, type Collision, composeCollision } from '../compose/collision.ts';
import { eachThinWall } from '../compose/thin-walls.ts';
import type { Point } from '../core/geometry.ts';
import { memo } from '../core/memo.ts';
import type { LevelDoor } from '../model/level.ts';
import { LIMITS } from '../model/limits.ts';
import { joinsByDoors } from '../model/region.ts';
import { doorCells, GLYPHS } from '../model/shape.ts';
import { type Body, rowAsMet } from '../play/movement/body.ts';
import type { RunField } from '../play/movement/field.ts';
import { rockRuns } from '../play/movement/rock-runs.ts';
import { type Runs, runsWhere, subtract, unite } from '../play/movement/runs.ts';
import { placedGlyphAt, type Placed, type Scene } from './scene.ts';
import { placedBounds } from './space.ts';

export interface LevelCells extends Collision {
  /** For each row, the columns outside which it is empty. A long level leaves most of its grid so. */
  spans: Point[];
  /** The laid-out piece that a point lies in. */
  ownerAt(x: number, y: number): Placed | undefined;
}

/** Undefined unless the level is one grid of cells, joined by doors. */
export const levelCellsOf = memo(({ plan, level, laidOut, all, overlap }: Scene): LevelCells | undefined => {
  const isOnCells = joinsByDoors(plan) && laidOut.every(({ source }) => source.shape.cells);
  if (!isOnCells || level.size[0] * level.size[1] > LIMITS.levelCells) return undefined;
  const collision = composeCollision(plan.bundle, level, { rock: false, thinWalls: false });
  const { width, height } = collision;
  const spans = Array.from({ length: height }, (): Point => [width, 0]);
  const owners = new Int32Array(collision.cells.length);
  for (const placed of laidOut) {
    const { min, max } = placedBounds(placed);
    for (let y = min[1]; y < max[1]; y++) {
      spans[y] = [Math.min(spans[y][0], min[0]), Math.max(spans[y][1], max[0])];
      for (let x = min[0]; x < max[0]; x++)
        if (placedGlyphAt(placed, x, y) !== GLYPHS.outside) owners[y * width + x] = placed.index + 1;
    }
  }
  // A doorway in a shared wall lies before its link, but may be all that a cap has.
  const owning = level.doors.filter(({ link }) => link !== undefined);
  const claimOf = ({ piece, link }: LevelDoor) =>
    all[piece].role === 'cap' ? 2 : Number(level.links[link!].from === piece);
  for (const door of overlap ? owning.sort((a, b) => claimOf(a) - claimOf(b)) : [])
    for (const [x, y] of doorCells(door)) owners[y * width + x] = door.piece + 1;
  const ownerAt = (x: number, y: number) =>
    x >= 0 && x < width ? all[owners[Math.floor(y) * width + Math.floor(x)] - 1] : undefined;
  return { ...collision, spans, ownerAt };
});

/** Half the thickness of a wall that has none. A body of just a room's width still fits. */
const HAIR = 1e-7;

/** The ground as runs, in `perCell` bands to a cell, with these cells solid too. */
export function runsOfCells(
  { plan, level }: Scene,
  { width, height, cells, spans }: LevelCells,
  body: Body,
  blocked: Point[],
): RunField {
  const { perCell } = body;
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
