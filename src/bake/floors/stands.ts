// Where in some columns a body can stand, and get to from the doors.
import { flood } from '../../core/flood.ts';
import { TOLERANCE } from '../../core/geometry.ts';
import { neighbourSteps } from '../../core/grid/regions.ts';
import type { Door, Shape } from '../../model/shape.ts';
import { CLIMB } from '../../space/clear-floor.ts';
import { insetIn } from '../../space/spots/in-boxes.ts';
import type { Columns } from './columns.ts';

export interface Perch {
  column: number;
  z: number;
}

/** In samples: how far in from a door the floor may begin, past a frame or a leaf that was modelled shut. */
const DOORWAY = 6;

/** For each column, the tops that have room above them, there and in the eight columns around. */
function standsIn({ spans, width, step, centreOf }: Columns, { boxes }: Shape, height: number): Perch[][] {
  const around = [-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1];
  const tops = spans.map((own, column) => {
    const over = boxes!.filter((box) => insetIn(box, centreOf(column)) > -TOLERANCE);
    const isWithin = (z: number) => over.some(({ min, max }) => z > min[2] - step && z < max[2]);
    return own.filter((z, i) => i % 2 && !(own[i + 1] < z + height) && isWithin(z));
  });
  const goesOn = (column: number, z: number) => tops[column]?.some((top) => Math.abs(top - z) <= CLIMB * step);
  return tops.map((own, column) =>
    own.filter((z) => around.every((way) => goesOn(column + way, z))).map((z) => ({ column, z })),
  );
}

/** The columns along the middle of a doorway, each with how many samples it lies from the door. */
function laneOf({ spans, step, centreOf }: Columns, { at, facing }: Door): { column: number; depth: number }[] {
  return spans.flatMap((_, column) => {
    const [x, y] = centreOf(column);
    const [dx, dy] = [(at[0] - x) / step, (at[1] - y) / step];
    const depth = dx * facing[0] + dy * facing[1];
    return depth >= 0 && depth <= DOORWAY && Math.abs(dx * facing[1] - dy * facing[0]) <= 1 ? { column, depth } : [];
  });
}

/** All that the doors lead to, and whether they lead to each other. Undefined if one has no floor behind it. */
export function standsFrom(doors: Door[], columns: Columns, shape: Shape, height: number) {
  const climb = CLIMB * columns.step;
  const stands = standsIn(columns, shape, height);
  const beside = ({ column, z }: Perch) =>
    neighbourSteps(columns.width).flatMap((way) =>
      stands[column + way].filter((next) => Math.abs(next.z - z) <= climb),
    );
  const regions: Set<Perch>[] = [];
  const regionOf = (stand: Perch) =>
    regions.find((region) => region.has(stand)) ?? regions[regions.push(flood([stand], beside)) - 1];
  const entered = new Set<Set<Perch>>();
  const thresholds: Perch[] = [];
  for (const door of doors) {
    const sill = door.at[2];
    const lane = laneOf(columns, door).sort((a, b) => a.depth - b.depth);
    // Stairs may start right at the door.
    const met = lane.flatMap(({ column, depth }) =>
      stands[column]
        .filter(({ z }) => Math.abs(z - sill) <= climb + Math.min(depth, 2) * columns.step)
        .map((stand) => ({ depth, z: stand.z, region: regionOf(stand) })),
    );
    const [entry] = met.sort((a, b) => b.region.size - a.region.size);
    if (!entry) return undefined;
    entered.add(entry.region);
    for (const { column, depth } of lane)
      if (
        depth < entry.depth + 1 &&
        !stands[column].some((stand) => entry.region.has(stand) && stand.z < sill + height && stand.z > sill - height)
      )
        thresholds.push({ column, z: entry.z });
  }
  return { stands: [...[...entered].flatMap((region) => [...region]), ...thresholds], isJoined: entered.size === 1 };
}
