import { invalid, warning } from '../../core/diagnostics.ts';
import { defined } from '../../formats/drawing.ts';
import type { Described } from '../../model/art.ts';
import { type Door, doorCells } from '../../model/shape.ts';
import { type DoorSelector, isSelector } from '../schema/drawn.ts';
import { cutThrough } from '../shapes/doors.ts';
import { openingsOf } from '../shapes/runs.ts';
import type { Traced } from './cells.ts';
import { isSolid, markedDoors, markObject, type Marks, markTiles } from './door-marks.ts';
import { isCalled, nameOf, propertyIn } from './select.ts';
import type { Tracing } from './tracing.ts';

/** With no selector, the objects that are called door and lie on the outline. */
function pickDoors(tracing: Tracing, traced: Traced, rule: DoorSelector | undefined): Door[] {
  const { type, optional, $at, ...selector } = (rule ?? {}) as DoorSelector & { $at?: unknown };
  const asked = Object.keys(selector);
  const picked = asked.length ? tracing.pick(rule!, 'doors') : { ...tracing.all, tiles: [] };
  const free = picked.objects.filter(({ object }) => tracing.marks.get(object) !== 'boundary');
  const called = free.filter(({ object }) => isCalled(object, 'door'));
  // A layer of doors may hold other marks too, such as a pivot.
  const objects = !asked.length || (String(asked) === 'layer' && called.length) ? called : free;

  const marks: Marks = { tracing, traced, onOutline: new Map(), covered: new Set(), lines: [] };
  const typeOf = (...holders: Described[]) => {
    const property =
      tracing.field('doorType', holders) ?? holders.map((each) => propertyIn(each, 'doorType')).find(Boolean);
    return type ?? (property?.value ? String(property.value) : undefined);
  };
  const stray = (what: string, thing: { line?: number }) => {
    const message = `${what} in \`${tracing.drawing.name}\` is picked as a door, and is not on the outline`;
    const help = 'move it to the edge of the piece, or narrow `doors`';
    if (asked.length) tracing.baking.report(warning('door-off-outline', message, { ...tracing.placeOf(thing), help }));
  };
  for (const { object, layer } of objects) {
    if (markObject(marks, object, typeOf(object, layer))) tracing.marks.set(object, 'door');
    else stray(`\`${object.name ?? object.class ?? `object ${object.id}`}\``, object);
  }
  const onOutline = picked.tiles.filter((tiles) =>
    markTiles(marks, tiles, typeOf(tiles.tile.details ?? {}, tiles.layer)),
  );
  if (picked.tiles.length && !onOutline.length)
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
  tracing.baking.report(invalid('bad-door', message, { ...tracing.placeOf(), help }));
  return [];
}

/** The doors that the drawing marks, or that `openings` finds. Doors that overlap are each optional. */
export function traceDoors(tracing: Tracing, traced: Traced): Door[] {
  const found = (tracing.keys.doors ?? [undefined]).flatMap((rule) => {
    if (rule === 'openings') return openingsOf(traced.rows);
    return !rule || isSelector(rule) ? pickDoors(tracing, traced, rule) : [];
  });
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
