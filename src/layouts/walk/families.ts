// A level's tiles are all joined, so they come from one family: tiles whose doors lead only to each other.
import { type Diagnostic, impossible, isFailure } from '../../core/diagnostics.ts';
import { flood } from '../../core/flood.ts';
import { memo } from '../../core/memo.ts';
import { SIDE_INDEXES } from '../../core/sides.ts';
import { at, firstFaults, namesOf } from '../shared/faults.ts';
import { requiredOf } from '../shared/supply.ts';
import { checkClasses } from './check-kit.ts';
import { checkWalkPins } from './check-pins.ts';
import { checkLength, checkNumbers } from './check-size.ts';
import { narrowedPool, type WalkPool } from './kit.ts';
import { poolsOf, type Run, type WalkSpec } from './spec.ts';
import type { WalkTile } from './tiles.ts';

function familiesOf(spec: WalkSpec): Set<WalkTile>[] {
  const { kit, path } = spec;
  let tiles = [...new Set(poolsOf({ ...spec, fillPool: undefined }).flatMap((pool) => pool.tiles))];
  const meets = (tile: WalkTile, door: number, side: number, other: WalkTile) =>
    other.sides[side ^ 2].some((far) => kit.mate(tile, door, other, far, side));
  // Where every fixed door is joined, a tile with one that meets nothing is of no use.
  const isUsable = (tile: WalkTile) =>
    tile.sides.every((doors, side) =>
      doors.every((door) => tile.variant.doors[door].optional || tiles.some((other) => meets(tile, door, side, other))),
    );
  for (let count = 0; path.pool.isExact && count !== tiles.length; tiles = tiles.filter(isUsable)) count = tiles.length;

  const left = new Set(tiles);
  const newlyMet = (tile: WalkTile) =>
    [...left].filter(
      (other) =>
        SIDE_INDEXES.some((side) => tile.sides[side].some((door) => meets(tile, door, side, other))) &&
        left.delete(other),
    );
  const families: Set<WalkTile>[] = [];
  for (const first of left) if (left.delete(first)) families.push(new Set(flood([first], newlyMet)));
  return families;
}

function withTiles(spec: WalkSpec, kept: Set<WalkTile>): WalkSpec {
  const narrow = memo((pool: WalkPool) => narrowedPool(pool, (tile) => kept.has(tile)));
  const narrowRun = (run: Run): Run => ({ ...run, pool: narrow(run.pool), endPool: narrow(run.endPool) });
  const { path, branches, startPool } = spec;
  return { ...spec, path: narrowRun(path), branches: branches.map(narrowRun), startPool: narrow(startPool) };
}

/** The spec without the families that counting rules out, or why none is left. It is worth its cost once a search has failed. */
export const narrowedSpecOf = memo((spec: WalkSpec): WalkSpec | Diagnostic => {
  if (spec.kit.isUniform) return spec;
  const required = requiredOf(spec.plan);
  const families = familiesOf(spec).map((tiles) => {
    const checks = [checkClasses, checkLength, checkNumbers, checkWalkPins];
    const pieces = [...new Set([...tiles].map(({ piece }) => piece))];
    const owed = pieces.filter((piece) => required.includes(piece));
    return { tiles, pieces, owed, fault: firstFaults(withTiles(spec, tiles), checks).find(isFailure) };
  });
  const kept = families.flatMap(({ tiles, fault }) => (fault ? [] : [...tiles]));
  if (kept.length) return withTiles(spec, new Set(kept));
  if (!families.length) return spec;
  const [{ pieces, owed, fault }] = families.sort(
    (a, b) => b.owed.length - a.owed.length || b.pieces.length - a.pieces.length,
  );
  const stray = required.find((piece) => !pieces.includes(piece) && !spec.fillPool?.pieces.includes(piece));
  const cure = 'give the doors of facing sides one place, width and type';
  if (stray) {
    const others = owed.length ? `${namesOf(owed)}, which must appear too` : 'enough other pieces for a walk';
    const message = `\`${stray.id}\` must appear, and its doors do not lead to ${others}`;
    return impossible('doors-do-not-meet', message, at(stray, 'min', `${cure}, or lower a \`min\``));
  }
  return {
    ...fault!,
    message: `the doors of ${namesOf(pieces)} lead to no other piece, and with those alone ${fault!.message}`,
    help: `${cure}; or ${fault!.help}`,
  };
});
