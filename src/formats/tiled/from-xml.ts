import { type Json, jsonOf } from '../json.ts';
import { refuse } from '../refuse.ts';
import { type Tag, tagsIn, xmlOf } from '../xml.ts';

const LAYERS = new Set(['layer', 'objectgroup', 'imagelayer', 'group']);

/** The list that each repeated element goes into. */
const LISTS = new Map([
  ['tile', 'tiles'],
  ['wangcolor', 'colors'],
  ['wangedgecolor', 'edgecolors'],
  ['wangcornercolor', 'cornercolors'],
  ['wangtile', 'wangtiles'],
  ['item', 'value'],
]);

/** Elements that only wrap a list. */
const WRAPPERS = new Map([
  ['properties', 'properties'],
  ['animation', 'animation'],
  ['wangsets', 'wangsets'],
  ['terraintypes', 'terrains'],
]);

function cellsIn(element: Tag, encoding: string | undefined): string | string[] {
  if (encoding === 'csv') return element.text.trim() ? element.text.replace(/,\s*$/, '').split(',') : [];
  return encoding ? element.text : element.children.map((tile) => tile.attributes.gid ?? '0');
}

function dataOf(data: Tag): Json {
  const { encoding, compression } = data.attributes;
  const chunks = tagsIn(data, 'chunk');
  if (!chunks.length) return { encoding, compression, data: cellsIn(data, encoding) };
  return {
    encoding,
    compression,
    chunks: chunks.map((each) => ({ ...each.attributes, data: cellsIn(each, encoding) })),
  };
}

function pointsOf({ attributes: { points = '' } }: Tag): Json[] {
  return (points.match(/\S+/g) ?? []).map((pair) => ({ x: pair.split(',')[0], y: pair.split(',')[1] }));
}

/** Before Tiled 1.5 this was one hexadecimal number, with the top edge in its last digit. */
const wangIdOf = (text: string) =>
  text.startsWith('0x')
    ? [...text.slice(2).padStart(8, '0')].reverse().map((digit) => parseInt(digit, 16))
    : text.split(',');

function imageOf({ attributes, children, line }: Tag, file: string): Json {
  const help = 'save the image as a file of its own, and point the tileset at it';
  if (children.length) refuse('embedded-image', 'an image is embedded in the file', { file, line }, help);
  const { source: image, width: imagewidth, height: imageheight, trans: transparentcolor } = attributes;
  return { image, imagewidth, imageheight, transparentcolor };
}

function addChild(json: Json, parent: string, child: Tag, file: string): void {
  const { name, attributes } = child;
  const append = (key: string, item: Json) => {
    if (Array.isArray(json[key])) json[key].push(item);
    else json[key] = [item];
  };
  if (name === 'data') Object.assign(json, dataOf(child));
  else if (name === 'image') Object.assign(json, imageOf(child, file));
  else if (name === 'polygon' || name === 'polyline') json[name] = pointsOf(child);
  else if (name === 'point' || name === 'ellipse' || name === 'capsule') json[name] = true;
  else if (name === 'text') json.text = { ...attributes, text: child.text };
  else if (WRAPPERS.has(name)) {
    const key = parent === 'property' || parent === 'item' ? 'members' : WRAPPERS.get(name)!;
    json[key] = child.children.map((each) => convert(each, file));
  } else if (LAYERS.has(name) && parent !== 'tile')
    append('layers', { ...convert(child, file), type: name === 'layer' ? 'tilelayer' : name });
  else if (LISTS.has(name)) append(LISTS.get(name)!, convert(child, file));
  else if ((name === 'object' || name === 'tileset') && parent !== 'template') append(`${name}s`, convert(child, file));
  else if (['object', 'tileset', 'objectgroup', 'tileoffset', 'transformations'].includes(name))
    json[name] = convert(child, file);
}

function convert({ name, attributes, line, children, text }: Tag, file: string): Json {
  const json: Json = { ...attributes, line };
  for (const child of children) addChild(json, name, child, file);
  if ((name === 'property' || name === 'item') && !children.length) json.value ??= text;
  if (attributes.wangid) json.wangid = wangIdOf(attributes.wangid);
  if (attributes.terrain) json.terrain = attributes.terrain.split(',').map((corner) => corner || -1);
  return json;
}

/** A map, tileset or template in the shape of Tiled's JSON, whichever way it was saved. */
export const documentOf = (bytes: Uint8Array, file: string): unknown =>
  /\.(json|tmj|tsj|tj)$/i.test(file)
    ? jsonOf(bytes, file)
    : convert(xmlOf(bytes, file, 'save it again from Tiled'), file);
