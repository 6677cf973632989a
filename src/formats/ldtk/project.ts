import type { Json } from '../json.ts';
import type { Ruled } from '../../compose/paint/rules/ruled.ts';
import { namer } from '../../compose/tiles/map.ts';
import type { Point } from '../../core/geometry.ts';
import { hashOf } from '../../core/hash.ts';
import type { Tileset } from '../../model/art.ts';
import type { Images } from '../art/images.ts';
import type { ArtScene } from '../art/scene.ts';
import { pixelSizeOf } from '../art/sprites.ts';
import type { LdtkSheet } from './write-sheets.ts';

/** LDtk's names hold letters, digits and `_`, and start with no digit. */
export const identifierOf = (name: string) =>
  name
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/\W/g, '_')
    .replace(/^(?=\d|$)/, '_');

export function identifiers(): (name: string) => string {
  const unique = namer([], '_');
  return (name) => unique(identifierOf(name));
}

export const LEVEL_UID = 0;

export const uidsOf = ({ groups }: Ruled) =>
  groups.flatMap(({ uid, rules }) => [uid, ...rules.map((rule) => rule.uid)]);

/** The definitions of a project with one level, as they are gathered. */
export class Project {
  readonly defs = {
    layers: [] as Json[],
    entities: [] as Json[],
    tilesets: [] as Json[],
    enums: [] as Json[],
    externalEnums: [],
    levelFields: [] as Json[],
  };
  /** From the bottom up. */
  readonly layers: Json[] = [];
  readonly layerName = identifiers();
  readonly tilesetName = identifiers();
  readonly sheets = new Map<Tileset, LdtkSheet>();
  readonly turnedTiles = new Map<string, Json | null>();
  /** How LDtk refers to the entity that an object became. */
  readonly references = new Map<number, Json>();
  readonly scene: ArtScene;
  readonly images: Images;
  /** Of the level and of a cell, in pixels. */
  readonly size: Point;
  readonly grid: number;
  nextUid: number;
  private readonly fingerprint: string;

  constructor(scene: ArtScene, images: Images, fingerprint: string) {
    this.scene = scene;
    this.images = images;
    this.size = pixelSizeOf(scene);
    this.grid = scene.cell[0];
    this.fingerprint = fingerprint;
    // Rules keep their uids, since LDtk rolls its dice by them.
    this.nextUid = [...scene.rules.values()].flatMap(uidsOf).reduce((most, uid) => Math.max(most, uid), LEVEL_UID) + 1;
  }

  uid = () => this.nextUid++;

  /** Has the form of a UUID, and is the same each time that a level is written. */
  iid(...name: (string | number)[]): string {
    const digits = hashOf([this.fingerprint, name]) + hashOf([name, this.fingerprint]);
    return digits.replace(/^(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-');
  }

  columnsAt = (grid: number) => Math.ceil(this.size[0] / grid);
  rowsAt = (grid: number) => Math.ceil(this.size[1] / grid);

  /** Gives the layer's definition. */
  addLayer(layer: LayerOptions, definition: Json, instance: Json): Json {
    const { type, grid, opacity, hidden, offset = [0, 0], parallax = [1, 1] } = layer;
    const [uid, identifier] = [this.uid(), this.layerName(layer.name)];
    this.defs.layers.push({
      __type: type,
      identifier,
      type,
      uid,
      gridSize: grid,
      displayOpacity: opacity,
      pxOffsetX: offset[0],
      pxOffsetY: offset[1],
      parallaxFactorX: 1 - parallax[0],
      parallaxFactorY: 1 - parallax[1],
      parallaxScaling: false,
      ...LAYER_DEFAULTS,
      ...definition,
    });
    this.layers.push({
      __identifier: identifier,
      __type: type,
      __cWid: this.columnsAt(grid),
      __cHei: this.rowsAt(grid),
      __gridSize: grid,
      __opacity: opacity,
      __pxTotalOffsetX: offset[0],
      __pxTotalOffsetY: offset[1],
      __tilesetDefUid: null,
      __tilesetRelPath: null,
      iid: this.iid('definition', uid),
      levelId: LEVEL_UID,
      layerDefUid: uid,
      pxOffsetX: 0,
      pxOffsetY: 0,
      visible: !hidden,
      optionalRules: [],
      seed: 0,
      overrideTilesetUid: null,
      intGridCsv: [],
      autoLayerTiles: [],
      gridTiles: [],
      entityInstances: [],
      ...instance,
    });
    return this.defs.layers.at(-1)!;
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
}

const LAYER_DEFAULTS = {
  guideGridWid: 0,
  guideGridHei: 0,
  inactiveOpacity: 1,
  hideInList: false,
  hideFieldsWhenInactive: true,
  canSelectWhenInactive: true,
  renderInWorldView: true,
  useAsyncRender: false,
  requiredTags: [],
  excludedTags: [],
  uiFilterTags: [],
  intGridValues: [],
  intGridValuesGroups: [],
  autoRuleGroups: [],
  autoSourceLayerDefUid: null,
  tilesetDefUid: null,
  tilePivotX: 0,
  tilePivotY: 0,
};
