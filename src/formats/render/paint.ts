// A picture of a level's meshes, drawn with no graphics card.
import { boundsOf } from '../../compose/queries.ts';
import { linearOf } from '../../core/colors.ts';
import { boundsAround, distance, nearestIn, unitVector, type Vec } from '../../core/geometry.ts';
import { memo } from '../../core/memo.ts';
import type { Level } from '../../model/level.ts';
import { blankRaster } from '../art/images.ts';
import type { Mark } from '../diagram/marks.ts';
import { storeysOf } from '../diagram/storeys.ts';
import { INK } from '../diagram/style.ts';
import { punctualOf, reachOfLight } from '../gltf/lights.ts';
import { toCells, toMetres } from '../gltf/space.ts';
import { nodeTreeOf } from '../gltf/tree.ts';
import { sideBySide } from '../png/floors.ts';
import type { Painter, Writing } from '../writer.ts';
import { EMPTY_RIM } from './parallel-view.ts';
import { withoutRoofs } from './roofs.ts';
import { type Lamp, renderSurfaces, type Shot } from './shade.ts';
import { standInsOf } from './stand-ins.ts';
import { type MeshSurface, meshSurfacesOf } from './surfaces.ts';

/** Each looks a little aslant, so that walls or floors show, and north or up stays up. */
const VIEWS: Record<Level['view'], Pick<Shot, 'viewer' | 'sun'>> = {
  top: { viewer: unitVector([0, 1, 0.5]), sun: unitVector([-0.3, 1, 0.22]) },
  side: { viewer: unitVector([0, 0.2, 1]), sun: unitVector([-0.2, 0.35, 1]) },
};

/** Pixels along the longer side. */
const SIDE = 1920;
/** Daylight is dimmed to this where a level has lamps, so that they show. */
const DUSK = 0.7;

function boundsOfSurface({ positions }: MeshSurface) {
  const [min, max] = [Infinity, -Infinity].map((end): Vec => [end, end, end]);
  positions.forEach((value, i) => {
    min[i % 3] = Math.min(min[i % 3], value);
    max[i % 3] = Math.max(max[i % 3], value);
  });
  return { min, max };
}

/** Lamps cast no shadows, so from above each lights only its own room. A cave has no walls between its pieces. */
function lampsOf(level: Level, rooms: number[]): Shot['lampsOn'] {
  const lamps = (level.lights ?? [])
    .filter(({ type }) => type !== 'directional')
    .map((light): Lamp & { room: number } => ({
      at: toMetres(level, light.at),
      color: linearOf(light.color).map((value) => value * light.intensity),
      reach: reachOfLight(punctualOf(light, level.unit)),
      room: rooms[light.in],
    }));
  return memo((surface: MeshSurface) => {
    const bounds = boundsOfSurface(surface);
    const isNear = ({ at, reach }: Lamp) => distance(at, nearestIn(bounds, at)) < reach;
    return lamps.filter((lamp) => (level.view === 'side' || lamp.room === rooms[surface.piece ?? -1]) && isNear(lamp));
  });
}

/** From above, the rooms are open, and storeys that would hide each other lie side by side. */
export const paintMeshes: Painter = async (writing) => {
  const { plan, level } = writing;
  const { glb, root } = await nodeTreeOf(writing);
  const roomOf = (piece: number): number =>
    level.pieces[piece].parent === undefined ? piece : roomOf(level.pieces[piece].parent);
  const rooms = level.pieces.map((_, piece) => roomOf(piece));
  const all = meshSurfacesOf(glb, root);
  const surfaces = [
    ...(level.view === 'top' ? withoutRoofs(plan, level, all, rooms) : all),
    ...standInsOf(level, root),
  ];
  const floors = rooms.map((room) => boundsOf(plan.bundle, level, room).min[2]);
  const storeys = storeysOf(plan.bundle, level)
    .map(([low, high]) =>
      surfaces.filter(({ piece }) => piece === undefined || (floors[piece] >= low && floors[piece] < high)),
    )
    .filter((storey) => storey.length);
  if (!storeys.length) return undefined;
  const shot = { ...VIEWS[level.view], daylight: level.lights?.length ? DUSK : 1, lampsOn: lampsOf(level, rooms) };
  return sideBySide(
    storeys.map((storey) => renderSurfaces(storey, { ...shot, side: SIDE / Math.sqrt(storeys.length) })),
  );
};

/** Pixels along the longer side of a picture that is one panel of a sheet. */
const PANEL = 400;

/** A level's pieces from straight above, to lie under the marks of a diagram. */
export async function meshesFromAbove(writing: Writing): Promise<Mark[]> {
  const { glb, root } = await nodeTreeOf({ ...writing, level: { ...writing.level, actors: [] } });
  const surfaces = meshSurfacesOf(glb, root);
  if (!surfaces.length) return [];
  const shot: Shot = {
    ...VIEWS.top,
    viewer: [0, 1, 0],
    daylight: 1,
    lampsOn: () => [],
    side: PANEL,
    closest: Infinity,
  };
  const whole = renderSurfaces(surfaces, shot);
  // Two samples to a pixel.
  const rim = EMPTY_RIM / 2;
  const image = blankRaster(whole.width - 2 * rim, whole.height - 2 * rim);
  for (let y = 0; y < image.height; y++) {
    const from = 4 * ((y + rim) * whole.width + rim);
    image.data.set(whole.data.subarray(from, from + 4 * image.width), 4 * y * image.width);
  }
  const corners = surfaces.flatMap((surface) => Object.values(boundsOfSurface(surface)));
  return [{ image, bounds: boundsAround(corners.map((at) => toCells(writing.level, at))), color: INK.page }];
}
