import { basename } from 'pathe';
import { refuse } from '../../formats/refuse.ts';
import { classesFor } from '../../formats/tiled/read-classes.ts';
import { readTileset } from '../../formats/tiled/read-tileset.ts';
import { labelOf } from '../../layouts/tiles/rules.ts';
import type { Tileset, WangSet } from '../../model/art.ts';
import { GLYPHS } from '../../model/shape.ts';
import { addTileset, artOfTile } from '../drawn/art.ts';
import type { Reader, ReadPiece } from '../reader.ts';
import { thinShape } from '../shapes/index.ts';

/** The label of a corner or edge that has no colour. It looks different in each set, so sets do not share it. */
const UNSET = 'none';

/** Tiled lists colours clockwise from the top edge; labels read left to right and top to bottom. */
const PLACES = { north: [7, 0, 1], east: [1, 2, 3], south: [5, 4, 3], west: [7, 6, 5] };

/** A colour with no name, or with that of an earlier one, is told apart by its number. */
function colorNames({ colors }: WangSet, unset: string): string[] {
  const names = colors.map(({ name }) => name.trim().replaceAll('/', '-'));
  return [
    unset,
    ...names.map((name, i) =>
      name && name !== UNSET && names.indexOf(name) === i ? name : `${name || 'color'}${i + 1}`,
    ),
  ];
}

function piecesOf(tileset: Tileset, set: WangSet, name: string, file: string): ReadPiece[] {
  const names = colorNames(
    set,
    tileset.wangSets!.length > 1 ? `${UNSET}-${tileset.wangSets!.indexOf(set) + 1}` : UNSET,
  );
  const counts = (place: number) => set.type === 'mixed' || (set.type === 'corner') === (place % 2 === 1);
  const details = new Map(tileset.tiles.map((tile) => [tile.id, tile]));
  const { rotate = false, hflip = false, vflip = false } = tileset.transformations ?? {};
  return set.tiles.map(({ tile, colors }) => {
    if (colors.length !== 8 || colors.some((color) => !names[color])) {
      const message = `tile ${tile} of the Wang set \`${set.name}\` has a colour that the set lacks`;
      refuse('bad-file', message, { file, line: 1 }, 'save the tileset again from Tiled');
    }
    const sides = Object.entries(PLACES).map(([side, places]) => [
      side,
      [labelOf(places.filter(counts).map((place) => names[colors[place]]))],
    ]);
    const { probability = 1, class: kind } = details.get(tile) ?? {};
    return {
      id: `${name}-${tile}`,
      tags: [...new Set([name, ...(kind ? [kind] : [])])],
      weight: colors.reduce(
        (weight, color, place) => weight * (color && counts(place) ? set.colors[color - 1].probability : 1),
        probability,
      ),
      turn: rotate,
      mirror: hflip || (vflip && rotate),
      edges: Object.fromEntries(sides),
      shape: { ...thinShape([GLYPHS.open]), art: artOfTile(tileset, tile) },
      $at: { file, line: 1 },
    };
  });
}

/** Makes a piece of one cell from each tile of each Wang set (in Tiled, a terrain set) of a tileset. */
export const readWangPieces: Reader = async ({ path }, baking) => {
  const place = { file: path, line: 1 };
  const tileset = await readTileset(
    { firstgid: 1, source: basename(path) },
    { file: path, classes: await classesFor(path, baking) },
    baking,
  );
  const sets = tileset.wangSets?.filter(({ tiles }) => tiles.length) ?? [];
  if (!sets.length) {
    const message = `the tileset \`${tileset.name}\` has no Wang set with tiles`;
    refuse('bad-file', message, place, 'in Tiled, add a terrain set and paint its tiles');
  }
  await addTileset(tileset, baking, place);
  return sets.flatMap((set, i) => {
    const isOwn = /^\p{L}/u.test(set.name) && sets.findIndex(({ name }) => name === set.name) === i;
    return piecesOf(tileset, set, isOwn ? set.name : `set${i + 1}`, path);
  });
};
