// A level's pieces, doors and actors as the objects of a map.
import { boundsOf } from '../../compose/queries.ts';
import { thinWallsOf } from '../../compose/shapes/index.ts';
import { thinPieceOf } from '../../compose/thin-walls.ts';
import type { LevelArt, TileMap } from '../../compose/tiles/index.ts';
import { isUpright } from '../../compose/tiles/painting.ts';
import { boundsAround, type Point, turnedFrom } from '../../core/geometry.ts';
import { angleOf, modulo, tidy } from '../../core/maths.ts';
import { memo } from '../../core/memo.ts';
import { PORTAL_ACTOR, portalActorId } from '../../features/portals/rules.ts';
import { type ArtObject, FLIP, objectCell, type Property } from '../../model/art.ts';
import type { Actor, Level, LevelDoor } from '../../model/level.ts';
import { ownPieceOf, pieceOf, type Plan } from '../../model/plan.ts';
import { doorCells } from '../../model/shape.ts';
import { propertiesOf, sourceOf, tileOf } from '../../model/tilesets.ts';
import { defined, unlessEmpty } from '../drawing.ts';
import type { PortalEnd } from '../writer.ts';

/** A game's own values go beside ours, unless they are no mapping or a name is taken. */
export function withData(ours: Record<string, unknown>, data: unknown): Property[] | undefined {
  const given = defined(ours);
  const spreads =
    data && typeof data === 'object' && !Array.isArray(data) && !Object.keys(data).some((key) => key in given);
  return unlessEmpty(propertiesOf({ ...given, ...(spreads ? data : { data }) }));
}

/** The gid of the first tile of each class. */
const picturesIn = memo((map: TileMap) => {
  const gids = new Map<string, number>();
  for (const { firstGid, tileset } of map.tilesets.filter((entry) => !entry.tileset.values)) {
    for (const tile of tileset.tiles) if (tile.class && !gids.has(tile.class)) gids.set(tile.class, firstGid + tile.id);
  }
  return gids;
});

export const hasArrowTile = (map: TileMap) => picturesIn(map).has('oneWay');

const inPixels = (map: TileMap, point: number[]) =>
  objectCell(map).map((side, axis) => tidy(point[axis] * side)) as Point;

function boxAround(map: TileMap, corners: number[][]): ArtObject {
  const { min, max } = boundsAround(corners);
  const size = inPixels(map, [max[0] - min[0], max[1] - min[1]]);
  return { id: 0, shape: 'rectangle', at: inPixels(map, min), size, rotation: 0 };
}

export type Stance = Pick<Actor, 'at' | 'turn' | 'scale' | 'size'> & { mirror?: boolean };

/** The tile of this class standing at a point, or else just the point. From above, it is `centred` on it. */
export function tileObjectOf(map: TileMap, name: string, stance: Stance, centred: boolean): ArtObject {
  const { at, turn, scale = 1, mirror, size: drawn } = stance;
  const gid = picturesIn(map).get(name);
  const [x, y] = inPixels(map, at);
  const point: ArtObject = { id: 0, class: name, shape: 'point', at: [x, y], size: [0, 0], rotation: turn };
  if (!gid && !drawn) return point;
  const tile = gid ? tileOf(map.tilesets, gid) : undefined;
  const size = (tile ? sourceOf(tile).crop.slice(2) : inPixels(map, drawn!)).map((side) => side * scale) as Point;
  const shown = gid
    ? ({ shape: 'tile', gid: gid + (mirror ? FLIP.x : 0), size } as const)
    : ({ shape: 'rectangle', size } as const);
  if (tile && map.isometric) return { ...point, ...shown, rotation: 0 };
  const rotation = tile && isUpright(tile) ? 0 : turn;
  const lift = !centred ? 0 : tile ? Math.min(...size) / 2 : size[1] / 2;
  const corner = turnedFrom([x, y], rotation, [-size[0] / 2, lift - size[1]]);
  return { ...point, ...shown, rotation, at: corner.map(tidy) as Point };
}

/** The properties of a piece's layers go with the piece, where the level's layer has other values. */
export function pieceObjects(plan: Plan, level: Level, { map, follows }: LevelArt): ArtObject[] {
  const steps = new Map(level.path.map((piece, step) => [piece, step]));
  const shared = new Set(
    map.layers.flatMap(({ path, properties = [] }) => properties.map((each) => JSON.stringify([path, each]))),
  );
  return level.pieces.map(({ piece, map: rows, at, data, inner, ...placement }, index) => {
    const { id: name, shape } = pieceOf(plan, level.pieces[index]);
    const { min, max } = boundsOf(plan.bundle, level, index);
    const { art } = shape;
    const ofLayers = (art?.layers ?? []).flatMap(({ path, properties = [] }) =>
      properties
        .filter((each) => !shared.has(JSON.stringify([path, each])))
        .map((each) => ({ ...each, name: [...path, each.name].join('/') })),
    );
    const ours = { index, ...placement, step: steps.get(index), class: art?.class };
    // As data, a path has lost its type.
    const files = art?.properties?.filter(({ type }) => type === 'file');
    const own = withData(ours, data)!.map(
      (each) => files?.find(({ name, value }) => name === each.name && value === each.value) ?? each,
    );
    return {
      ...boxAround(map, [min, max]),
      class: 'piece',
      name,
      properties: [...own, ...(follows.get(index)?.(ofLayers) ?? [])],
    };
  });
}

export function doorObjects(level: Level, map: TileMap): ArtObject[] {
  return level.doors.map(({ at, facing: [facingX, facingY], width, depth = 1, piece, type: doorType, link }) => {
    const [alongX, alongY] = [(facingY * width) / 2, (-facingX * width) / 2];
    const corners = [0, depth].flatMap((inward) =>
      [-1, 1].map((way) => [at[0] - facingX * inward + way * alongX, at[1] - facingY * inward + way * alongY]),
    );
    const { lock, oneWay, secret } = level.links[link ?? -1] ?? {};
    const open = link !== undefined;
    const properties = propertiesOf({ piece, open, link, doorType, facingX, facingY, lock, oneWay, secret });
    return { ...boxAround(map, corners), class: open ? 'doorway' : 'walled', properties };
  });
}

/** Each is a strip an eighth of a cell thick, since LDtk has no lines. */
export function thinWallObjects(plan: Plan, level: Level, map: TileMap): ArtObject[] {
  if (!thinPieceOf(plan, level)) return [];
  return thinWallsOf(plan, level).map(([from, to]) => {
    const [dx, dy] = from[0] === to[0] ? [1 / 16, 0] : [0, 1 / 16];
    const corners = [from, to].flatMap(([x, y]) => [-1, 1].map((way) => [x + way * dx, y + way * dy]));
    return { ...boxAround(map, corners), class: 'wall', marks: 'solid', properties: propertiesOf({ collides: true }) };
  });
}

function barriersIn(door: LevelDoor, level: Level, map: TileMap): ArtObject[] {
  const link = level.links[door.link ?? -1];
  const name = link?.lock === undefined ? link?.secret && 'secret' : 'lock';
  if (!name || link.from !== door.piece || !picturesIn(map).has(name)) return [];
  const turn = door.facing[0] ? 90 : 0;
  return doorCells({ ...door, depth: 1 }).map(([x, y]) => ({
    ...tileObjectOf(map, name, { at: [x + 0.5, y + 0.5, 0], turn }, true),
    properties: propertiesOf({ link: door.link, lock: link.lock }),
  }));
}

/** The tile of the class `oneWay` points east, and is turned to where its link leads. */
function arrowsIn({ links }: Level, map: TileMap): ArtObject[] {
  if (!hasArrowTile(map)) return [];
  return links.flatMap(({ oneWay, at, facing }, link) => {
    const turn = modulo(Math.round(angleOf(facing[0], facing[1])), 360);
    return oneWay ? { ...tileObjectOf(map, 'oneWay', { at, turn }, true), properties: propertiesOf({ link }) } : [];
  });
}

/** It names the floor that it leads to, that floor's file, and where the player comes out, in cells. */
export function portalObject({ view, actors }: Level, map: TileMap, end: PortalEnd, extension?: string): ArtObject {
  const { id, at, back = false, to, arrives = [] } = end;
  const actor = back ? undefined : actors.find((each) => each.id === portalActorId(id));
  const properties: Property[] = [
    ...withData({ id: actor?.id, in: actor?.in, back, to }, actor?.data)!,
    ...(to ? [{ name: 'file', type: 'file' as const, value: `${to}.${extension}` }] : []),
    ...arrives.slice(0, 2).map((value, axis) => ({ name: `to${'XY'[axis]}`, type: 'float' as const, value })),
  ];
  return { ...tileObjectOf(map, PORTAL_ACTOR, actor ?? { at, turn: 0 }, view === 'top'), name: id, properties };
}

/** Those drawn in a piece's art are already in its own layers, and portals have objects of their own. */
export function actorObjects(plan: Plan, level: Level, map: TileMap): ArtObject[] {
  const figure = (name: string, stance: Stance) => tileObjectOf(map, name, stance, level.view === 'top');
  const inArt = new Set(
    level.pieces.flatMap((placement, index) => {
      const { art, objects } = ownPieceOf(plan, placement).shape;
      return art ? objects.map(({ actor }, number) => `${actor}:${index}:${number}`) : [];
    }),
  );
  const actors = level.actors
    .filter((actor) => !inArt.has(actor.id) && actor.source !== 'portal')
    .map((actor) => {
      const { id, opens, gives, in: piece, source, at } = actor;
      const properties = withData({ id, in: piece, opens, gives, source, z: at[2] || undefined }, actor.data);
      return defined({ ...figure(actor.actor, actor), name: actor.name, properties });
    });
  // Where the way goes on through a portal, that portal's object stands for the goal.
  const goesOn = level.portals?.some(({ onward }) => onward);
  const ends = (['start', 'goal'] as const).flatMap((end) =>
    level[end] && !(end === 'goal' && goesOn) ? figure(end, { at: level[end], turn: 0 }) : [],
  );
  return [...level.doors.flatMap((door) => barriersIn(door, level, map)), ...arrowsIn(level, map), ...ends, ...actors];
}
