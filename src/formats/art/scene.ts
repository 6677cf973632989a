// A level as the picture and the editors' files show it: its art, and over that its collision, pieces, doors and actors.
import { composeCollision } from '../../compose/collision.ts';
import { groundCells, groundLayersOf, hasGround } from '../../compose/splat.ts';
import { composeArt, type GridLayer, type LevelArt, type MapLayer, type TileMap } from '../../compose/tiles/index.ts';
import { namer } from '../../compose/tiles/map.ts';
import type { Point } from '../../core/geometry.ts';
import type { ArtObject, Property, Tileset } from '../../model/art.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { DOOR_GLYPH, GLYPHS } from '../../model/shape.ts';
import { mapProperties, propertiesOf } from '../../model/tilesets.ts';
import { defined, nextGid } from '../drawing.ts';
import { floorsOf } from '../floors.ts';
import { pathFrom } from '../paths.ts';
import type { PortalEnd, Writing } from '../writer.ts';
import { CELL_TILE_IDS, cellTileset, colorTileset } from './cell-tiles.ts';
import {
  actorObjects,
  doorObjects,
  tileObjectOf,
  pieceObjects,
  portalObject,
  type Stance,
  thinWallObjects,
  withData,
} from './marks.ts';
import { worldLayers } from './world-objects.ts';

export interface ArtScene extends TileMap {
  /** Whether any piece of the level shows a tile. */
  hasArt: boolean;
  rules: LevelArt['rules'];
  properties: Property[];
  /** The layers of collision, pieces and doors, which are for programs to read. */
  guides: MapLayer[];
  /** The layer of actors and portals, which lies over all others. */
  actors: MapLayer;
  /** The tileset of the collision layer. */
  cells: Tileset;
  /** The objects that stand for portals. */
  portals: Map<ArtObject, PortalEnd>;
}

const showsTiles = ({ layers }: TileMap) =>
  layers.some(
    (layer) =>
      !layer.hidden &&
      (layer.kind === 'tiles'
        ? layer.gids.some(Boolean)
        : layer.kind === 'objects' && layer.objects.some(({ gid }) => gid)),
  );

/** The ground's materials as a tileset of flat colours, and the one on top in each cell. */
function groundOf(plan: Plan, level: Level, cell: Point, firstGid: number) {
  const layers = groundLayersOf(plan, level);
  const tiles = layers.map(({ name, color, mask }, i) => ({
    id: i + 1,
    class: name,
    color,
    properties: propertiesOf({ mask }),
  }));
  const gids = Uint32Array.from(groundCells(plan, level, layers), (layer) => firstGid + layer + 1);
  return { entry: { firstGid, tileset: colorTileset('Materials', cell, tiles) }, gids };
}

/** Makes the paths among some properties lead from the folder that is written to. */
export const withPathsFrom = ({ home = '.' }: Writing, properties: Property[]) =>
  mapProperties(properties, (each) =>
    each.type === 'file' && each.value ? { ...each, value: pathFrom(`${home}/recipe`, String(each.value)) } : each,
  );

/** With the `extension` of an editor's file, it also holds what a picture draws by itself: ground, deposits, props and starts. */
export function artSceneOf(writing: Writing, extension?: string): ArtScene {
  const { plan, level } = writing;
  const warn = extension ? writing.warn : undefined;
  const art = composeArt(plan.bundle, level);
  const { map, bare, rules } = art;
  const { cells } = composeCollision(plan.bundle, level, { thinWalls: false });
  const hasArt = showsTiles(map);
  const firstGid = nextGid(map.tilesets);
  const unique = namer(map.layers.map(({ name }) => name));
  const base = (wanted: string, hidden: boolean) => {
    const name = unique(wanted);
    return defined({ name, path: [name], opacity: 1, hidden: hidden || undefined });
  };
  const grid = (name: string, hidden: boolean, gids: Uint32Array): GridLayer => ({
    ...base(name, hidden),
    kind: 'tiles',
    values: true,
    gids,
  });

  const isFree = (code: number) => code === GLYPHS.open.charCodeAt(0) || code === DOOR_GLYPH.charCodeAt(0);
  const collision = Uint32Array.from(cells, (code) => (isFree(code) ? 0 : firstGid + CELL_TILE_IDS[code]));
  // Among painted cells, one that is not would look like a hole.
  const plain = new Uint32Array(hasArt && bare.length ? cells.length : 0);
  for (const cell of plain.length ? bare : [])
    plain[cell] = collision[cell] || firstGid + CELL_TILE_IDS[GLYPHS.open.charCodeAt(0)];

  const figure = (name: string, stance: Stance) => tileObjectOf(map, name, stance, level.view === 'top');
  const thinWalls = warn ? thinWallObjects(plan, level, map) : [];
  const world = warn ? worldLayers(level, figure, warn) : [];
  const cellTiles = cellTileset(map.cell);
  const tilesets = [...map.tilesets, { firstGid, tileset: cellTiles }];
  const guides: MapLayer[] = [
    grid('Collision', hasArt, collision),
    { ...base('Pieces', hasArt), kind: 'objects', objects: pieceObjects(plan, level, art) },
    { ...base('Doors', hasArt), kind: 'objects', objects: doorObjects(level, map) },
  ];
  for (const layer of [...map.layers, ...guides])
    for (const thing of [layer, ...(layer.kind === 'objects' ? layer.objects : [])])
      thing.properties &&= withPathsFrom(writing, thing.properties);
  const ground = warn && hasGround(plan, level) ? groundOf(plan, level, map.cell, nextGid(tilesets)) : undefined;
  const portals = new Map(
    (writing.portals ?? floorsOf(writing)[0].portals).map((end) => [portalObject(level, map, end, extension), end]),
  );
  const objects = [...portals.keys(), ...actorObjects(plan, level, map)];
  const actors: MapLayer = { ...base('Actors', false), kind: 'objects', objects };
  const { seed, fingerprint, view, options, data } = level;
  return {
    ...map,
    hasArt,
    rules,
    guides,
    actors,
    portals,
    cells: cellTiles,
    properties: withData(
      { recipe: plan.bundle.name, seed, fingerprint, view, options: Object.keys(options).length ? options : undefined },
      data,
    )!,
    tilesets: ground ? [...tilesets, ground.entry] : tilesets,
    layers: [
      ...(ground ? [grid('Materials', false, ground.gids)] : []),
      ...(plain.length ? [grid('Plain', false, plain)] : []),
      ...map.layers,
      guides[0],
      ...(thinWalls.length ? [{ ...base('Thin walls', false), kind: 'objects' as const, objects: thinWalls }] : []),
      ...guides.slice(1),
      ...world.map(({ name, objects }) => ({ ...base(name, false), kind: 'objects' as const, objects })),
      actors,
    ],
  };
}
