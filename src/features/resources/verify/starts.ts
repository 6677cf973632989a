import { BARRING, GLYPHS } from '../../../model/shape.ts';
import FlatQueue from 'flatqueue';
import { composeCollision } from '../../../compose/collision.ts';
import { distance, placePoint, samePoint, type Vec } from '../../../core/geometry.ts';
import { sum } from '../../../core/maths.ts';
import type { Level } from '../../../model/level.ts';
import { pieceOf, type Plan } from '../../../model/plan.ts';
import { regionOf } from '../../../model/region.ts';
import { type Check, fault } from '../../../verify/check.ts';
import { playerCountOf, resourcesIn, START_TAG, startsOf } from '../rules.ts';

const BLOCKS = [GLYPHS.solid, ...BARRING].map((glyph) => glyph.charCodeAt(0));

export const taggedSockets = (plan: Plan, level: Level, tags: string[]): Vec[] =>
  level.pieces.flatMap((placement) =>
    pieceOf(plan, placement)
      .shape.sockets.filter((socket) => socket.tags.some((tag) => tags.includes(tag)))
      .map(({ at }) => placePoint(placement, at)),
  );

/** Gives, for some places, the walk from any point to the nearest of them. */
function walksIn(plan: Plan, level: Level): (places: Vec[]) => (from: Vec) => number {
  // A point on the map's right or bottom edge belongs to the last cell.
  const along = (at: Vec, axis: number) => Math.min(Math.floor(at[axis]), level.size[axis] - 1);
  if (!plan.pieces.some(({ shape }) => shape.rock || shape.cells?.some((row) => /[^. ]/.test(row)))) {
    const steps = (a: Vec, b: Vec) => [0, 1].map((axis) => Math.abs(along(a, axis) - along(b, axis)));
    const walk = ([across, down]: number[]) => Math.abs(across - down) + Math.SQRT2 * Math.min(across, down);
    return (places) => (from) => places.reduce((least, place) => Math.min(least, walk(steps(from, place))), Infinity);
  }
  const { width, height, cells } = composeCollision(plan.bundle, level);
  const isOpen = (x: number, y: number) =>
    x >= 0 && y >= 0 && x < width && y < height && !BLOCKS.includes(cells[y * width + x]);
  const cellOf = (at: Vec) => along(at, 1) * width + along(at, 0);
  return (places) => {
    const walks = new Float64Array(cells.length).fill(Infinity);
    const queue = new FlatQueue<number>();
    for (const place of places) queue.push(cellOf(place), (walks[cellOf(place)] = 0));
    for (let cell = queue.pop(); cell !== undefined; cell = queue.pop()) {
      const [x, y] = [cell % width, Math.floor(cell / width)];
      for (let dy = -1; dy <= 1; dy++) {
        for (let dx = -1; dx <= 1; dx++) {
          const [next, walk] = [cell + dy * width + dx, walks[cell] + (dx && dy ? Math.SQRT2 : 1)];
          if (walk < walks[next] - 1e-9 && isOpen(x + dx, y + dy) && isOpen(x + dx, y) && isOpen(x, y + dy))
            queue.push(next, (walks[next] = walk));
        }
      }
    }
    return (from) => walks[cellOf(from)] ?? Infinity;
  };
}

/** Starts are on their sockets, within reach of every deposit, and as near to the basic resources as promised. */
export const checkStarts: Check = ({ plan, level }) => {
  const region = regionOf(plan);
  if (region.joins !== 'edges' || !(plan.resources || region.players)) return [];
  const wrong = (code: string, message: string) => [fault(code, message, plan.layout, 'players')];
  const [sockets, starts, players] = [taggedSockets(plan, level, [START_TAG]), startsOf(level), playerCountOf(plan)];
  if (!sockets.length && !starts.length && players === 1) return [];
  if (starts.length !== players) return wrong('wrong-start', `the level has ${starts.length} starts, not ${players}`);
  if (!starts.every((start) => sockets.some((socket) => samePoint(socket, start))))
    return wrong('wrong-start', `a start is on no socket tagged \`${START_TAG}\``);

  const walksTo = walksIn(plan, level);
  const { deposits = [] } = level;
  const fromStart = walksTo([starts[0]]);
  const cutOff = [...deposits.map(({ at }) => at), ...starts].find((at) => fromStart(at) === Infinity);
  if (cutOff) return wrong('out-of-reach', `the player cannot walk from the start to ${cutOff.slice(0, 2).join(', ')}`);
  const basics = resourcesIn(plan, level)
    .filter(([, { basic }]) => basic)
    .map(([id]) => walksTo(deposits.filter(({ resource }) => resource === id).map(({ at }) => at)));
  const totalOf = (from: Vec) => sum(basics.map((walkFrom) => walkFrom(from)));
  const totals = starts.map(totalOf);
  if (players === 1) {
    const nearer = sockets.find((socket) => totalOf(socket) < totals[0] - 0.001);
    return nearer
      ? wrong(
          'wrong-start',
          `the socket at ${nearer.slice(0, 2).join(', ')} is nearer to the basic resources than the start`,
        )
      : [];
  }
  const { tolerance, apart = Math.sqrt((level.size[0] * level.size[1]) / players) / 2 } = region.players!;
  if (starts.some((start, i) => starts.slice(i + 1).some((other) => distance(start, other) < apart)))
    return wrong('unfair-starts', `two starts are less than ${Math.round(apart)} cells apart`);
  if (Math.max(...totals) <= Math.min(...totals) * (1 + tolerance) + 0.001) return [];
  return wrong(
    'unfair-starts',
    `the walks from the starts to the basic resources are ${totals.map(Math.round).join(', ')} cells`,
  );
};
