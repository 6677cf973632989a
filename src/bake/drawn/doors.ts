import { defined } from '../../formats/drawing.ts';
import type { Described } from '../../model/art.ts';
import { type Door, doorCells } from '../../model/shape.ts';
import { type DoorSelector, isSelector } from '../../schema/drawn.ts';
import type { ShapeKeys } from '../../schema/piece.ts';
import { cutThrough } from '../shapes/doors.ts';
import { openingsOfRoom } from '../shapes/rooms.ts';
import type { Traced } from './cells.ts';
import { isSolid, markedDoors, markObject, type Marks, markTiles } from './door-marks.ts';
import { isCalled, nameOf, type Picked, propertyIn } from './select.ts';
import type { Tracing } from './tracing.ts';

/** The rules of `doors` that read the drawing. An empty selector stands for the default. */
export const doorRulesOf = ({ doors }: ShapeKeys) =>
  (doors ?? [{}]).filter((rule) => rule === 'openings' || isSelector(rule)) as (DoorSelector | 'openings')[];

const askedBy = (rule: DoorSelector) => Object.keys(rule).filter((key) => !['type', 'optional', '$at'].includes(key));

/** With no selector, the objects that are called door. */
export function doorMarksOf(tracing: Tracing, rule: DoorSelector): Picked {
  const asked = askedBy(rule);
  const picked = asked.length ? tracing.pick(rule, 'doors') : { ...tracing.all, tiles: [] };
  const free = picked.objects.filter(({ object }) => tracing.marks.get(object) !== 'boundary');
  const called = free.filter(({ object }) => isCalled(object, 'door'));
  // A layer of doors may hold other marks too, such as a pivot.
  const objects = !asked.length || (String(asked) === 'layer' && called.length) ? called : free;
  return { objects, tiles: picked.tiles };
}

function pickDoors(tracing: Tracing, traced: Traced, rule: DoorSelector): Door[] {
  const { type, optional } = rule;
  const isAsked = askedBy(rule).length > 0;
  const picked = doorMarksOf(tracing, rule);
  const marks: Marks = { tracing, traced, isAsked, onOutline: new Map(), covered: new Set(), lines: [] };
  const typeOf = (...holders: Described[]) => {
    const property =
      tracing.field('doorType', holders) ?? holders.map((each) => propertyIn(each, 'doorType')).find(Boolean);
    return type ?? (property?.value ? String(property.value) : undefined);
  };
  const stray = (what: string, thing: { line?: number }) => {
    const message = `${what} in \`${tracing.drawing.name}\` is picked as a door, and is not on the outline`;
    const help = 'move it to the edge of the piece, or narrow `doors`';
    if (isAsked) tracing.baking.warn('door-off-outline', message, tracing.placeOf(thing), help);
  };
  for (const { object, layer } of picked.objects) {
    if (markObject(marks, object, typeOf(object, layer))) tracing.marks.set(object, 'door');
    else stray(`\`${object.name ?? object.class ?? `object ${object.id}`}\``, object);
  }
  const typed = picked.tiles.map((tiles) => ({ tiles, type: typeOf(tiles.tile.details ?? {}, tiles.layer) }));
  if (typed.length && !markTiles(marks, typed))
    stray(`a cell of \`${nameOf(picked.tiles[0].layer)}\``, picked.tiles[0].layer);
  return markedDoors(marks).map((door) =>
    optional === undefined ? door : { ...door, optional: optional || undefined },
  );
}

function cut(door: Door, rows: string[], tracing: Tracing): Door[] {
  const through = doorCells(door).some((cell) => isSolid(rows, cell)) ? cutThrough(rows, door) : door;
  if (through || door.optional) return through ? [through] : [];
  const message = `the door of \`${tracing.drawing.name}\` at [${door.at.slice(0, 2).join(', ')}] has no floor behind it`;
  const help = 'move it along the wall, or open the cells behind it';
  tracing.baking.reject('bad-door', message, tracing.placeOf(), help);
  return [];
}

/** The doors that the drawing marks, or that `openings` finds. Doors that overlap are each optional. */
export function traceDoors(tracing: Tracing, traced: Traced): Door[] {
  const found = doorRulesOf(tracing.keys).flatMap((rule) =>
    rule === 'openings' ? openingsOfRoom(traced.rows, tracing.baking) : pickDoors(tracing, traced, rule),
  );
  // Of two rules that find one door, the first gives its type.
  const byPlace = new Map(found.toReversed().map((door) => [String([door.at, door.facing, door.width]), door]));
  const doors = found.filter((door) => byPlace.get(String([door.at, door.facing, door.width])) === door);
  const uses = new Map<string, number>();
  const stretchOf = (door: Door) => doorCells(door).map((cell) => String([cell, door.facing]));
  for (const key of doors.flatMap(stretchOf)) uses.set(key, (uses.get(key) ?? 0) + 1);
  return doors
    .map((door): Door => (stretchOf(door).some((key) => uses.get(key)! > 1) ? { ...door, optional: true } : door))
    .flatMap((door) => cut(defined(door), traced.rows, tracing));
}
