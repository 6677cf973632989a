import type { Point } from '../../core/geometry.ts';
import type { ArtObject, Text } from '../../model/art.ts';
import { defined } from '../drawing.ts';
import { describedBy, type TiledSource } from './read-properties.ts';
import type { TiledObject } from './schema.ts';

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
export function readObject(object: TiledObject, source: TiledSource): ArtObject {
  const { id = 0, x = 0, y = 0, width = 0, height = 0, rotation = 0, visible = true, gid } = object;
  const shape = gid ? 'tile' : (shapeOf(object) ?? 'rectangle');
  return defined<ArtObject>({
    id,
    name: object.name || undefined,
    ...describedBy(object, source),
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
