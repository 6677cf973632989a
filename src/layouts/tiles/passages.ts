// The search takes a tile to join all its edges of the network. Where that network is the open cells, a wall may part them:
//   #.#.#
//   #.#.#   two passages, which only the tiles around can join
import { placePoint, type Point, SIDES } from '../../core/geometry.ts';
import { labelRegions, maskWhere } from '../../core/grid/regions.ts';
import { leaderOf } from '../../core/leaders.ts';
import { entryOf, memo } from '../../core/memo.ts';
import type { Placement } from '../../model/level.ts';
import type { Piece } from '../../model/piece.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { glyphIn, GLYPHS } from '../../model/shape.ts';
import { asMet } from '../../space/space-of.ts';
import { type Variant, variantOf } from '../../space/variants.ts';
import type { TilesRules } from './schema.ts';
import { tilePieces } from './tileset.ts';

const WALKED: string[] = [GLYPHS.open, GLYPHS.ladder, GLYPHS.platform];

/** The open cells' outer edges, by their middles, in the groups that can be walked between, past drawn blockers. */
const passagesIn = memo(({ cells = [], shape, size: [width] }: Variant): Point[][] => {
  const glyphAt = (x: number, y: number) => glyphIn(shape.cells!, x, y);
  const { labels } = labelRegions(
    maskWhere(cells, (glyph) => WALKED.includes(glyph)),
    width,
  );
  const passages = new Map<number, Point[]>();
  labels.forEach((label, cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    for (const [dx, dy] of glyphAt(x, y) === GLYPHS.open ? SIDES : []) {
      // A blocked cell is a passage of its own.
      if (glyphAt(x + dx, y + dy) === GLYPHS.outside)
        entryOf(passages, label || -cell, () => []).push([x + 0.5 + dx / 2, y + 0.5 + dy / 2]);
    }
  });
  return [...passages.values()];
});

const passagesOf = (plan: Plan, { shape }: Piece) => passagesIn(asMet(plan, variantOf(shape, 0, false)));

export const hasPartedTiles = memo(
  (plan: Plan<TilesRules>) =>
    plan.layout.connect === 'open' &&
    tilePieces(plan).every(({ edges }) => edges!.from) &&
    tilePieces(plan).some((piece) => passagesOf(plan, piece).length > 1),
);

/** Tiles of a filled map that would have to join their own passages, for all open cells to be one network. */
export function partingTiles(plan: Plan<TilesRules>, placements: () => Placement[]): Placement[] {
  if (!hasPartedTiles(plan)) return [];
  const leaders: number[] = [];
  /** False if the two were joined already. */
  const join = (one: number, other: number) => {
    const [a, b] = [leaderOf(leaders, one), leaderOf(leaders, other)];
    leaders[a] = b;
    return a !== b;
  };
  const byMouth = new Map<string, number>();
  const tiles = placements().map((placement) => {
    const passages = passagesOf(plan, pieceOf(plan, placement)).map((mouths) => {
      const passage = leaders.push(leaders.length) - 1;
      for (const mouth of mouths.map((point) => `${placePoint(placement, point)}`)) {
        join(passage, byMouth.get(mouth) ?? passage);
        byMouth.set(mouth, passage);
      }
      return passage;
    });
    return { placement, passages };
  });
  // A tile with a `min` is the hardest to replace, so it is blamed last.
  const isOwed = (tile: Placement) => Number(pieceOf(plan, tile).min > 0);
  return tiles
    .filter(({ passages }) => passages.length > 1)
    .sort((a, b) => isOwed(a.placement) - isOwed(b.placement))
    .filter(({ passages }) => passages.filter((passage) => join(passage, passages[0])).length)
    .map(({ placement }) => placement);
}
