// What a run of LDtk's rules gives: tiles for the map, and all that a project needs to run them again.
import type { Point } from '../../../core/geometry.ts';
import { FLIP, type Tileset } from '../../../model/art.ts';
import type { AutoLayer, Match, RuleGroup } from '../../../model/auto-rules.ts';
import type { Bundle } from '../../../model/bundle.ts';
import { renumbered } from '../../../model/ldtk-numbering.ts';
import { cellOfTile } from '../../../model/tilesets.ts';
import { type PaintedLayer, strokesOf } from '../../tiles/painting.ts';
import type { RuledPage } from './page.ts';

/** A tile at a cell of the level, on the grid of its rules. */
export interface PlacedMatch {
  page: RuledPage;
  column: number;
  row: number;
  match: Match;
}

/** A layer of a level that one list of rules painted with one tileset. */
export interface Ruled {
  /** With each group that applies to any of the level's pieces. */
  auto: AutoLayer;
  groups: RuleGroup[];
  values: Tileset;
  tileset: Tileset;
  /** The layer's own, in pixels. */
  offset?: Point;
  opacity: number;
  tiles: PlacedMatch[];
}

export function ruledBy(pages: RuledPage[], tiles: PlacedMatch[]): Ruled | undefined {
  const [{ rules, valuesTileset: values, tileset, layer }] = pages;
  if (pages.some((page) => page.valuesTileset !== values || page.tileset.tileset !== tileset.tileset)) return undefined;
  const auto = { ...rules.auto, groups: [...new Set(pages.flatMap((page) => page.rules.auto.groups))] };
  return {
    auto,
    groups: rules.groups,
    values,
    tileset: tileset.tileset,
    offset: layer.offset,
    opacity: layer.opacity,
    tiles,
  };
}

/** LDtk counts tiles that the image's edge cuts short, and a rule may name one. */
export function isInImage({ page, match: { id } }: PlacedMatch): boolean {
  const [{ columns }, { tileset }] = [page.rules.auto, page.tileset];
  return id % columns < tileset.columns && renumbered(id, columns, tileset.columns) < tileset.count;
}

export function strokeOfMatch(
  { page, column, row, match }: PlacedMatch,
  bundle: Bundle,
  cell: Point,
): PaintedLayer['strokes'][number] {
  const [{ firstGid, tileset }, { grid, pivot, columns }] = [page.tileset, page.rules.auto];
  const { rule, id, flips, dx, dy } = match;
  const gid = firstGid + renumbered(id, columns, tileset.columns) + (flips & 1 ? FLIP.x : 0) + (flips & 2 ? FLIP.y : 0);
  const [side] = tileset.tileSize;
  const [left, top] = [column * grid + dx + pivot[0] * (grid - side), row * grid + dy + pivot[1] * (grid - side)];
  const [atX, atY] = [left / cell[0], (top + side) / cell[1] - 1];
  const [x, y] = cellOfTile(atX, atY, tileset.tileSize, cell);
  return { x, y, stroke: strokesOf(bundle)(gid, rule.alpha, [atX - x, atY - y], cell) };
}
