// The tiles that entities show.
import { entryOf } from '../../core/memo.ts';
import { type ArtObject, FLIP, GID_BITS } from '../../model/art.ts';
import { sourceOf, tileOf } from '../../model/tilesets.ts';
import type { ProjectLevel } from './project.ts';
import { drawnSquare } from './write-cuts.ts';
import { addAtlas, cornerInSheet, isPlainSheet, type LdtkSheet, sheetOfTileset } from './write-sheets.ts';

export interface EntityPicture {
  /** What to call a field that holds pictures of its tileset. */
  field: string;
  rectangle: { tilesetUid: number; x: number; y: number; w: number; h: number };
}

/** Each of the eight ways in which a square can lie is a choice of these. */
const FLIPS = [FLIP.diagonal, FLIP.x, FLIP.y];
const WAYS = Array.from({ length: 8 }, (_, way) =>
  FLIPS.reduce((all, flag, bit) => all + ((way >> bit) & 1) * flag, 0),
);

/** A quarter turn clockwise adds a diagonal flip, and makes of a flip in y none in x, and of one in x one in y. */
function wayOf(gid: number, rotation: number): number {
  let [diagonal, x, y] = FLIPS.map((flag) => Number((gid & flag) !== 0));
  for (let turns = (rotation / 90) & 3; turns > 0; turns--) [diagonal, x, y] = [diagonal ? 0 : 1, y ? 0 : 1, x];
  return diagonal + 2 * x + 4 * y;
}

/**
 * Gives the picture of each of the objects of one class, if LDtk can take its tileset as it is. An entity's tile can
 * neither turn nor flip, so one of a cell's size that does comes from an atlas of all the class's tiles, lying all ways.
 */
export function picturesOf(level: ProjectLevel, name: string, objects: ArtObject[]) {
  const { scene, grid: side, images } = level;
  const canTurn = (gid: number) => {
    const { tileset } = tileOf(scene.tilesets, gid);
    return isPlainSheet(tileset) && tileset.tileSize[0] === side && images.canDecode(tileset.image!);
  };
  const gids = [...new Set(objects.flatMap(({ gid }) => (gid ? gid & GID_BITS : [])))];
  const turnable = gids.filter(canTurn).sort((a, b) => a - b);
  const squaresOf = (own: number) =>
    WAYS.map((gid) => {
      const tile = tileOf(scene.tilesets, own);
      return drawnSquare(level, side, { tile, gid, at: [0, 0], size: [side, side], rotation: 0, alpha: 1 });
    });
  const atlas = (): LdtkSheet =>
    entryOf(level.atlases, `entity ${name}`, () => addAtlas(level, name, side, turnable.flatMap(squaresOf)));

  return ({ gid, rotation, hidden }: ArtObject): EntityPicture | undefined => {
    const tile = gid && !hidden && tileOf(scene.tilesets, gid);
    if (!tile || !isPlainSheet(tile.tileset)) return undefined;
    const [place, way] = [turnable.indexOf(gid & GID_BITS), rotation % 90 ? 0 : wayOf(gid, rotation)];
    if (way && place >= 0) {
      const [x, y] = cornerInSheet(atlas(), WAYS.length * place + way);
      return { field: 'turned tile', rectangle: { tilesetUid: atlas().uid, x, y, w: side, h: side } };
    }
    const [x, y, w, h] = sourceOf(tile).crop;
    const tilesetUid = sheetOfTileset(level, tile.tileset).uid;
    return { field: `${tile.tileset.name} tile`, rectangle: { tilesetUid, x, y, w, h } };
  };
}
