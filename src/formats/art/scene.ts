// A level as the picture and the editors' files show it: its art, and over that its collision, pieces, doors and actors.
import { composeCollision } from '../../compose/collision.ts';
import { boundsOf } from '../../compose/queries.ts';
import { composeTiles, type GridLayer, type TileMap } from '../../compose/tiles/index.ts';
import { namer } from '../../compose/tiles/map.ts';
import { isUpright } from '../../compose/tiles/painting.ts';
import { forEachCell, isOnGrid } from '../../compose/tiles/stamps.ts';
import { boundsAround, type Point, turnVector, type Vec } from '../../core/geometry.ts';
import { tidy } from '../../core/maths.ts';
import { type ArtObject, FLIP, objectCell, type Property } from '../../model/art.ts';
import type { Actor, Level, LevelDoor } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { DOOR_GLYPH, doorCells, GLYPHS } from '../../model/shape.ts';
import { propertiesOf, sourceOf, tileOf } from '../../model/tilesets.ts';
import { defined, unlessEmpty } from '../drawing.ts';
import type { Writing } from '../writer.ts';
import { CELL_TILE_IDS, cellTileset } from './cell-tiles.ts';
import { worldLayers } from './world-objects.ts';

export interface Scene extends TileMap {
  /** Whether any piece of the level shows a tile. */
  hasArt: boolean;
  properties: Property[];
}

/** A game's own values go beside ours, unless they are no mapping or a name is taken. */
function withData(ours: Record<string, unknown>, data: unknown): Property[] | undefined {
  const given = defined(ours);
  const spreads =
    data && typeof data === 'object' && !Array.isArray(data) && !Object.keys(data).some((key) => key in given);
  return unlessEmpty(propertiesOf({ ...given, ...(spreads ? data : { data }) }));
}

class Marker {
  /** The first tile of each class. */
  private readonly gids = new Map<string, number>();
  private readonly plan: Plan;
  private readonly level: Level;
  private readonly map: TileMap;

  constructor(plan: Plan, level: Level, map: TileMap) {
    this.plan = plan;
    this.level = level;
    this.map = map;
    for (const { firstGid, tileset } of map.tilesets.toReversed()) {
      for (const tile of tileset.values ? [] : tileset.tiles.toReversed())
        if (tile.class) this.gids.set(tile.class, firstGid + tile.id);
    }
  }

  private pixels = (point: number[]) => objectCell(this.map).map((side, axis) => tidy(point[axis] * side)) as Point;

  private box(corners: number[][]): ArtObject {
    const { min, max } = boundsAround(corners);
    return {
      id: 0,
      shape: 'rectangle',
      at: this.pixels(min),
      size: this.pixels([max[0] - min[0], max[1] - min[1]]),
      rotation: 0,
    };
  }

  /** The tile of this class standing at a point, or else just the point. */
  figure(
    name: string,
    { at, turn, scale = 1, mirror, size: drawn }: Omit<Actor, 'id' | 'actor'>,
    centred = this.level.view === 'top',
  ): ArtObject {
    const gid = this.gids.get(name);
    const [x, y] = this.pixels(at);
    const point: ArtObject = { id: 0, class: name, shape: 'point', at: [x, y], size: [0, 0], rotation: turn };
    if (!gid && !drawn) return point;
    const tile = gid ? tileOf(this.map.tilesets, gid) : undefined;
    const size = (tile ? sourceOf(tile).crop.slice(2) : this.pixels(drawn!)).map((side) => side * scale) as Point;
    const shown = gid
      ? ({ shape: 'tile', gid: gid + (mirror ? FLIP.x : 0), size } as const)
      : ({ shape: 'rectangle', size } as const);
    if (tile && this.map.isometric) return { ...point, ...shown, rotation: 0 };
    const rotation = tile && isUpright(tile) ? 0 : turn;
    const lift = !centred ? 0 : tile ? Math.min(...size) / 2 : size[1] / 2;
    const [backX, backY] = turnVector({ turn: rotation, mirror: false }, [size[0] / 2, size[1] - lift]);
    return { ...point, ...shown, rotation, at: [tidy(x - backX), tidy(y - backY)] };
  }

  /** The properties of a piece's layers go with the piece, where the level's layer has other values. */
  pieces(): ArtObject[] {
    const { plan, level, map } = this;
    const steps = new Map(level.path.map((piece, step) => [piece, step]));
    const shared = new Set(
      map.layers.flatMap(({ path, properties = [] }) => properties.map((each) => JSON.stringify([path, each]))),
    );
    return level.pieces.map(({ piece: name, at, data, ...placement }, index) => {
      const { min, max } = boundsOf(plan.bundle, level, index);
      const { art } = pieceOf(plan, name).shape;
      const ofLayers = (art?.layers ?? []).flatMap(({ path, properties = [] }) =>
        properties
          .filter((each) => !shared.has(JSON.stringify([path, each])))
          .map((each) => ({ ...each, name: [...path, each.name].join('/') })),
      );
      const ours = { index, ...placement, step: steps.get(index), class: art?.class };
      return { ...this.box([min, max]), class: 'piece', name, properties: [...withData(ours, data)!, ...ofLayers] };
    });
  }

  doors(): ArtObject[] {
    return this.level.doors.map((door) => {
      const { at, facing, width, depth = 1, piece, type, link } = door;
      const [alongX, alongY] = [(facing[1] * width) / 2, (-facing[0] * width) / 2];
      const corners = [0, depth].flatMap((inward) =>
        [-1, 1].map((way) => [at[0] - facing[0] * inward + way * alongX, at[1] - facing[1] * inward + way * alongY]),
      );
      const { lock, oneWay, secret } = this.level.links[link ?? -1] ?? {};
      const ours = {
        piece,
        open: link !== undefined,
        link,
        doorType: type,
        facingX: facing[0],
        facingY: facing[1],
        lock,
        oneWay,
        secret,
      };
      return { ...this.box(corners), class: link === undefined ? 'walled' : 'doorway', properties: propertiesOf(ours) };
    });
  }

  /** Those drawn in a piece's art are already in its own layers. */
  actors(): ArtObject[] {
    const { plan, level } = this;
    const isInArt = (actor: Actor) =>
      actor.source === 'drawn' && actor.in !== undefined && pieceOf(plan, level.pieces[actor.in].piece).shape.art;
    const actors = level.actors
      .filter((actor) => !isInArt(actor))
      .map((actor) => {
        const { id, opens, in: piece, source, at: [, , z] } = actor; // prettier-ignore
        const properties = withData({ id, in: piece, opens, source, z: z || undefined }, actor.data);
        return defined({ ...this.figure(actor.actor, actor), name: actor.name, properties });
      });
    const ends = (['start', 'goal'] as const).flatMap((end) =>
      level[end] ? this.figure(end, { at: level[end], turn: 0 }) : [],
    );
    const barriers = level.doors.flatMap((door) => this.barriers(door));
    return [...barriers, ...ends, ...actors];
  }

  private barriers(door: LevelDoor): ArtObject[] {
    const link = this.level.links[door.link ?? -1];
    const name = link?.lock === undefined ? link?.secret && 'secret' : 'lock';
    if (!name || link.from !== door.piece || !this.gids.has(name)) return [];
    const turn = door.facing[0] ? 90 : 0;
    return doorCells({ ...door, depth: 1 }).map(([x, y]) => ({
      ...this.figure(name, { at: [x + 0.5, y + 0.5, 0] as Vec, turn }, true),
      properties: withData({ link: door.link, lock: link.lock }, undefined),
    }));
  }
}

const showsTiles = ({ layers }: TileMap) =>
  layers.some(
    (layer) =>
      !layer.hidden &&
      (layer.kind === 'tiles'
        ? layer.gids.some(Boolean)
        : layer.kind === 'objects' && layer.objects.some(({ gid }) => gid)),
  );

/** With `warn` it is for an editor's file, and also holds what a picture draws by itself: deposits, props and starts. */
export function sceneOf(plan: Plan, level: Level, warn?: Writing['warn']): Scene {
  const map = composeTiles(plan.bundle, level);
  const { cells, width } = composeCollision(plan.bundle, level);
  const hasArt = showsTiles(map);
  const last = map.tilesets.at(-1);
  const firstGid = last ? last.firstGid + Math.max(1, last.tileset.count) : 1;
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
  // Among pieces with art, one without would look like a hole.
  const bare = level.pieces.filter(
    (each) => hasArt && each.role !== 'part' && isOnGrid(each) && !pieceOf(plan, each.piece).shape.art,
  );
  const plain = new Uint32Array(bare.length && cells.length);
  for (const placement of bare) {
    forEachCell(pieceOf(plan, placement.piece).shape, placement, (_cell, _glyph, x, y) => {
      plain[y * width + x] = collision[y * width + x] || firstGid + CELL_TILE_IDS[GLYPHS.open.charCodeAt(0)];
    });
  }

  const marker = new Marker(plan, level, map);
  const world = warn ? worldLayers(level, (name, pose) => marker.figure(name, pose), warn) : [];
  const { seed, fingerprint, view, options, data } = level;
  return {
    ...map,
    hasArt,
    properties: withData(
      { recipe: plan.bundle.name, seed, fingerprint, view, options: Object.keys(options).length ? options : undefined },
      data,
    )!,
    tilesets: [...map.tilesets, { firstGid, tileset: cellTileset(map.cell) }],
    layers: [
      ...(bare.length ? [grid('Plain', false, plain)] : []),
      ...map.layers,
      grid('Collision', hasArt, collision),
      { ...base('Pieces', hasArt), kind: 'objects', objects: marker.pieces() },
      { ...base('Doors', hasArt), kind: 'objects', objects: marker.doors() },
      ...world.map(({ name, objects }) => ({ ...base(name, false), kind: 'objects' as const, objects })),
      { ...base('Actors', false), kind: 'objects', objects: marker.actors() },
    ],
  };
}
