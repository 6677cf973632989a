import { nestPose, type Point, samePoint, unplacePoint } from '../../core/geometry.ts';
import { own } from '../../core/memo.ts';
import { mergeData } from '../../model/data.ts';
import { fixedDoorCells } from '../../model/doorways.ts';
import type { Stage } from '../../model/job.ts';
import type { Actor, Level } from '../../model/level.ts';
import { memoByStem, pieceOf, type Plan } from '../../model/plan.ts';
import { joinsByDoors } from '../../model/region.ts';
import { doorCells, GLYPHS } from '../../model/shape.ts';
import { blocks, normalOf, seatOf } from '../../space/blockers.ts';
import { hostOf, partsByHost } from '../../space/hosts.ts';
import { barriersIn } from '../../space/space-of.ts';
import { cellAt, SOLID } from '../../space/spots/grid.ts';
import { groundOf, type Room } from '../../space/spots/ground.ts';
import { tablesOfRooms } from '../../space/spots/index.ts';
import { interiorOf, isTouched, isWalledUp } from '../../space/spots/interior.ts';
import { variantOf } from '../../space/variants.ts';

const hasObjects = memoByStem((plan: Plan) => plan.pieces.some((piece) => piece.shape.objects.length > 0));

/** Whether the last of these parts to paint a point painted it solid. */
function isBuried(plan: Plan, level: Level, parts: number[], seat: Point): boolean {
  const glyphs = parts.map((index) => {
    const [x, y] = unplacePoint(level.pieces[index], seat);
    return pieceOf(plan, level.pieces[index]).shape.cells?.[Math.floor(y)]?.[Math.floor(x)] ?? GLYPHS.outside;
  });
  return glyphs.findLast((glyph) => glyph !== GLYPHS.outside) === GLYPHS.solid;
}

/** Whether a point of the level lies in an opening that was shut, or in a part of its room to which only such a one led. */
function isShutOff({ interior, pose }: Room, seat: Point, isOfPart: boolean): boolean {
  const { plan, variant, cells, reach, used } = interior;
  const [x, y] = unplacePoint(pose, seat).map(Math.floor);
  const cell = cellAt(interior, x, y);
  if (reach[cell]) return false;
  if (cells[cell] === SOLID && fixedDoorCells(variant).some((door) => door[0] === x && door[1] === y)) return true;
  // What was drawn in a wall belongs there.
  if (cells[cell] === SOLID || variant.rock) return isWalledUp(interior, cell);
  if (!used!.length || isTouched(interior, cell)) return false;
  const drawn = isOfPart ? variant : variantOf(variant.shape, variant.pose.turn, variant.pose.mirror);
  const doors = [...variant.doors.keys()].filter((door) => !variant.doors[door].optional || used!.includes(door));
  return isTouched(interiorOf(plan, drawn, doors), cell);
}

/** Whether a point of the level lies on a wall through which an optional door has been cut. */
function isCutAway({ interior, pose }: Room, seat: Point): boolean {
  const { cells, drawn = cells, doors } = interior.variant;
  const [x, y] = unplacePoint(pose, seat).map(Math.floor);
  const cuts = (index: number) => doors[index].optional && doorCells(doors[index]).some((at) => samePoint(at, [x, y]));
  return drawn![y]?.[x] === GLYPHS.solid && interior.used!.some(cuts);
}

/** What designers drew in their pieces comes through as placed, turned and mirrored with the piece. */
const stage: Stage = {
  name: 'drawn',
  phase: 'landmarks',
  tablesForRun: (plan, level) => (hasObjects(plan) && joinsByDoors(plan) ? tablesOfRooms(plan, level) : []),
  run({ plan }, level) {
    if (!hasObjects(plan)) return;
    const [parts, ground] = [partsByHost(level), groundOf(plan, level)];
    const underBoxes = new Set(barriersIn(plan)?.cellsUnderParts(plan, level).map(String));
    level.pieces.forEach((placement, index) => {
      const { objects, cells } = pieceOf(plan, placement).shape;
      if (!objects.length) return;
      const host = hostOf(level, index);
      const later = parts[host]?.filter((part) => part > index) ?? [];
      const hasWalls = joinsByDoors(plan) && pieceOf(plan, level.pieces[host]).shape.cells;
      const room = hasWalls && ground.room(host);
      objects.forEach(({ actor: name, at, turn, ...object }, number) => {
        const { mirror, ...pose } = nestPose(placement, { at, turn, mirror: false });
        const actor: Actor = { id: `${name}:${index}:${number}`, actor: name, ...pose, in: host, source: 'drawn' };
        const seat = seatOf(plan.view, actor.at, normalOf(plan.view, actor));
        if (cells && underBoxes.has(`${seat.map(Math.floor)}`)) return;
        if (isBuried(plan, level, later, seat) || (room && isShutOff(room, seat, host !== index))) return;
        // A torch goes with its wall, but a gate may have been drawn there for the door.
        if (room && !blocks(plan, name) && isCutAway(room, seat)) return;
        if (object.name !== undefined) actor.name = object.name;
        if (object.size) actor.size = [...object.size];
        if (mirror) actor.mirror = true;
        const data = mergeData(own(plan.actors, name)?.data, object.data);
        if (data !== undefined) actor.data = data;
        level.actors.push(actor);
      });
    });
  },
};

export const drawn = { stages: [stage] };
