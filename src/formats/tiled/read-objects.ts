import type { Place } from '../../core/diagnostics.ts';
import type { Point } from '../../core/geometry.ts';
import type { ArtObject, Described, Property, Text } from '../../model/art.ts';
import { propertiesOf } from '../../model/tilesets.ts';
import { defined, unlessEmpty } from '../drawing.ts';
import { shaped } from '../json.ts';
import { refuse } from '../refuse.ts';
import { property, type TiledDescribed, type TiledObject } from './schema.ts';

function readProperty(written: unknown, place: Place): Property {
  const { name, type, propertytype, value, members } = shaped(property, written, 'Tiled file', place.file!);
  const typed = (type: Property['type'], value: Property['value']) =>
    defined({ name, type, value, custom: propertytype });
  const readAll = (all: unknown[]) => all.map((each) => readProperty(each, place));
  switch (type) {
    case 'class':
      return typed(type, members ? readAll(members) : value && typeof value === 'object' ? propertiesOf(value) : []);
    case 'list':
      return typed(type, Array.isArray(value) ? readAll(value) : []);
    case 'bool':
      return typed(type, value === true || value === 'true' || value === '1');
    case 'int':
    case 'float':
    case 'object':
      if (Number.isFinite(Number(value ?? 0))) return typed(type, Number(value ?? 0) + 0);
      return refuse('bad-property', `the property \`${name}\` is no number`, place, 'give it a number in Tiled');
    default:
      return typed(type === 'color' || type === 'file' ? type : 'string', String(value ?? ''));
  }
}

/** Tiled 1.9 wrote `class` on objects and tiles, where every other version writes `type`. Pass `type` only for those. */
export function describedBy({ class: className, type, properties, line }: TiledDescribed, file: string): Described {
  const all = Array.isArray(properties)
    ? properties.map((each) => readProperty(each, { file, line }))
    : propertiesOf(properties ?? {});
  return defined({ class: className || type || undefined, properties: unlessEmpty(all) });
}

/** The properties of `base`, with those of `over` in place of any of the same name. */
export const mergeProperties = (base: Property[] = [], over: Property[] = []) =>
  unlessEmpty([...new Map([...base, ...over].map((each) => [each.name, each])).values()]);

const TEXT_FLAGS = ['wrap', 'bold', 'italic', 'underline', 'strikeout', 'kerning'];

function readText({ text = '', ...written }: NonNullable<TiledObject['text']>): Text {
  const style = Object.entries(written).map(([key, value]) => {
    if (TEXT_FLAGS.includes(key)) return [key, Boolean(Number(value))];
    return [key, key === 'pixelsize' ? Number(value) : value];
  });
  return { text: String(text), style: Object.fromEntries(style) };
}

const SHAPES = ['polygon', 'polyline', 'text', 'point', 'ellipse', 'capsule'] as const;
export const shapeOf = (object: TiledObject) => SHAPES.find((shape) => object[shape]);

/** A tile object's `at` is still Tiled's anchor. */
export function readObject(object: TiledObject, file: string): ArtObject {
  const { id = 0, x = 0, y = 0, width = 0, height = 0, rotation = 0, visible = true, gid } = object;
  const shape = gid ? 'tile' : (shapeOf(object) ?? 'rectangle');
  return defined<ArtObject>({
    id,
    name: object.name || undefined,
    ...describedBy(object, file),
    shape,
    at: [x + 0, y + 0],
    size: [width, height],
    rotation: rotation + 0,
    hidden: visible ? undefined : true,
    opacity: object.opacity === 1 ? undefined : object.opacity,
    points: (object.polygon ?? object.polyline)?.map((point): Point => [point.x + 0, point.y + 0]),
    text: object.text && readText(object.text),
    gid: gid || undefined,
    line: object.line,
  });
}
