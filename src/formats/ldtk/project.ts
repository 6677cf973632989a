import type { Ruled } from '../../compose/paint/rules/ruled.ts';
import { hexOf } from '../../core/colors.ts';
import type { Point } from '../../core/geometry.ts';
import { hashOf } from '../../core/hash.ts';
import type { Tileset } from '../../model/art.ts';
import type { Images } from '../art/images.ts';
import type { ArtScene } from '../art/scene.ts';
import { pixelSizeOf } from '../art/sprites.ts';
import { rgbaOf } from '../color.ts';
import type { Json } from '../json.ts';
import type { Writing } from '../writer.ts';
import { LAYER_DEFAULTS, LAYER_INSTANCE_DEFAULTS } from './defaults.ts';
import { docOf, identifiers, Uids } from './names.ts';
import type { LdtkSheet } from './write-sheets.ts';

export const uidsOf = ({ groups }: Ruled) =>
  groups.flatMap(({ uid, rules }) => [uid, ...rules.map((rule) => rule.uid)]);

export const ldtkColor = (color: string) => hexOf(rgbaOf(color).slice(0, 3)).toUpperCase();

/** The definitions that a project's levels share, as they are gathered. */
export class Project {
  /** From the bottom up. */
  readonly layers: { look: string; definition: Json }[] = [];
  readonly entities: Json[] = [];
  readonly tilesets = new Map<number, Json>();
  readonly enums = new Map<string, Json>();
  readonly layerName = identifiers();
  readonly tilesetName = identifiers();
  readonly uids: Uids;
  private readonly fingerprint: string;

  constructor(scenes: ArtScene[], fingerprint: string) {
    this.fingerprint = fingerprint;
    // Rules keep their uids, since LDtk rolls its dice by them.
    this.uids = new Uids(scenes.flatMap(({ rules }) => [...rules.values()].flatMap(uidsOf)));
    for (const { tileset } of scenes.flatMap(({ tilesets }) => tilesets))
      if (tileset.image) this.tilesetName(tileset.name, tileset.id);
  }

  /** Has the form of a UUID, and is the same each time that a level is written. */
  iid(...name: unknown[]): string {
    const digits = hashOf([this.fingerprint, name]) + hashOf([name, this.fingerprint]);
    return digits.replace(/^(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-');
  }
}

export interface LayerOptions {
  name: string;
  type: 'IntGrid' | 'AutoLayer' | 'Tiles' | 'Entities';
  grid: number;
  opacity: number;
  hidden?: boolean;
  offset?: Point;
  parallax?: Point;
  sheet?: LdtkSheet;
}

/** One level of a project, as its layers are gathered. */
export class ProjectLevel {
  readonly sheets = new Map<Tileset, LdtkSheet>();
  /** Those that several layers or entities may want. */
  readonly atlases = new Map<string, LdtkSheet>();
  /** How LDtk refers to the entity that an object became. */
  readonly references = new Map<number, Json>();
  readonly project: Project;
  readonly writing: Writing;
  readonly scene: ArtScene;
  readonly images: Images;
  readonly uid: number;
  readonly iid: string;
  readonly worldX: number;
  /** Of the level and of a cell, in pixels. */
  readonly size: Point;
  readonly grid: number;
  private readonly instances = new Map<Json, Json>();
  /** The place among the project's layers that lies over all of this level's. */
  private top = 0;

  /** `key` tells it from the project's other levels, whatever the seed. */
  constructor(
    project: Project,
    { key, worldX }: { key: string; worldX: number },
    writing: Writing,
    scene: ArtScene,
    images: Images,
  ) {
    this.project = project;
    this.writing = writing;
    this.scene = scene;
    this.images = images;
    this.uid = project.uids.of('level', key);
    this.iid = project.iid('level', key);
    this.worldX = worldX;
    this.size = pixelSizeOf(scene);
    this.grid = scene.cell[0];
  }

  columnsAt = (grid: number) => Math.ceil(this.size[0] / grid);
  rowsAt = (grid: number) => Math.ceil(this.size[1] / grid);
  layerIid = (definition: Json) => this.project.iid('layer', this.uid, definition.uid);

  /** Gives the layer's definition, which is that of an earlier level's layer if the two are alike. */
  addLayer(layer: LayerOptions, own: Json, instance: Json): Json {
    const { name, type, grid, opacity, hidden, offset = [0, 0], parallax = [1, 1], sheet } = layer;
    const { layers, layerName, uids } = this.project;
    const keys = {
      __type: type,
      type,
      gridSize: grid,
      displayOpacity: opacity,
      pxOffsetX: offset[0],
      pxOffsetY: offset[1],
      parallaxFactorX: 1 - parallax[0],
      parallaxFactorY: 1 - parallax[1],
      ...LAYER_DEFAULTS,
      ...own,
    };
    // A level may give a layer of plain tiles another tileset.
    const look = hashOf([name, keys, type !== 'Tiles' && sheet?.uid]);
    let place = layers.findIndex((each, index) => index >= this.top && each.look === look);
    if (place < 0) {
      const identifier = layerName(name, layers.length);
      const names = { identifier, uid: uids.of('layer', identifier), doc: docOf(name, identifier) };
      place = this.top;
      layers.splice(place, 0, { look, definition: { ...names, ...keys, tilesetDefUid: sheet?.uid ?? null } });
    }
    this.top = place + 1;
    const { definition } = layers[place];
    const overrideTilesetUid = sheet && sheet.uid !== definition.tilesetDefUid ? sheet.uid : null;
    this.instances.set(definition, { visible: !hidden, overrideTilesetUid, ...instance });
    return definition;
  }

  /** From the top down. LDtk gives a level every layer of the project, so those of other levels are here, empty. */
  layerInstances(): Json[] {
    return this.project.layers.toReversed().map(({ definition }) => {
      const own = this.instances.get(definition);
      const grid = definition.gridSize as number;
      const [columns, rows] = [this.columnsAt(grid), this.rowsAt(grid)];
      const tileset = (own?.overrideTilesetUid ?? definition.tilesetDefUid) as number;
      return {
        __identifier: definition.identifier,
        __type: definition.type,
        __cWid: columns,
        __cHei: rows,
        __gridSize: grid,
        __opacity: definition.displayOpacity,
        __pxTotalOffsetX: definition.pxOffsetX,
        __pxTotalOffsetY: definition.pxOffsetY,
        __tilesetDefUid: tileset,
        __tilesetRelPath: this.project.tilesets.get(tileset)?.relPath ?? null,
        iid: this.layerIid(definition),
        levelId: this.uid,
        layerDefUid: definition.uid,
        overrideTilesetUid: null,
        intGridCsv: definition.type === 'IntGrid' && !own ? new Array(columns * rows).fill(0) : [],
        ...LAYER_INSTANCE_DEFAULTS,
        ...own,
      };
    });
  }
}
