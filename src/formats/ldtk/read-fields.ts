import type { Point } from '../../core/geometry.ts';
import type { Property } from '../../model/art.ts';
import { propertyOf } from '../../model/tilesets.ts';
import { unlessEmpty } from '../drawing.ts';
import { pathFrom } from '../paths.ts';
import type { LdtkField } from './schema.ts';

export interface FieldContext {
  /** The middle of a cell of the entity's layer, in pixels. */
  pointOf(cx: number, cy: number): Point;
  /** The ids of the level's own entities, by their iid. */
  ids: Map<string | undefined, number>;
  /** Gathers the iids of the entities that other levels refer to. */
  wanted: Set<string>;
  /** The project, from which paths lead. */
  file: string;
}

const TYPES = new Map<string, Property['type']>([
  ['Float', 'float'],
  ['Color', 'color'],
  ['FilePath', 'file'],
]);

function readValue(name: string, type: string, value: unknown, context: FieldContext): Property {
  if (Array.isArray(value)) {
    const itemType = type.replace(/^Array<(.*)>$/, '$1');
    return { name, type: 'list', value: value.map((item) => readValue('', itemType, item, context)) };
  }
  const plain = propertyOf(name, value);
  if (plain.type === 'none') return plain;
  const { cx, cy, entityIid } = value as Record<string, unknown>;
  if (type === 'Point' && typeof cx === 'number' && typeof cy === 'number') {
    return { name, type: 'point', value: context.pointOf(cx, cy) };
  }
  if (type === 'EntityRef' && typeof entityIid === 'string') {
    if (!context.ids.has(entityIid)) context.wanted.add(entityIid);
    return { name, type: 'object', value: context.ids.get(entityIid) ?? entityIid };
  }
  if (type === 'FilePath' && value) return { name, type: 'file', value: pathFrom(context.file, String(value)) };
  if (/^(Local|Extern)Enum\./.test(type)) return { ...plain, custom: type.slice(type.indexOf('.') + 1) };
  return plain.type === 'class' ? plain : { ...plain, type: TYPES.get(type) ?? plain.type };
}

export const readLdtkFields = (fields: LdtkField[], context: FieldContext) =>
  unlessEmpty(fields.map((field) => readValue(field.__identifier, field.__type, field.__value, context)));
