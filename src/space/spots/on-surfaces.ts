// Spots on the surfaces of cells and rock: all of them in side view, and walls in top view.
import { distance, samePoint, TOLERANCE } from '../../core/geometry.ts';
import type { Needs } from '../../features/spawn/schema.ts';
import { joiningOf } from '../../model/region.ts';
import type { Socket } from '../../model/shape.ts';
import { distanceToDoor } from '../door-distance.ts';
import { depthOfRibbon, fitsOf, type SurfaceSocket, surfaceSockets } from '../surfaces.ts';
import { cellAt, OPEN, OUTSIDE, SOLID } from './grid.ts';
import { type Interior, wayCellOf } from './interior.ts';
import type { Found } from './table.ts';

/** A hand-placed socket belongs to a surface that is at most this far away. */
const SNAP = 0.75;

function onSurfaces(interior: Interior, needs: Needs): Found[] {
  const { plan, variant, cells, used = [] } = interior;
  const z = depthOfRibbon(plan, needs.ribbon);
  const all = surfaceSockets(plan, variant);
  const sockets = z ? all.map((socket): SurfaceSocket => ({ ...socket, at: [socket.at[0], socket.at[1], z] })) : all;
  const opensOnto = ({ at, normal }: SurfaceSocket) => {
    const cell = wayCellOf(interior, at, normal);
    return cell !== undefined && (variant.rock || cells[cell] === OPEN);
  };
  const isBacked = ({ at, normal }: SurfaceSocket) => {
    const behind = cells[cellAt(interior, at[0] - normal[0] / 2, at[1] - normal[1] / 2)];
    if (used.some((door) => distanceToDoor(at, variant.doors[door]) < TOLERANCE)) return false;
    // A wall in which a door may be cut still stands while that is undecided.
    return (
      !interior.used ||
      variant.rock ||
      behind === SOLID ||
      (behind === OUTSIDE && variant.thin && joiningOf(plan) !== 'edges')
    );
  };
  // Rock curves, but a run along cells does not turn a corner.
  const isStraight = (run: SurfaceSocket[]) =>
    variant.rock || run.every(({ normal }) => samePoint(normal, run[0].normal));
  return fitsOf(plan, variant, needs)
    .map(({ run }) => run.map((index) => sockets[index]))
    .filter((run) => isStraight(run) && run.every((socket) => opensOnto(socket) && isBacked(socket)))
    .map((run) => ({ at: run[0].at, normal: run[0].normal, run }));
}

function atSockets(interior: Interior, needs: Needs, sockets: Socket[]): Found[] {
  const { plan, variant } = interior;
  const asks = [needs.surface, needs.clearance, needs.ribbon, needs.width].some((value) => value !== undefined);
  const faces: Found[] = asks ? onSurfaces(interior, needs) : variant.rock ? surfaceSockets(plan, variant) : [];
  return sockets.flatMap((socket) => {
    const { at } = socket;
    const away = (face: Found) => distance(face.at, [at[0], at[1], face.at[2]]);
    const face = faces
      .filter((each) => away(each) <= SNAP)
      .sort((a, b) => away(a) - away(b))
      .at(0);
    return asks && !face ? [] : { at, socket, run: face?.run && [{ at }, ...face.run], normal: face?.normal };
  });
}

/** With `sockets`, only at those. */
export const spotsOnSurfaces = (interior: Interior, needs: Needs, sockets?: Socket[]): Found[] =>
  sockets ? atSockets(interior, needs, sockets) : onSurfaces(interior, { ...needs, surface: needs.surface ?? 'floor' });
