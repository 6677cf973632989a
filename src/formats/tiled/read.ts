import { basename, extname } from 'pathe';
import type { Place } from '../../core/diagnostics.ts';
import { type Point, turnVector } from '../../core/geometry.ts';
import { tidy } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { grouped } from '../../core/words.ts';
import { type ArtObject, type Described, entryFor, GID_BITS, type LayerBase, type TileLayer } from '../../model/art.ts';
import { LIMITS } from '../../model/limits.ts';
import { anchorOf, sourceOf, tileOf } from '../../model/tilesets.ts';
import { multiplyColors } from '../color.ts';
import { defined, type Drawing, type DrawingFiles, MOST_TILES_IN_A_SET } from '../drawing.ts';
import { shaped } from '../json.ts';
import { fileNamedAt } from '../paths.ts';
import { checkSides, refuse } from '../refuse.ts';
import { documentOf } from './from-xml.ts';
import { gidsOf } from './read-cells.ts';
import { classesFor, type TiledClasses } from './read-classes.ts';
import { readObject, shapeOf } from './read-objects.ts';
import { describedBy, mergeProperties, withDefaults } from './read-properties.ts';
import { readImage, readTileset } from './read-tileset.ts';
import * as schema from './schema.ts';

/** Only hexagonal maps turn tiles by this flag, but Tiled leaves it set on others. */
const HEXAGONAL_TURN = 0x10000000;

/** In all the tile layers of one map. A bundle lists each painted tile, however small the file that it came from. */
const MOST = { cells: 2 * LIMITS.pieceSide * LIMITS.pieceSide, tiles: 1 << 22 };

interface Template {
  path: string;
  object: schema.TiledObject;
}

class MapReader {
  private readonly templates = new Map<string, Promise<Template>>();
  private readonly drawing: Drawing;
  private readonly files: DrawingFiles;
  private readonly classes?: TiledClasses;
  private readonly counts = { cells: 0, tiles: 0 };

  constructor(drawing: Drawing, files: DrawingFiles, classes?: TiledClasses) {
    this.classes = classes;
    this.drawing = drawing;
    this.files = files;
  }

  async readLayers(layers: schema.TiledLayer[], group: LayerBase, [groupX, groupY]: Point): Promise<void> {
    const [{ file, layers: read }, { classes }] = [this.drawing, this];
    for (const layer of layers) {
      const { name, line, type, ...rest } = layer;
      const place = { file, line };
      const offset: Point = [groupX + layer.offsetx, groupY + layer.offsety];
      const parallax: Point = [
        layer.parallaxx * (group.parallax?.[0] ?? 1),
        layer.parallaxy * (group.parallax?.[1] ?? 1),
      ];
      const base = defined<LayerBase>({
        path: [...group.path, name],
        ...withDefaults(describedBy({ ...rest, line }, { file, classes }), 'layer', classes),
        opacity: group.opacity * layer.opacity,
        hidden: group.hidden ?? (layer.visible ? undefined : true),
        tint: multiplyColors(group.tint, layer.tintcolor),
        parallax: parallax.some((factor) => factor !== 1) ? parallax : undefined,
        line,
      });
      if (type === 'group') {
        read.push({ ...base, kind: 'group' });
        await this.readLayers(layer.layers ?? [], base, offset);
      } else if (type === 'tilelayer') {
        const tiles = this.readTiles(layer, place);
        read.push(
          defined<TileLayer>({ ...base, kind: 'tiles', tiles, offset: offset.some(Boolean) ? offset : undefined }),
        );
      } else if (type === 'imagelayer') {
        const image = await readImage(layer, place, this.files);
        read.push({ ...base, kind: 'image', image, at: offset, repeat: [layer.repeatx, layer.repeaty] });
      } else {
        const objects: ArtObject[] = [];
        for (const object of layer.objects) objects.push(this.settle(await this.readInstance(object), offset));
        const ordered = layer.draworder === 'index' || undefined;
        read.push(defined({ ...base, kind: 'objects', objects, ordered, color: layer.color }));
      }
    }
  }

  private readTiles(layer: schema.TiledLayer, place: Place): number[] {
    const { size } = this.drawing;
    const [width, height] = [layer.width ?? size?.[0] ?? 0, layer.height ?? size?.[1] ?? 0];
    const isEmpty = !layer.data || (!size && !String(layer.data.slice(0, 99)).trim());
    const chunks = layer.chunks ?? (isEmpty ? [] : [{ x: 0, y: 0, width, height, data: layer.data! }]);
    const tiles: number[] = [];
    for (const chunk of chunks) {
      this.spend('cells', chunk.width * chunk.height, place);
      const gids = gidsOf(chunk.data, chunk.width * chunk.height, layer, place);
      this.spend(
        'tiles',
        gids.reduce((count, gid) => (gid ? count + 1 : count), 0),
        place,
      );
      gids.forEach((gid, i) => {
        if (!(gid & GID_BITS)) return;
        tiles.push(chunk.x + (i % chunk.width), chunk.y + Math.floor(i / chunk.width), this.checked(gid, place));
      });
    }
    return tiles;
  }

  private spend(what: keyof typeof MOST, amount: number, place: Place): void {
    if ((this.counts[what] += amount) <= MOST[what]) return;
    const message = `the layers of \`${place.file}\` hold more than ${grouped(MOST[what])} ${what}`;
    refuse('too-large', message, place, 'split the map into smaller pieces');
  }

  private checked(gid: number, place: Place): number {
    const entry = entryFor(this.drawing.tilesets, gid);
    const id = (gid & GID_BITS) - (entry?.firstGid ?? 0);
    // Where an old tileset gives no size and its image is missing, only use tells how many tiles it has.
    if (entry?.tileset.image?.size[0] === 0 && id < MOST_TILES_IN_A_SET) {
      entry.tileset.count = Math.max(entry.tileset.count, id + 1);
    }
    if (entry && id < entry.tileset.count) return (gid & ~HEXAGONAL_TURN) >>> 0;
    const message = entry
      ? `the map uses tile ${id} of \`${entry.tileset.name}\`, which has ${grouped(entry.tileset.count)}`
      : `the map uses the tile ${gid & GID_BITS}, which is in none of its tilesets`;
    return refuse('unknown-tile', message, place, 'open the map in Tiled, and erase or replace the crossed-out tiles');
  }

  /** Its gid comes back as one of the map's. */
  private async readTemplate(path: string, place: Place): Promise<Template> {
    const document = documentOf(await this.files.read(path, place), path);
    const { tileset: use, object } = shaped(schema.template, document, 'Tiled template', path);
    if (!use || !object.gid) return { path, object };
    const { tilesets } = this.drawing;
    const tileset = await readTileset(use, { file: path, classes: this.classes }, this.files);
    let entry = tilesets.find((each) => each.tileset.id === tileset.id);
    if (!entry) {
      const last = tilesets.at(-1);
      tilesets.push((entry = { tileset, firstGid: last ? last.firstGid + MOST_TILES_IN_A_SET : 1 }));
    }
    return { path, object: { ...object, gid: object.gid - use.firstgid + entry.firstGid } };
  }

  private async readInstance(written: schema.TiledObject): Promise<ArtObject> {
    const { file } = this.drawing;
    const source = { file, classes: this.classes };
    if (!written.template) return readObject(written, source);
    const place = { file, line: written.line ?? 1 };
    const path = fileNamedAt(place, written.template);
    const { object: base } = await entryOf(this.templates, path, () => this.readTemplate(path, place));
    const [inherited, own] = [describedBy(base, { ...source, file: path }), describedBy(written, source)];
    const overridden = shapeOf(written) && shapeOf(base) ? { [shapeOf(base)!]: undefined } : {};
    return defined({
      ...readObject({ ...base, ...overridden, ...defined(written), line: written.line }, source),
      class: own.class ?? inherited.class,
      properties: mergeProperties(inherited.properties, own.properties),
    });
  }

  /** Moves an object by its layer's offset, and gives a tile object what it inherits from its tile. Last come its class's defaults. */
  private settle(object: ArtObject, [offsetX, offsetY]: Point): ArtObject {
    const { file, tilesets, isometric, cell } = this.drawing;
    const across = (offsetX * cell[1]) / cell[0];
    let [x, y] = isometric ? [offsetY + across, offsetY - across] : [offsetX, offsetY];
    if (object.gid) {
      const gid = this.checked(object.gid, { file, line: object.line });
      const tile = tileOf(tilesets, gid);
      const [, , width, height] = sourceOf(tile).crop;
      const size: Point = [object.size[0] || width, object.size[1] || height];
      const anchor = isometric ? [0, 0] : anchorOf(tile.tileset).map((share, axis) => share * size[axis]);
      const [backX, backY] = turnVector({ turn: object.rotation, mirror: false }, anchor);
      [x, y] = [x - backX, y - backY];
      // A tile's defaults come with its class, which the object may not share.
      const isOfOtherClass = object.class !== undefined && object.class !== tile.details?.class;
      const defaults = isOfOtherClass
        ? withDefaults<Described>({ class: tile.details?.class }, 'tile', this.classes).properties
        : [];
      const inherited = tile.details?.properties?.filter((each) => !defaults?.includes(each));
      const properties = mergeProperties(inherited, object.properties);
      object = defined({ ...object, gid, size, class: object.class ?? tile.details?.class, properties });
    }
    return withDefaults({ ...object, at: [tidy(object.at[0] + x), tidy(object.at[1] + y)] }, 'object', this.classes);
  }
}

/** Old maps give their objects no ids, and a merge of two edits may give one twice. */
function numberObjects({ layers }: Drawing): void {
  const objects = layers.flatMap((layer) => (layer.kind === 'objects' ? layer.objects : []));
  const taken = new Set([0]);
  let last = objects.reduce((highest, { id }) => Math.max(highest, id), 0);
  for (const object of objects) taken.add(taken.has(object.id) ? (object.id = ++last) : object.id);
}

/** Reads a Tiled map, saved as XML or as JSON, with the tilesets and templates that it names. */
export async function readTiled(file: string, bytes: Uint8Array, files: DrawingFiles): Promise<Drawing> {
  const map = shaped(schema.map, documentOf(bytes, file), 'Tiled map', file);
  const place = { file, line: map.line };
  if (map.orientation !== 'orthogonal' && map.orientation !== 'isometric') {
    const message = `\`${file}\` is ${map.orientation}, and only orthogonal and isometric maps can be pieces`;
    refuse('unsupported-orientation', message, place, 'draw the piece on an orthogonal or isometric map');
  }
  const size: Point | undefined = map.infinite ? undefined : [map.width, map.height];
  if (size) checkSides(file, size, place);

  const classes = await classesFor(file, files);
  const drawing = defined<Drawing>({
    editor: 'tiled',
    file,
    name: basename(file, extname(file)),
    ...withDefaults(describedBy(map, { file, classes }), 'map', classes),
    size,
    cell: [map.tilewidth, map.tileheight],
    isometric: map.orientation === 'isometric' || undefined,
    renderOrder: map.renderorder === 'right-down' ? undefined : map.renderorder,
    background: map.backgroundcolor,
    tilesets: [],
    layers: [],
  });
  for (const use of map.tilesets.sort((a, b) => a.firstgid - b.firstgid)) {
    drawing.tilesets.push({ firstGid: use.firstgid, tileset: await readTileset(use, { file, classes }, files) });
  }
  await new MapReader(drawing, files, classes).readLayers(map.layers, { path: [], opacity: 1 }, [0, 0]);
  numberObjects(drawing);
  return drawing;
}
