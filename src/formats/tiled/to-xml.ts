// The TMX for a map in the shape of Tiled's JSON.
import type { Json } from '../json.ts';
import { escapeMarkup } from '../text.ts';

type Lines = string[];

const isScalar = (value: unknown) => ['string', 'number', 'boolean'].includes(typeof value);
const listOf = (value: unknown) => (value ?? []) as Json[];

function tag(name: string, attributes: Json): string {
  const written = Object.entries(attributes).filter(([key, value]) => isScalar(value) && /^\w+$/.test(key));
  return `<${name}${written.map(([key, value]) => ` ${key}="${escapeMarkup(typeof value === 'boolean' ? Number(value) : value)}"`).join('')}`;
}

/** Takes the single values of `attributes`, and leaves the rest to `children`. */
function element(name: string, attributes: Json, ...children: Lines[]): Lines {
  const inner = [wrapped('properties', attributes.properties, property), ...children].flat();
  return inner.length
    ? [`${tag(name, attributes)}>`, ...inner.map((line) => ` ${line}`), `</${name}>`]
    : [`${tag(name, attributes)}/>`];
}

function wrapped(name: string, list: unknown, write: (json: Json) => Lines): Lines {
  return listOf(list).length ? element(name, {}, listOf(list).flatMap(write)) : [];
}

function property({ members, type, value, ...rest }: Json): Lines {
  return element('property', {
    ...rest,
    type: type === 'string' ? undefined : type,
    value: members ? undefined : String(value),
    properties: members,
  });
}

function object({ point, ellipse, capsule, polygon, polyline, text, ...rest }: Json): Lines {
  const { text: words, ...style } = (text ?? {}) as Json;
  const flags = Object.entries({ point, ellipse, capsule }).flatMap(([name, set]) => (set ? element(name, {}) : []));
  const lines = Object.entries({ polygon, polyline }).flatMap(([name, points]) =>
    points
      ? element(name, {
          points: listOf(points)
            .map(({ x, y }) => `${x},${y}`)
            .join(' '),
        })
      : [],
  );
  return element('object', rest, flags, lines, text ? [`${tag('text', style)}>${escapeMarkup(words)}</text>`] : []);
}

function layer({ type, x, y, ...json }: Json): Lines {
  if (type === 'group') return element('group', json, listOf(json.layers).flatMap(layer));
  if (type === 'objectgroup') return element('objectgroup', json, listOf(json.objects).flatMap(object));
  const [gids, width] = [json.data as Uint32Array, json.width as number];
  const rows = Array.from({ length: json.height as number }, (_, row) =>
    gids.subarray(row * width, (row + 1) * width).join(),
  );
  return element('layer', json, [`<data encoding="csv">\n${rows.join(',\n')}\n</data>`]);
}

function withImage(
  name: string,
  { image, imagewidth, imageheight, transparentcolor, ...rest }: Json,
  ...children: Lines[]
): Lines {
  const trans = (transparentcolor as string | undefined)?.slice(1);
  const placing = ['tileoffset', 'grid'].flatMap((key) => (rest[key] ? element(key, rest[key] as Json) : []));
  return element(
    name,
    rest,
    placing,
    image ? element('image', { source: image, trans, width: imagewidth, height: imageheight }) : [],
    ...children,
  );
}

const tile = (json: Json) =>
  withImage(
    'tile',
    json,
    json.objectgroup ? layer(json.objectgroup as Json) : [],
    wrapped('animation', json.animation, (frame) => element('frame', frame)),
  );

const wangSet = (json: Json) =>
  element(
    'wangset',
    json,
    listOf(json.colors).flatMap((color) => element('wangcolor', color)),
    listOf(json.wangtiles).flatMap(({ tileid, wangid }) => element('wangtile', { tileid, wangid: String(wangid) })),
  );

const tileset = (json: Json) =>
  withImage(
    'tileset',
    json,
    json.transformations ? element('transformations', json.transformations as Json) : [],
    listOf(json.tiles).flatMap(tile),
    wrapped('wangsets', json.wangsets, wangSet),
  );

export function mapXml({ type, ...json }: Json): string {
  const lines = element('map', json, listOf(json.tilesets).flatMap(tileset), listOf(json.layers).flatMap(layer));
  return `<?xml version="1.0" encoding="UTF-8"?>\n${lines.join('\n')}\n`;
}
