import { solidBoxes } from '../../compose/greybox/boxes.ts';
import { poseWithin } from '../../compose/mesh.ts';
import {
  distance,
  movedTo,
  NO_POSE,
  placePoint,
  unitVector,
  unplacePoint,
  unplaceVector,
  type Vec,
} from '../../core/geometry.ts';
import { angleOf, hypot } from '../../core/maths.ts';
import type { Light } from '../../features/decor/rules.ts';
import { groupedByPiece } from '../../model/by-piece.ts';
import { portalArtOf } from '../../space/portal-art.ts';
import type { LevelDoor, Placement } from '../../model/level.ts';
import type { MeshArt } from '../../model/mesh-art.ts';
import { homePlanOf, ownPieceOf, pieceOf } from '../../model/plan.ts';
import { joinsByDoors } from '../../model/region.ts';
import type { Door } from '../../model/shape.ts';
import { sharedWidth } from '../../space/door-distance.ts';
import { doorIndexOf } from '../../space/variants.ts';
import { artOfDoor } from './art.ts';
import { adopt, type GlbScene, instanceNode, type SceneNode } from './nodes.ts';
import { slabsOf } from './slabs.ts';
import {
  bothRotations,
  rotationAbout,
  rotationBetween,
  rotationOfTurn,
  swapAxes,
  toCells,
  transformOf,
} from './space.ts';
import { shutPointsOf, stamp, type States } from './stamp.ts';

/** How far a door or light may lie from its node, in cells. */
const NEAR = 0.01;

function artNodes({ level, glb, art }: GlbScene, mesh: MeshArt, origin?: Vec, states?: States): SceneNode[] {
  const children = stamp(art.get(mesh)!, glb.meshes, states);
  return origin ? [{ ...transformOf(level, movedTo(origin)), children }] : children;
}

/** Turns art that faces up the page. */
function doorRotation({ level: { view } }: GlbScene, [x, y, z]: Vec) {
  const across = hypot(x, y);
  const turn = rotationOfTurn(view, across ? angleOf(x, y) + 90 : 0);
  return z ? bothRotations(turn, rotationAbout([1, 0, 0], angleOf(across, z))) : turn;
}

/** The tile of a lock or secret, in each cell across the door. They are named as a module's own leaves are. */
function barrierNodes(scene: GlbScene, { piece, link, width }: LevelDoor): SceneNode[] {
  const { from, lock, secret } = scene.level.links[link ?? -1] ?? {};
  const sprite = scene.tiles?.sprites.get(lock === undefined ? 'secret' : 'lock');
  if (!sprite || from !== piece || (lock === undefined && !secret)) return [];
  const inward = scene.level.view === 'top' ? 0.5 : 1;
  const children = Array.from({ length: Math.ceil(width) }, (_, n) =>
    instanceNode(scene, { mesh: sprite.mesh, ...movedTo([n + 0.5 - width / 2, inward, 0]) }),
  );
  return [{ name: lock === undefined ? 'secret' : 'locked', children }];
}

function doorNode(scene: GlbScene, door: LevelDoor, index: number, placement: Placement): SceneNode {
  const { plan, level } = scene;
  const { piece, at, facing, ...about } = door;
  const { lock, oneWay, secret } = level.links[door.link ?? -1] ?? {};
  const shape = artOfDoor(homePlanOf(plan, placement), door)?.shape;
  return {
    // Where an importer drops the extras, the name leads to the level's JSON.
    name: `door_${index}`,
    ...transformOf(level, movedTo(unplacePoint(placement, at))),
    rotation: doorRotation(scene, unplaceVector(placement, facing)),
    extras: { kind: 'door', in: piece, ...about, open: door.link !== undefined, lock, oneWay, secret },
    children: shape?.mesh
      ? artNodes(scene, shape.mesh, shape.cells ? undefined : shape.mesh.origin)
      : shape?.boxes
        ? [instanceNode(scene, { ...NO_POSE, mesh: solidBoxes(shape) })]
        : barrierNodes(scene, door),
  };
}

/** The art at both ends of portals. What lies in a piece is given to its node, and the rest is returned. */
export function portalArtNodes(scene: GlbScene, pieces: SceneNode[]): SceneNode[] {
  const { plan, level } = scene;
  return portalArtOf(plan, level).flatMap(({ piece: { id, shape }, pose, portal, in: home }) => {
    const node: SceneNode = {
      name: id,
      ...transformOf(level, home === undefined ? pose : poseWithin(level.pieces[home], pose)),
      extras: { kind: portal === undefined ? 'entrance' : 'portal', portal, in: home },
      // The player stands in its middle.
      body: 'passable',
      children: shape.mesh
        ? artNodes(scene, shape.mesh, shape.mesh.origin)
        : shape.boxes && [instanceNode(scene, { ...NO_POSE, mesh: solidBoxes(shape) })],
    };
    return home === undefined ? node : (adopt(pieces[home], node), []);
  });
}

function lightNode({ level, glb }: GlbScene, light: Light, placement: Placement): SceneNode {
  const aim = light.direction && unitVector(swapAxes(level.view, unplaceVector(placement, light.direction)));
  return {
    name: 'light',
    ...transformOf(level, movedTo(unplacePoint(placement, light.at))),
    ...(aim && { rotation: rotationBetween([0, 0, -1], aim, [0, 1, 0]) }),
    extensions: glb.lit(light),
    extras: { kind: 'light', in: light.in, data: light.data },
  };
}

function statesIn({ plan, level }: GlbScene, placement: Placement, doors: LevelDoor[], lights: Light[]): States {
  const { shape } = ownPieceOf(plan, placement);
  return (point, isLight) => {
    const inPiece = placePoint(movedTo(shape.mesh!.origin ?? NO_POSE.at), toCells(level, point));
    const inLevel = placePoint(placement, inPiece);
    const light = lights.find(({ at }) => distance(at, inLevel) < NEAR);
    if (isLight || light) return light ? { state: 'on', glow: light.color } : { state: 'off' };
    // The doors of cells have no height.
    const meets = (at: Vec, point: Vec) => distance(at, shape.cells ? point.with(2, at[2]) : point) < NEAR;
    const door = doors.find(({ at, link }) => link !== undefined && meets(at, inLevel));
    if (door) return { state: level.links[door.link!].lock === undefined ? 'open' : 'locked' };
    return shape.doors.some(({ at }) => meets(at, inPiece)) ? { state: 'shut' } : undefined;
  };
}

function slabNodes(scene: GlbScene, placement: Placement, doors: LevelDoor[]): SceneNode[] {
  const { level, art } = scene;
  const plan = homePlanOf(scene.plan, placement);
  const { shape, greybox } = ownPieceOf(scene.plan, placement);
  if (!shape.mesh || greybox || (placement.inner ?? placement).role === 'part' || !joinsByDoors(plan)) return [];
  const origin = movedTo(shape.mesh.origin ?? NO_POSE.at);
  const drawn = shutPointsOf(art.get(shape.mesh)!).map((point) => placePoint(origin, toCells(level, point)));
  const hasArt = ({ at }: Door) => drawn.some((point) => distance(at, shape.cells ? point.with(2, 0) : point) < NEAR);
  const listed = new Map(doors.map((door) => [doorIndexOf(shape, placement, door), door]));
  const inUse = shape.doors.filter((_, index) => listed.get(index)?.link !== undefined);
  return shape.doors.flatMap((door, index) => {
    const isShut = hasArt(door) || (listed.has(index) && artOfDoor(plan, listed.get(index)!));
    // A door that may be cut anywhere in a wall of cells is no hole.
    const isWall = shape.cells && door.optional;
    if (isShut || isWall || inUse.some((other) => other === door || sharedWidth(other, door) > 0)) return [];
    return instanceNode(scene, { ...NO_POSE, mesh: slabsOf(plan)(shape)(door) });
  });
}

/** A node for each piece, in order. It holds its art, doors, lights and parts, so that hiding it hides them all. */
export function pieceNodes(scene: GlbScene): SceneNode[] {
  const { plan, level } = scene;
  const doorsIn = groupedByPiece(level, level.doors, (door) => door.piece);
  const numbers = new Map(level.doors.map((door, index) => [door, index]));
  const lightsIn = groupedByPiece(level, level.lights ?? [], (light) => light.in);
  const nodes = level.pieces.map((placement, index): SceneNode => {
    const { at, turn, mirror, ...about } = placement;
    const { id, shape, tags, cover } = pieceOf(plan, placement);
    const pose = placement.parent === undefined ? placement : poseWithin(level.pieces[placement.parent], placement);
    return {
      name: `${id}_${index}`,
      ...transformOf(level, pose),
      extras: { kind: 'piece', index, tags, ...about },
      body: cover?.kind === 'decoration' ? 'passable' : undefined,
      children: [
        ...(shape.mesh
          ? artNodes(scene, shape.mesh, shape.mesh.origin, statesIn(scene, placement, doorsIn[index], lightsIn[index]))
          : []),
        ...slabNodes(scene, placement, doorsIn[index]),
        ...doorsIn[index].map((door) => doorNode(scene, door, numbers.get(door)!, placement)),
        ...lightsIn[index].map((light) => lightNode(scene, light, placement)),
      ],
    };
  });
  level.pieces.forEach(({ parent }, index) => parent !== undefined && adopt(nodes[parent], nodes[index]));
  return nodes;
}
