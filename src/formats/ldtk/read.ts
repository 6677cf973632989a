import type { Point } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import { counted } from '../../core/words.ts';
import { type ArtObject, ENTITY_IID, FLIP, type LayerBase, type TileLayer, type Tileset } from '../../model/art.ts';
import {
  defined,
  type Drawing,
  type DrawingFiles,
  type DrawingLayer,
  nextGid,
  sizeOfImage,
  unlessEmpty,
} from '../drawing.ts';
import { jsonOf, shaped } from '../json.ts';
import { fileNamedAt, imageNamedAt } from '../paths.ts';
import { checkSides, refuse } from '../refuse.ts';
import { type FieldContext, readLdtkFields } from './read-fields.ts';
import { readLdtkTileset, valuesTileset } from './read-tilesets.ts';
import { autoLayerOf, gridRulesOf } from './read-rules.ts';
import * as schema from './schema.ts';

interface Project extends schema.LdtkProject {
  file: string;
  /** By uid. Those with no image of their own, such as LDtk's icons, are left out. */
  tilesets: Map<number, Tileset>;
  values: Map<number, Tileset>;
  /** By iid. */
  entities: Map<string | undefined, ArtObject>;
  wanted: FieldContext['wanted'];
}

/** The id of the tile whose top left pixel this is, if the image holds all of it. */
function idAt({ margin, spacing, tileSize: [side], columns, count }: Tileset, pixel: number[]): number | undefined {
  const [column, row] = pixel.map((value) => (value - margin) / (side + spacing));
  const id = row * columns + column;
  return Number.isInteger(column) && Number.isInteger(row) && column < columns && id >= 0 && id < count
    ? id
    : undefined;
}

class LevelReader {
  private readonly ids: FieldContext['ids'] = new Map();
  private readonly project: Project;
  private readonly drawing: Drawing;
  private readonly level: schema.LdtkLevel;
  private entities = 0;

  constructor(project: Project, drawing: Drawing, level: schema.LdtkLevel, layers: schema.LdtkLayer[]) {
    this.level = level;
    this.project = project;
    this.drawing = drawing;
    layers.flatMap((layer) => layer.entityInstances).forEach(({ iid }, index) => this.ids.set(iid, index + 1));
  }

  fieldsOf(fields: schema.LdtkField[], grid: number, [x, y]: Point) {
    return readLdtkFields(fields, {
      ids: this.ids,
      wanted: this.project.wanted,
      file: this.project.file,
      pointOf: (cx, cy) => [x + (cx + 0.5) * grid, y + (cy + 0.5) * grid],
    });
  }

  /** An IntGrid with rules gives two layers of one name: its values, hidden, and its tiles. */
  readLayer(layer: schema.LdtkLayer): DrawingLayer[] {
    const definition = this.project.defs.layers.find(({ uid }) => uid === layer.layerDefUid);
    const { parallaxFactorX = 0, parallaxFactorY = 0, tilePivotX = 0, tilePivotY = 0 } = definition ?? {};
    const offset: Point = [layer.__pxTotalOffsetX, layer.__pxTotalOffsetY];
    const base = defined<LayerBase>({
      path: [layer.__identifier],
      line: layer.line,
      opacity: layer.__opacity,
      hidden: layer.visible ? undefined : true,
      parallax: parallaxFactorX || parallaxFactorY ? [1 - parallaxFactorX, 1 - parallaxFactorY] : undefined,
    });
    if (layer.__type === 'Entities') {
      const objects = layer.entityInstances.map((entity) => this.readEntity(entity, layer.__gridSize, offset));
      return [{ ...base, kind: 'objects', objects, ordered: true }];
    }
    const tileBase = defined({ ...base, kind: 'tiles' as const, offset: offset.some(Boolean) ? offset : undefined });
    const uid = layer.__tilesetDefUid ?? definition?.tilesetDefUid ?? definition?.autoTilesetDefUid;
    const tileset = this.project.tilesets.get(uid ?? -1);
    const auto = tileset && autoLayerOf(layer, this.level, this.project, tileset, (grid) => this.valuesOf(grid));
    const tiles = {
      ...tileBase,
      ...(tileset ? this.readTiles(layer, tileset, [tilePivotX, tilePivotY]) : { tiles: [] }),
      ...(auto && { auto }),
    };
    if (layer.__type !== 'IntGrid') return [tiles];
    const values = { ...tileBase, values: true as const, tiles: this.readValues(layer) };
    return tileset ? [{ ...values, hidden: true }, tiles] : [values];
  }

  private firstGidOf(tileset: Tileset): number {
    const { tilesets } = this.drawing;
    let entry = tilesets.find((each) => each.tileset === tileset);
    if (!entry) tilesets.push((entry = { tileset, firstGid: nextGid(tilesets) }));
    return entry.firstGid;
  }

  /** LDtk places a tile by its top left corner. */
  private cellOf(x: number, y: number, side: number): Point {
    const [cell] = this.drawing.cell;
    return [x / cell, (y + side) / cell - 1];
  }

  private readTiles(layer: schema.LdtkLayer, tileset: Tileset, pivot: Point): Pick<TileLayer, 'tiles' | 'alphas'> {
    const [firstGid, side] = [this.firstGidOf(tileset), tileset.tileSize[0]];
    const [shiftX, shiftY] = pivot.map((share) => share * (layer.__gridSize - side));
    const tiles: number[] = [];
    const alphas: number[] = [];
    for (const { px, src, f, a } of [...layer.autoLayerTiles, ...layer.gridTiles]) {
      const id = idAt(tileset, src) ?? this.refuseTile(layer, tileset, src);
      const flips = (f & 1 ? FLIP.x : 0) + (f & 2 ? FLIP.y : 0);
      tiles.push(...this.cellOf(px[0] + shiftX, px[1] + shiftY, side), firstGid + id + flips);
      alphas.push(a);
    }
    return alphas.some((alpha) => alpha !== 1) ? { tiles, alphas } : { tiles };
  }

  private refuseTile(layer: schema.LdtkLayer, tileset: Tileset, src: Point): never {
    const { file, name } = this.drawing;
    const message = `the layer \`${layer.__identifier}\` of \`${name}\` uses a tile at ${src.join(', ')}, which is not wholly in \`${tileset.name}\``;
    return refuse(
      'unknown-tile',
      message,
      { file, line: layer.line },
      'make the image a whole number of tiles wide and high',
    );
  }

  private valuesOf({ layerDefUid, __identifier: name, __gridSize: grid }: schema.LdtkLayer): Tileset {
    const { values, defs, file } = this.project;
    return entryOf(values, layerDefUid, () => {
      const definition = defs.layers.find(({ uid }) => uid === layerDefUid);
      const rules = definition && gridRulesOf(definition, defs.layers);
      return valuesTileset(name, grid, definition?.intGridValues ?? [], file, rules);
    });
  }

  private readValues(layer: schema.LdtkLayer): number[] {
    const { __identifier: name, __cWid: width, __cHei: height, __gridSize: grid, intGridCsv } = layer;
    const { file } = this.drawing;
    const fail = (fault: string) =>
      refuse(
        'bad-layer',
        `the layer \`${name}\` of \`${this.drawing.name}\` ${fault}`,
        { file, line: layer.line },
        'save it again from LDtk',
      );
    if (intGridCsv && intGridCsv.length !== width * height) {
      fail(`should hold ${counted(width * height, 'cell')}, and holds ${intGridCsv.length}`);
    }
    const tileset = this.valuesOf(layer);
    const firstGid = this.firstGidOf(tileset);
    const tiles: number[] = [];
    const add = (value: number, index: number) => {
      if (value >= tileset.count) fail(`holds the value ${value}, which it does not define`);
      if (value)
        tiles.push(...this.cellOf((index % width) * grid, Math.floor(index / width) * grid, grid), firstGid + value);
    };
    if (intGridCsv) intGridCsv.forEach(add);
    else for (const { coordId, v } of layer.intGrid ?? []) add(v + 1, coordId);
    return tiles;
  }

  private readEntity(entity: schema.LdtkEntity, grid: number, offset: Point): ArtObject {
    const definition = this.project.defs.entities.find(({ uid }) => uid === entity.defUid);
    const size: Point = [entity.width ?? definition?.width ?? grid, entity.height ?? definition?.height ?? grid];
    const pivot = entity.__pivot ?? [definition?.pivotX ?? 0, definition?.pivotY ?? 0];
    const gid = this.gidOf(entity, size);
    const object = defined<ArtObject>({
      id: ++this.entities,
      line: entity.line,
      class: entity.__identifier,
      properties: this.fieldsOf(entity.fieldInstances, grid, offset),
      shape: gid ? 'tile' : 'rectangle',
      at: entity.px.map((value, axis) => value + offset[axis] - pivot[axis] * size[axis]) as Point,
      size,
      rotation: 0,
      gid,
      pivot,
      color: definition?.color ?? entity.__smartColor,
      tags: unlessEmpty(entity.__tags),
    });
    this.project.entities.set(entity.iid, object);
    return object;
  }

  /** An entity shows its tile if that is one tile, of the entity's own shape. */
  private gidOf({ __tile }: schema.LdtkEntity, [width, height]: Point): number | undefined {
    const { tilesetUid = -1, x = 0, y = 0, w, h } = __tile ?? {};
    const tileset = this.project.tilesets.get(tilesetUid);
    const id = tileset && w === h && w === tileset.tileSize[0] && width === height ? idAt(tileset, [x, y]) : undefined;
    return id === undefined ? undefined : this.firstGidOf(tileset!) + id;
  }
}

export interface LdtkOptions {
  /** Of the layers of a level, the one whose grid gives the cells. */
  gridOf?: (layer: string) => boolean;
}

async function readLevel(level: schema.LdtkLevel, project: Project, files: DrawingFiles, { gridOf }: LdtkOptions) {
  let { file } = project;
  if (!level.layerInstances && level.externalRelPath) {
    file = fileNamedAt({ file }, level.externalRelPath);
    level = shaped(
      schema.level,
      jsonOf(await files.read(file, { file: project.file, line: 1 }), file),
      'LDtk level',
      file,
    );
  }
  const layers = level.layerInstances?.toReversed() ?? [];
  const grids = layers.filter(({ __type }) => __type === 'IntGrid');
  const ruling = [...grids, ...layers].find((layer) => gridOf?.(layer.__identifier)) ?? grids[0] ?? layers[0];
  const cell = ruling?.__gridSize ?? project.defaultGridSize;
  const size: Point = [Math.ceil(level.pxWid / cell), Math.ceil(level.pxHei / cell)];
  checkSides(level.identifier, size, { file });

  const name = level.identifier;
  const drawing: Drawing = { editor: 'ldtk', file, name, size, cell: [cell, cell], tilesets: [], layers: [] };
  const reader = new LevelReader(project, drawing, level, layers);
  if (level.bgRelPath && level.__bgPos) {
    const { topLeftPx: at, scale, cropRect: crop } = level.__bgPos;
    const path = imageNamedAt(project, level.bgRelPath);
    const image = { path, size: await sizeOfImage(path, files) };
    const shown: Point = [crop[2] * scale[0], crop[3] * scale[1]];
    drawing.layers.push({ kind: 'image', path: ['Background image'], opacity: 1, image, at, crop, size: shown });
  }
  drawing.layers.push(...layers.flatMap((layer) => reader.readLayer(layer)));
  const properties = reader.fieldsOf(level.fieldInstances, cell, [0, 0]);
  return defined<Drawing>({ ...drawing, properties, background: level.__bgColor });
}

/** Reads every level of an LDtk project. Where two worlds have a level of one name, each is called `World.Level`. */
export async function readLdtk(file: string, bytes: Uint8Array, files: DrawingFiles, options: LdtkOptions = {}) {
  const written = shaped(schema.project, jsonOf(bytes, file), 'LDtk project', file);
  const project: Project = {
    ...written,
    file,
    tilesets: new Map(),
    values: new Map(),
    entities: new Map(),
    wanted: new Set(),
  };
  for (const tileset of written.defs.tilesets) {
    if (tileset.relPath) project.tilesets.set(tileset.uid, readLdtkTileset(tileset, tileset.relPath, file));
  }
  const worlds = [{ identifier: 'World', levels: written.levels }, ...written.worlds];
  const uses = new Map<string, number>();
  for (const { identifier } of worlds.flatMap(({ levels }) => levels))
    uses.set(identifier, (uses.get(identifier) ?? 0) + 1);
  const drawings: Drawing[] = [];
  for (const world of worlds) {
    for (const level of world.levels) {
      const drawing = await readLevel(level, project, files, options);
      drawings.push(
        uses.get(level.identifier)! > 1 ? { ...drawing, name: `${world.identifier}.${drawing.name}` } : drawing,
      );
    }
  }
  for (const iid of project.wanted) {
    const target = project.entities.get(iid);
    if (target) (target.properties ??= []).push({ name: ENTITY_IID, type: 'string', value: iid });
  }
  return drawings;
}
