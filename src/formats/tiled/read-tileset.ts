import type { Place } from '../../core/diagnostics.ts';
import type { Point } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { grouped } from '../../core/words.ts';
import type { Image, TileDetails, Tileset, WangSet } from '../../model/art.ts';
import { defined, type DrawingFiles, identified, MOST_TILES_IN_A_SET, sizeOfImage, unlessEmpty } from '../drawing.ts';
import { shaped } from '../json.ts';
import { fileNamedAt, imageNamedAt } from '../paths.ts';
import { refuse } from '../refuse.ts';
import { documentOf } from './from-xml.ts';
import { readObject } from './read-objects.ts';
import { describedBy, type TiledSource, withDefaults } from './read-properties.ts';
import * as schema from './schema.ts';

/** Older files leave an image's size to the image itself. */
export async function readImage(written: schema.TiledImage, place: Place, files: DrawingFiles) {
  if (!written.image) return undefined;
  const path = imageNamedAt(place, written.image);
  let size: Point = [written.imagewidth, written.imageheight];
  if (!size[0] || !size[1]) size = await sizeOfImage(path, files);
  return defined<Image>({ path, size, transparent: written.transparentcolor?.replace(/^#?/, '#') });
}

async function readTile(tile: schema.TiledTileset['tiles'][number], source: TiledSource, files: DrawingFiles) {
  const { file, classes } = source;
  const image = await readImage(tile, { file, line: tile.line }, files);
  const { x, y, width, height } = tile;
  const cropped = image && width && height && (x || y || width !== image.size[0] || height !== image.size[1]);
  return defined<TileDetails>({
    id: tile.id,
    ...withDefaults(describedBy(tile, source), 'tile', classes),
    image,
    crop: cropped ? [x, y, width, height] : undefined,
    probability: tile.probability,
    animation: unlessEmpty(tile.animation.map(({ tileid, duration }) => ({ tile: tileid, duration }))),
    collision: unlessEmpty(
      tile.objectgroup?.objects.map((object) =>
        withDefaults(readObject({ ...object, line: undefined }, source), 'object', classes),
      ),
    ),
  });
}

/** Terrains, and Wang sets with edge and corner colours apart, are from before Tiled 1.5. */
function readWangSets({ wangsets, terrains, tiles }: schema.TiledTileset, source: TiledSource): WangSet[] {
  const readColor = ({ name, color, tile, probability, ...rest }: (typeof terrains)[number]) => ({
    name,
    color,
    tile,
    probability,
    ...withDefaults(describedBy(rest, source), 'wangcolor', source.classes),
  });
  const sets = wangsets.map(({ name, type, tile, colors, edgecolors, cornercolors, wangtiles, ...rest }): WangSet => {
    const oldType = edgecolors.length ? (cornercolors.length ? 'mixed' : 'edge') : 'corner';
    return {
      name,
      type: type ?? (colors.length ? 'mixed' : oldType),
      tile,
      ...withDefaults(describedBy(rest, source), 'wangset', source.classes),
      colors: [...colors, ...edgecolors, ...cornercolors].map(readColor),
      tiles: wangtiles.map(({ tileid, wangid }) => ({
        tile: tileid,
        colors: wangid.map((color, i) => (color && i % 2 ? color + edgecolors.length : color)),
      })),
    };
  });
  if (!terrains.length) return sets;
  const corners = tiles.flatMap(({ id, terrain }) => {
    if (terrain?.length !== 4) return [];
    const [topLeft, topRight, bottomLeft, bottomRight] = terrain.map((index) => index + 1);
    return { tile: id, colors: [0, topRight, 0, bottomRight, 0, bottomLeft, 0, topLeft] };
  });
  return [...sets, { name: 'Terrains', type: 'corner', tile: -1, colors: terrains.map(readColor), tiles: corners }];
}

async function buildTileset(document: unknown, source: TiledSource, files: DrawingFiles): Promise<Tileset> {
  const { file, classes } = source;
  const written = shaped(schema.tileset, document, 'Tiled tileset', file);
  const { name, margin, spacing, tileoffset, objectalignment } = written;
  const place = { file, line: written.line };
  const tileSize: Point = [written.tilewidth, written.tileheight];
  const image = await readImage(written, place, files);
  const tiles: TileDetails[] = [];
  for (const tile of written.tiles) tiles.push(await readTile(tile, source, files));

  const [columns, rows] = tileSize.map((side, axis) =>
    image && side ? Math.max(0, Math.floor((image.size[axis] - margin + spacing) / (side + spacing))) : 0,
  );
  const highest = tiles.reduce((most, { id }) => Math.max(most, id + 1), 0);
  const count = Math.max(written.tilecount ?? 0, columns * rows, highest);
  if (count > MOST_TILES_IN_A_SET) {
    const message = `the tileset \`${name}\` has ${grouped(count)} tiles, and may have ${grouped(MOST_TILES_IN_A_SET)}`;
    refuse('too-large', message, place, 'check its tile size, or split it');
  }
  return identified(
    defined({
      name,
      ...withDefaults(describedBy(written, source), 'tileset', classes),
      tileSize,
      count,
      columns: columns || (written.columns ?? 0),
      margin,
      spacing,
      image,
      offset: tileoffset?.x || tileoffset?.y ? ([tileoffset.x, tileoffset.y] as Point) : undefined,
      objectAlignment: objectalignment === 'unspecified' ? undefined : objectalignment,
      fit: written.tilerendersize === 'grid' ? written.fillmode : undefined,
      tiles: tiles.filter((tile) => Object.keys(tile).length > 1),
      transformations: written.transformations,
      wangSets: unlessEmpty(readWangSets(written, source)),
    }),
  );
}

const readBy = memo((_: DrawingFiles) => new Map<string, Promise<Tileset>>());

/** A tileset that is embedded in a map, or that the map names. A file is read once, however many maps name it. */
export async function readTileset(
  use: schema.TiledTilesetUse,
  source: TiledSource,
  files: DrawingFiles,
): Promise<Tileset> {
  if (!use.source) return buildTileset(use, source, files);
  const { file, classes } = source;
  const place = { file, line: use.line ?? 1 };
  const path = fileNamedAt(place, use.source);
  const read = async () =>
    buildTileset(documentOf(await files.read(path, place), path), { file: path, classes }, files);
  return entryOf(readBy(files), `${classes?.file} ${path}`, read);
}
