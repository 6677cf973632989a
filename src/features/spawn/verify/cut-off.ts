import { placePoint } from '../../../core/geometry.ts';
import { own } from '../../../core/memo.ts';
import { joinsByDoors } from '../../../model/region.ts';
import { GLYPHS } from '../../../model/shape.ts';
import { doorwayOf, floodFloor, floorOf, indexAt } from '../../../verify/floor.ts';
import { placedGlyphAt, type Placed, type Scene } from '../../../verify/scene.ts';

/** Whether what was drawn at a point may be left out: a shut opening or a part may have cut it off from the doors in use. */
export function mayBeCutOff(
  scene: Scene,
  host: Placed,
  { at, turn }: { at: readonly number[]; turn: number },
): boolean {
  const { plan } = scene;
  const { cells, objects } = host.source.shape;
  if (!cells || !joinsByDoors(plan)) return false;
  // The floor knows nothing of boxes and blockers.
  const hasShutDoors = host.doors.length > host.ends.length;
  if (host.parts.length || (hasShutDoors && objects.some(({ actor }) => own(plan.actors, actor)?.blocks))) return true;
  const floor = floorOf(scene, host);
  const { left, top, width, perCell, kinds } = floor;
  const isHazard = (index: number) => {
    const [x, y] = [(index % width) - 1, Math.floor(index / width) - 1].map((part) => Math.floor(part / perCell));
    return placedGlyphAt(host, left + x, top + y) === GLYPHS.hazard;
  };
  const doorways = host.ends.flatMap(({ door }) => doorwayOf(floor, door));
  const reached = floodFloor(floor, doorways, [...kinds.keys()].filter(isHazard));
  const [x, y] = placePoint({ at: [at[0], at[1], 0], turn, mirror: false }, [0, plan.view === 'side' ? -0.02 : 0]);
  return reached[indexAt(floor, x, y)] !== 1;
}
