import { type Point, SIDES, tidyVec, type Vec } from '../../core/geometry.ts';
import { vectorOf } from '../../model/directions.ts';
import { placeOf } from '../../model/origin.ts';
import { type Door, doorCells, glyphIn, GLYPHS, type Shape } from '../../model/shape.ts';
import type { AnywhereDoors, WrittenDoor } from '../../schema/piece.ts';
import type { Baking } from '../reader.ts';
import { doorOn, runsOf } from './runs.ts';

/** The thickest wall that a door is cut through. */
export const THICKEST_WALL = 8;

/** The glyphs in one line across a door: 1 is just inside it, 0 just outside. */
function lineAt(rows: string[], door: Door, inward: number): string[] {
  const [dx, dy] = door.facing;
  return doorCells({ ...door, depth: 1 }).map(([x, y]) => glyphIn(rows, x - dx * (inward - 1), y - dy * (inward - 1)));
}

const onOutline = (rows: string[], door: Door) =>
  Number.isInteger(door.at[door.facing[0] ? 0 : 1]) &&
  !lineAt(rows, door, 1).includes(GLYPHS.outside) &&
  lineAt(rows, door, 0).every((glyph) => glyph === GLYPHS.outside);

/** The door with the depth of the wall that it cuts. Undefined if there is no floor behind all of it, as at a corner. */
export function cutThrough(rows: string[], door: Door): Door | undefined {
  for (let wall = 0; wall <= THICKEST_WALL; wall++) {
    const line = lineAt(rows, door, wall + 1);
    if (line.includes(GLYPHS.outside)) return undefined;
    if (!line.includes(GLYPHS.solid)) return wall > 1 ? { ...door, depth: wall } : door;
    if (line.some((glyph) => glyph !== GLYPHS.solid) && wall > 0) return undefined;
  }
}

export function anywhereDoors(id: string, shape: Shape, rule: AnywhereDoors, baking: Baking): Door[] {
  const { margin, type } = rule;
  const width = rule.width ?? baking.doorWidth(type) ?? 1;
  const rows = shape.cells ?? [];
  const doors: Door[] = [];
  for (const { first, side, length } of runsOf(rows, () => true)) {
    for (let along = margin; along + width <= length - margin; along++) {
      const cell: Point = [first[0] + Math.abs(side[1]) * along, first[1] + Math.abs(side[0]) * along];
      const door = cutThrough(rows, { ...doorOn(cell, side, width), type, optional: true });
      if (door) doors.push(door);
    }
  }
  if (doors.length && Number.isInteger(width)) return doors;
  const message = `a door ${width} wide fits nowhere on \`${id}\``;
  const help = shape.cells
    ? 'make `width` or `margin` smaller, or leave floor behind the wall'
    : '`anywhere` needs cells: list the doors of boxes one by one';
  baking.reject('bad-door', message, placeOf(rule), help);
  return [];
}

/** `corner` is where the shape's own corner lies in the coordinates that the recipe uses. */
export function writtenDoor(id: string, shape: Shape, corner: Point, written: WrittenDoor, baking: Baking): Door[] {
  const reject = (fault: string, help: string) => {
    const at = shape.cells ? written.at.slice(0, 2) : written.at;
    baking.reject('bad-door', `the door of \`${id}\` at [${at.join(', ')}] ${fault}`, placeOf(written), help);
    return [];
  };
  const at = tidyVec([written.at[0] - corner[0], written.at[1] - corner[1], written.at[2]]);
  const width = written.width ?? baking.doorWidth(written.type) ?? 1;
  const facing = written.facing === undefined ? undefined : vectorOf(written.facing, baking.view);
  const doorFacing = (way: Vec): Door => ({
    at,
    facing: way,
    width,
    type: written.type,
    optional: written.optional || undefined,
  });
  const rows = shape.cells;
  if (!rows)
    return facing
      ? [doorFacing(facing)]
      : reject('has no `facing`', 'add a direction or degrees, such as `facing: east`');

  if (facing?.[2] || at[2])
    return reject(
      'is in a floor or ceiling, and the piece is flat',
      'in top view the sides are north, east, south and west',
    );
  if (!Number.isInteger(width)) return reject(`is ${width} wide`, 'on cells, give it a whole width');
  const door = SIDES.map(([dx, dy]) => doorFacing([dx, dy, 0])).find((each) => onOutline(rows, each));
  if (!door)
    return reject(
      'is not on its outline',
      `\`at\` is the middle of the opening, such as [${shape.size[0] + corner[0]}, ${corner[1] + width / 2}]`,
    );
  if (facing && String(facing) !== String(door.facing))
    return reject('does not face out of it', 'leave `facing` out, and it follows from the outline');
  const start = at[door.facing[0] ? 1 : 0] - width / 2;
  if (!Number.isInteger(shape.thin ? start * 2 : start))
    return reject('does not line up with the cells', 'move `at` to the middle of the cells that it opens');
  const cut = cutThrough(rows, door);
  return cut ? [cut] : reject('has no floor behind it', 'move it along the wall, or open the cells behind it');
}

/** Rules may give one door twice, as `anywhere` does where a map has a `+`. It is optional only if it is so in each. */
export function onceEach(doors: Door[]): Door[] {
  const kept = new Map<string, Door>();
  for (const door of doors) {
    const key = JSON.stringify([door.at, door.facing, door.width, door.type]);
    const earlier = kept.get(key);
    if (!earlier || (earlier.optional && !door.optional)) kept.set(key, door);
  }
  return [...kept.values()];
}
