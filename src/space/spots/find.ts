import { distance, samePoint, TOLERANCE, turnVector, type Vec } from '../../core/geometry.ts';
import type { Needs } from '../../model/rules/actors.ts';
import { GLYPHS, type Socket } from '../../model/shape.ts';
import { distanceToDoor, fitsOf, surfaceSockets } from '../surfaces.ts';
import { cellAt, centreOf, insetIn, OPEN, OUTSIDE, SOLID, stepsOf } from './grid.ts';
import { cellOf, type Interior } from './interior.ts';
import type { HeldSocket } from './part-sockets.ts';

/** A place for an actor, in its variant's space. */
export interface Found {
  at: Vec;
  normal?: Vec;
  socket?: HeldSocket;
  /** All the places that it takes up, if not just its own. */
  run?: { at: Vec; normal?: Vec }[];
}

const UP: Vec = [0, 0, 1];

/** Seen from above, an actor takes the square of cells around it that its width covers. All must be open floor. */
function squareAround(interior: Interior, at: Vec, width = 1): Found['run'] {
  const { cells, reach, step } = interior;
  const half = Math.max(0, Math.ceil((width / step - 1) / 2));
  if (half * 2 >= interior.width) return undefined;
  const run = [];
  for (let dy = -half; dy <= half; dy++) {
    for (let dx = -half; dx <= half; dx++) {
      const point: Vec = [at[0] + dx * step, at[1] + dy * step, at[2]];
      const cell = cellOf(interior, point);
      if (cells[cell] !== OPEN || !reach[cell]) return undefined;
      run.push({ at: point });
    }
  }
  return run;
}

const onFloor = (interior: Interior, { surface, width }: Needs): Found[] =>
  [...interior.cells.keys()].flatMap((cell) => {
    const at = centreOf(interior, cell);
    const run = squareAround(interior, at, width);
    return run ? { at, run, normal: surface && UP } : [];
  });

function onSurfaces(interior: Interior, needs: Needs): Found[] {
  const { plan, variant, reach, cells, used = [] } = interior;
  const sockets = surfaceSockets(plan, variant);
  // A socket on rock may lie in a cell that the rock partly fills.
  const opensOnto = ({ at, normal }: { at: Vec; normal: Vec }) =>
    variant.rock
      ? [0.5, 1, 1.5].some((out) => reach[cellAt(interior, at[0] + normal[0] * out, at[1] + normal[1] * out)])
      : reach[cellOf(interior, at, normal)] && cells[cellOf(interior, at, normal)] === OPEN;
  const isBacked = ({ at, normal }: { at: Vec; normal: Vec }) => {
    const behind = cells[cellAt(interior, at[0] - normal[0] / 2, at[1] - normal[1] / 2)];
    if (used.some((door) => distanceToDoor(at, variant.doors[door]) < TOLERANCE)) return false;
    // A wall in which a door may be cut still stands while that is undecided.
    return (
      !interior.used ||
      variant.rock ||
      behind === SOLID ||
      (behind === OUTSIDE && variant.thin && plan.layout.kind !== 'tiles')
    );
  };
  // Rock curves, but a run along cells does not turn a corner.
  const isStraight = (run: { normal: Vec }[]) =>
    variant.rock || run.every(({ normal }) => samePoint(normal, run[0].normal));
  return fitsOf(plan, variant, needs)
    .map(({ socket: { at, normal }, run }) => ({ at, normal, run: run.map((index) => sockets[index]) }))
    .filter(({ run }) => isStraight(run) && run.every((socket) => opensOnto(socket) && isBacked(socket)));
}

/** A point of a module is on a ceiling at the top of its box, on a wall at a side, and otherwise on a floor. */
function inModule({ variant, plan }: Interior, { surface, clearance = 0, width = 0 }: Needs, found: Found): Found[] {
  if (!surface && !clearance && !width) return [found];
  const { at } = found;
  const holds = (low: number, high: number) => at[2] > low - TOLERANCE && at[2] < high + TOLERANCE;
  const box = variant.shape.boxes!.find((each) => insetIn(each, at) > -TOLERANCE && holds(each.min[2], each.max[2]));
  if (!box || plan.view === 'side') return [];
  const [below, above] = [at[2] - box.min[2], box.max[2] - at[2]];
  const inward = ([1, -1] as const)
    .flatMap((sign): Vec[] => [
      [sign, 0, 0],
      [0, sign, 0],
    ]) // prettier-ignore
    .map((normal) => turnVector({ turn: box.turn ?? 0, mirror: false }, normal));
  const along = (normal: Vec, length: number): Vec => [at[0] + normal[0] * length, at[1] + normal[1] * length, at[2]];
  const wall = below > 0.1 && inward.find((normal) => insetIn(box, along(normal, -0.25)) < 0);
  const [kind, normal, fits] =
    above < 0.1
      ? ['ceiling', [0, 0, -1] as Vec, below >= clearance]
      : wall
        ? ['wall', wall, insetIn(box, along(wall, clearance)) > -TOLERANCE]
        : ['floor', UP, above >= clearance && insetIn(box, at) >= width / 2 - TOLERANCE];
  return fits && kind === (surface ?? kind) ? [{ ...found, normal }] : [];
}

function atSockets(interior: Interior, needs: Needs, sockets: Socket[]): Found[] {
  const { plan, variant, cells, reach, width } = interior;
  if (!variant.cells) return sockets.flatMap((socket) => inModule(interior, needs, { at: socket.at, socket }));
  const { surface, clearance, ribbon, width: wide } = needs;
  const flat = plan.view === 'top' && surface !== 'wall';
  if (flat && surface === 'ceiling') return [];
  const asks = !flat && [surface, clearance, ribbon, wide].some((value) => value !== undefined);
  const faces = asks ? onSurfaces(interior, needs) : variant.rock && !flat ? surfaceSockets(plan, variant) : [];
  return sockets.flatMap((socket): Found[] => {
    const { at } = socket;
    const cell = cellOf(interior, at);
    // A socket drawn in a wall, as for a torch, is reached from beside it. One in a walled door is gone.
    const inWall = cells[cell] !== OPEN && (variant.rock || variant.cells![Math.floor(cell / width) - 1]?.[(cell % width) - 1] !== GLYPHS.open); // prettier-ignore
    if (!reach[cell] && !(inWall && stepsOf(width).some((step) => reach[cell + step]))) return [];
    if (flat) {
      const run = wide ? squareAround(interior, at, wide) : [{ at }];
      return run ? [{ at, socket, run, normal: surface && UP }] : [];
    }
    const away = (face: Found) => distance(face.at, [at[0], at[1], face.at[2]]);
    const [face] = faces.filter((each) => away(each) <= 0.75).sort((a, b) => away(a) - away(b));
    const run = asks && face && 'run' in face ? [{ at }, ...face.run!] : undefined;
    return asks && !face ? [] : [{ at, socket, run, normal: face?.normal }];
  });
}

export function findSpots(interior: Interior, needs: Needs): Found[] {
  const { plan, variant } = interior;
  const { tags, surface, ribbon = 'player' } = needs;
  if (ribbon !== 'player' && (plan.view === 'top' || !variant.cells)) return [];
  if (tags?.length) {
    const tagged = variant.sockets.filter((socket) => tags.every((tag) => socket.tags.includes(tag)));
    return atSockets(interior, needs, tagged);
  }
  if (variant.cells) {
    if (plan.view === 'side') return onSurfaces(interior, { ...needs, surface: surface ?? 'floor' });
    return surface === 'wall' ? onSurfaces(interior, needs) : surface === 'ceiling' ? [] : onFloor(interior, needs);
  }
  const plain = variant.sockets.filter((socket) => !socket.tags.length);
  if (plain.length || plan.view === 'side') return atSockets(interior, needs, plain);
  const roof = (at: Vec) => variant.shape.boxes!.find((box) => insetIn(box, at) > 0 && box.max[2] > at[2])!.max[2];
  return onFloor(interior, needs).flatMap(({ at, run }) =>
    inModule(interior, needs, surface === 'ceiling' ? { at: [at[0], at[1], roof(at)] } : { at, run }),
  );
}
