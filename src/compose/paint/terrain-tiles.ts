// The tiles of Tiled's terrain sets, by their colours.
import type { Point } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { FLIP, GID_BITS, type Tileset, type WangSet } from '../../model/art.ts';
import type { Stroke } from '../tiles/painting.ts';
import { count, drawByLot, type Votes } from './tally.ts';

/** A tile's edges and corners, in Tiled's order: clockwise from the top edge. */
export const PLACES: Point[] = [
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
];

function flippedColors(colors: number[], flips: number): number[] {
  return PLACES.map(([shownX, shownY]) => {
    const step = [flips & FLIP.x ? -shownX : shownX, flips & FLIP.y ? -shownY : shownY];
    const [x, y] = flips & FLIP.diagonal ? step.reverse() : step;
    return colors[PLACES.findIndex((place) => place[0] === x && place[1] === y)] ?? 0;
  });
}

/** A tile that is in several sets goes by the first. */
const setsOf = memo(
  ({ wangSets = [] }: Tileset) =>
    new Map(wangSets.flatMap((set) => set.tiles.map(({ tile, colors }) => [tile, { set, colors }] as const)).reverse()),
);

/** The set of a tile, and its colours as it is flipped. */
export const wangOf = memo(({ tile, gid }: Stroke) => {
  const entry = setsOf(tile.tileset).get(tile.id);
  return entry?.colors.some(Boolean) ? { set: entry.set, colors: flippedColors(entry.colors, gid) } : undefined;
});

/** The flips that Tiled's brush may give a tile. */
function flipsOf({
  transformations: { hflip, vflip, rotate } = { hflip: false, vflip: false, rotate: false, preferuntransformed: false },
}: Tileset): number[] {
  const { x, y, diagonal } = FLIP;
  if (!rotate) return [0, ...(hflip ? [x] : []), ...(vflip ? [y] : []), ...(hflip && vflip ? [x + y] : [])];
  return [0, diagonal + x, x + y, diagonal + y, ...(hflip || vflip ? [x, y, diagonal, diagonal + x + y] : [])];
}

interface Fit {
  /** How many places have another colour than was asked for. */
  misses: number;
  /** Each is an id with its flips. */
  tiles: Votes<number>;
}

const missesOf = ({ type }: WangSet, wanted: number[], colors: number[]) =>
  wanted.filter(
    (color, place) => color !== colors[place] && (type === 'mixed' || (type === 'corner') === (place % 2 === 1)),
  ).length;

const fitsOf = memo((_: WangSet) => new Map<string, Fit>());

function bestFit(tileset: Tileset, set: WangSet, wanted: number[]): Fit {
  const odds = new Map(tileset.tiles.map(({ id, probability }) => [id, probability]));
  const fit: Fit = { misses: Infinity, tiles: new Map() };
  for (const flips of flipsOf(tileset)) {
    if (flips && !fit.misses && tileset.transformations?.preferuntransformed) break;
    for (const { tile, colors } of set.tiles.filter((each) => each.tile < tileset.count)) {
      const misses = missesOf(set, wanted, flippedColors(colors, flips));
      if (misses < fit.misses) Object.assign(fit, { misses, tiles: new Map() });
      // A tile that is never to be picked by chance is still better than a wrong one.
      if (misses === fit.misses) count(fit.tiles, tile + flips, (odds.get(tile) ?? 1) || Number.MIN_VALUE);
    }
  }
  return fit;
}

/**
 * The gid for these colours. `shown` is the tile as it would be shown otherwise, with its colours: that stays if the set
 * has nothing better, and so does the tile itself if it fits with no flip.
 */
export function gidFor(
  stroke: Stroke,
  wanted: number[],
  shown: { gid: number; colors: number[] },
  lot: number,
): number {
  const [{ set, colors }, { tileset, id }] = [wangOf(stroke)!, stroke.tile];
  const firstGid = (stroke.gid & GID_BITS) - id;
  const misses = missesOf(set, wanted, shown.colors);
  if (!misses && shown.gid <= GID_BITS) return shown.gid;
  const fit = entryOf(fitsOf(set), String(wanted), () => bestFit(tileset, set, wanted));
  if (misses < fit.misses || (misses === fit.misses && fit.tiles.has(shown.gid - firstGid))) return shown.gid;
  return missesOf(set, wanted, colors) <= fit.misses ? stroke.gid : firstGid + drawByLot(fit.tiles, lot)!;
}
