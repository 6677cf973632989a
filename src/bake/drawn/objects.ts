import { type Point, tidyVec, turnVector, type Vec } from '../../core/geometry.ts';
import { modulo, tidy } from '../../core/maths.ts';
import { defined } from '../../formats/drawing.ts';
import { refuse } from '../../formats/refuse.ts';
import { type ArtObject, type Described, ENTITY_IID, isPaint, objectCell, type Property } from '../../model/art.ts';
import type { DrawnObject, Socket } from '../../model/shape.ts';
import { mapProperties, plainProperties, plainValue, propertyOf } from '../../model/tilesets.ts';
import { isSelector, type SocketSelector } from '../../schema/drawn.ts';
import { RESERVED } from '../recipe/read-leaf.ts';
import { standsIn } from '../shapes/rooms.ts';
import type { Traced } from './cells.ts';
import { footOf, type Frame, polygonOf } from './regions.ts';
import { nameOf, propertyIn } from './select.ts';
import type { Tracing } from './tracing.ts';

/** A list, or text with commas between the names. */
export function namesIn(property: Property | undefined): string[] {
  const values = property ? [plainValue(property)].flat().filter((value) => value !== null) : [];
  return values
    .flatMap((value) => String(value).split(','))
    .map((name) => name.trim())
    .filter(Boolean);
}

const namesWithin = (properties: Property[]): string[] =>
  properties.flatMap(({ name, type, value }) =>
    type === 'class' || type === 'list' ? [name, ...namesWithin(value as Property[])] : name,
  );

const holdsOffset = (properties: Property[] = []): boolean =>
  properties.some(({ type, value }) =>
    type === 'class' || type === 'list'
      ? holdsOffset(value as Property[])
      : type === 'point' || (type === 'object' && value),
  );

/** Properties as plain data. Points, and references to objects, become offsets in cells from `from`. */
export function dataOf({ properties = [] }: Described, tracing: Tracing, from: Point, turn = 0) {
  const { drawing, baking, all } = tracing;
  const placeOf = ({ type, value }: Property) => {
    if (type === 'point') return (value as Point).map((pixels, axis) => pixels / objectCell(drawing)[axis]);
    const target = type === 'object' && all.objects.find(({ object }) => object.id === value);
    return target && footOf(target.object, drawing, baking.view);
  };
  const measured = mapProperties(properties, (property) => {
    const place = placeOf(property);
    if (place) return { ...property, type: 'point', value: offsetOf(place, from, turn) };
    if (property.type !== 'object') return property;
    return propertyOf(property.name, typeof property.value === 'string' ? { [ENTITY_IID]: property.value } : null);
  });
  const reserved = namesWithin(measured).find((name) => RESERVED.includes(name));
  if (reserved)
    refuse('bad-property', `the name \`${reserved}\` is reserved`, tracing.placeOf(), 'rename the property');
  return measured.length ? plainProperties(measured) : undefined;
}

const offsetOf = ([x, y]: number[], from: Point, turn: number) =>
  turnVector({ turn: -turn, mirror: false }, [x - from[0], y - from[1]])
    .slice(0, 2)
    .map(tidy) as Point;

function placed(object: ArtObject, tracing: Tracing, { corner }: Frame) {
  const { drawing, baking } = tracing;
  const foot = footOf(object, drawing, baking.view);
  const turn = tidy(modulo(object.rotation, 360));
  const points = object.points && polygonOf(object, drawing).map((point) => offsetOf(point, foot, turn));
  const data = { ...defined({ points, text: object.text?.text }), ...dataOf(object, tracing, foot, turn) };
  return {
    at: tidyVec([foot[0] - corner[0], foot[1] - corner[1]]),
    turn,
    data: Object.keys(data).length ? data : undefined,
  };
}

function isWithin(at: Vec, what: string, thing: { line?: number }, tracing: Tracing, { rows }: Traced): boolean {
  if (standsIn(rows, at, tracing.baking.view)) return true;
  const message = `\`${what}\` lies outside \`${tracing.drawing.name}\`, so it is only part of the art`;
  tracing.baking.warn('object-outside', message, tracing.placeOf(thing), 'move it into the piece');
  return false;
}

function pickSockets(rule: SocketSelector | undefined, tracing: Tracing, frame: Traced): Socket[] {
  const isSocket = (name: string | undefined) => name?.toLowerCase() === 'socket';
  const picked = rule
    ? tracing.pick(rule, 'sockets')
    : { tiles: [], objects: tracing.all.objects.filter(({ object }) => isSocket(object.class)) };
  const tagsOf = (thing: Described & { name?: string; tags?: string[] }, layer: string) => {
    const own = [thing.class, thing.name, ...(thing.tags ?? [])].filter((name) => name && !isSocket(name)) as string[];
    const tags = [...(rule?.tags ?? own), ...namesIn(propertyIn(thing, 'tags'))];
    return [...new Set(tags.length ? tags : [layer])];
  };
  const inRoom = picked.objects.filter(({ object }) => tracing.marks.get(object) !== 'margin');
  const mark = rule?.tags?.includes('start') ? 'start' : 'socket';
  const objects = tracing.mark({ objects: inRoom, tiles: [] }, mark).objects.flatMap(({ object, layer }) => {
    const properties = object.properties?.filter(({ name }) => name !== 'tags');
    const { at, turn, data } = placed({ ...object, properties }, tracing, frame);
    const tags = tagsOf(object, nameOf(layer));
    // Offsets are in the socket's own space, so what stands there must turn with the piece.
    const turns = turn || object.points || holdsOffset(properties);
    return isWithin(at, tags[0], object, tracing, frame)
      ? defined({ at, tags, turn: turns ? turn : undefined, data })
      : [];
  });
  const foot = tracing.baking.view === 'side' ? 1 : 0.5;
  const cells = picked.tiles.flatMap(({ tile, layer, cells }) =>
    Array.from({ length: cells.length / 2 }, (_, i) => ({
      at: tidyVec([cells[2 * i] + 0.5 - frame.corner[0], cells[2 * i + 1] + foot - frame.corner[1]]),
      tags: tagsOf(tile.details ?? {}, nameOf(layer)),
    })).filter(({ at, tags }) => isWithin(at, tags[0], layer, tracing, frame)),
  );
  return [...objects, ...cells];
}

/** With no rule, the objects of the class `socket`. */
export function traceSockets(tracing: Tracing, frame: Traced): Socket[] {
  const selectors = tracing.keys.sockets?.filter(isSelector);
  return (selectors?.length ? selectors : [undefined]).flatMap((rule) => pickSockets(rule, tracing, frame));
}

/** Every object that was not taken for something else, with its id in the drawing. */
export function traceObjects(tracing: Tracing, frame: Traced): [number, DrawnObject][] {
  const cell = objectCell(tracing.drawing);
  return tracing.all.objects.flatMap(({ object, layer }) => {
    if (tracing.marks.has(object) || isPaint(object)) return [];
    const actor = object.class ?? object.name ?? (nameOf(layer) || 'object');
    const { at, turn, data } = placed(object, tracing, frame);
    const size = object.size.some(Boolean)
      ? (object.size.map((side, axis) => tidy(side / cell[axis])) as Point)
      : undefined;
    return isWithin(at, actor, object, tracing, frame)
      ? [[object.id, defined({ actor, name: object.name, at, turn, size, data })]]
      : [];
  });
}
