import type { Vec } from '../../../core/geometry.ts';
import { passDown } from '../../../model/job.ts';
import type { Layout, Link, Placement } from '../../../model/level.ts';
import { markLinks } from '../../assemble/graph/read.ts';
import { type GraphPlan, networkOf } from '../../assemble/graph/network.ts';
import { sitesOf } from '../../assemble/graph/sites.ts';
import { bareLayout, levelDoor } from '../../shared/result.ts';
import type { CorridorCells } from '../corridor/draw.ts';
import { type CarvedLink, insertCorridors } from '../insert.ts';
import type { Corridor, CarvedPlan, PlannedRoom } from './floor.ts';

/** The rooms in the recipe's order, and then the corridors that have a drawing. */
export function planarLayout(
  plan: GraphPlan,
  floor: CarvedPlan,
  drawingOf: (corridor: Corridor) => CorridorCells | undefined,
): Layout {
  const [network, sites] = [networkOf(plan), sitesOf(plan)];
  const { rooms, corridors } = floor;
  const least = (of: (room: PlannedRoom) => number) => rooms.reduce((low, room) => Math.min(low, of(room)), Infinity);
  const [left, top] = [least(({ x }) => x), least(({ y }) => y)];
  const pointOf = ({ x, y }: PlannedRoom, point: Vec): Vec => [x + point[0] - left, y + point[1] - top, 0];
  const facingOf = ({ facing }: { facing: Vec }): Vec => [facing[0] + 0, facing[1] + 0, 0];
  const reach = (axis: number) => -least((room) => -pointOf(room, room.outline.variant.size)[axis]);
  const layout = bareLayout([reach(0), reach(1), 0]);

  for (const room of rooms) {
    const { piece, outline, joints, index } = room;
    const { pose, doors } = outline.variant;
    const { id: area, rules } = network.rooms[index];
    const { turn, mirror } = pose;
    const placement: Placement = { piece: piece.id, at: pointOf(room, pose.at), turn, mirror, role: 'room', area };
    layout.pieces.push(passDown(placement, piece, rules));
    doors.forEach((door, number) => {
      const link = joints.find(({ doorway }) => doorway.index === number)?.corridor.index ?? -1;
      if (link >= 0 || !door.optional)
        layout.doors.push(levelDoor(door, index, pointOf(room, door.at), facingOf(door), link));
    });
  }
  layout.links = corridors.map(({ from: { room, doorway }, to, width }): Link => {
    const at = pointOf(room, doorway.door.at);
    return { from: room.index, to: to.room.index, at, facing: facingOf(doorway.door), width };
  });

  const carvings = corridors.flatMap((corridor): CarvedLink | [] => {
    const drawing = drawingOf(corridor);
    if (!drawing) return [];
    const { chain } = sites.corridors[corridor.index];
    return {
      link: corridor.index,
      path: corridor.path.map((value, index) => value - (index & 1 ? top : left)),
      drawing: { ...drawing, left: drawing.left - left, top: drawing.top - top },
      keys: { role: 'corridor', ...(chain !== undefined && { chain }) },
    };
  });
  const onward = insertCorridors(plan, layout, carvings);
  const hopsOf = (index: number) => [layout.links[index], ...(onward.has(index) ? [onward.get(index)!] : [])];
  markLinks(layout, network, new Map(network.edges.map((edge) => [edge, hopsOf(edge.index)])), network.start!.index);
  return layout;
}
