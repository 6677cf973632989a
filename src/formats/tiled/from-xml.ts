import { XmlElement } from '@rgrove/parse-xml';
import { LIMITS } from '../../model/limits.ts';
import { jsonOf, refuse, refuseNesting } from '../drawing.ts';
import { textOf } from '../text.ts';
import { xmlOf } from '../xml.ts';

type Json = Record<string, unknown>;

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

const elementsIn = (element: XmlElement) => element.children.filter((child) => child instanceof XmlElement);

function cellsIn(element: XmlElement, encoding: string | undefined): string | string[] {
  if (encoding === 'csv') return element.text.trim() ? element.text.replace(/,\s*$/, '').split(',') : [];
  return encoding ? element.text : elementsIn(element).map((tile) => tile.attributes.gid ?? '0');
}

function dataOf(data: XmlElement): Json {
  const { encoding, compression } = data.attributes;
  const chunks = elementsIn(data).filter(({ name }) => name === 'chunk');
  if (!chunks.length) return { encoding, compression, data: cellsIn(data, encoding) };
  return {
    encoding,
    compression,
    chunks: chunks.map((each) => ({ ...each.attributes, data: cellsIn(each, encoding) })),
  };
}

function pointsOf({ attributes: { points = '' } }: XmlElement): Json[] {
  return (points.match(/\S+/g) ?? []).map((pair) => ({ x: pair.split(',')[0], y: pair.split(',')[1] }));
}

/** Before Tiled 1.5 this was one hexadecimal number, with the top edge in its last digit. */
const wangIdOf = (text: string) =>
  text.startsWith('0x')
    ? [...text.slice(2).padStart(8, '0')].reverse().map((digit) => parseInt(digit, 16))
    : text.split(',');

function jsonOfXml(root: XmlElement, text: string, file: string): Json {
  // Elements are met in the order of the text, so lines are counted once.
  let [line, counted] = [1, 0];
  const lineOf = ({ start }: XmlElement) => {
    for (; counted < start; counted++) if (text.charCodeAt(counted) === 10) line++;
    return line;
  };

  function addChild(json: Json, parent: string, child: XmlElement, depth: number): void {
    const { name, attributes } = child;
    const append = (key: string, item: Json) => {
      if (Array.isArray(json[key])) json[key].push(item);
      else json[key] = [item];
    };
    if (name === 'data') Object.assign(json, dataOf(child));
    else if (name === 'image') {
      if (elementsIn(child).length) {
        const help = 'save the image as a file of its own, and point the tileset at it';
        refuse('embedded-image', 'an image is embedded in the file', { file, line: lineOf(child) }, help);
      }
      const { source: image, width: imagewidth, height: imageheight, trans: transparentcolor } = attributes;
      Object.assign(json, { image, imagewidth, imageheight, transparentcolor });
    } else if (name === 'polygon' || name === 'polyline') json[name] = pointsOf(child);
    else if (name === 'point' || name === 'ellipse' || name === 'capsule') json[name] = true;
    else if (name === 'text') json.text = { ...attributes, text: child.text };
    else if (WRAPPERS.has(name)) {
      const key = parent === 'property' || parent === 'item' ? 'members' : WRAPPERS.get(name)!;
      json[key] = elementsIn(child).map((each) => convert(each, depth));
    } else if (LAYERS.has(name) && parent !== 'tile') {
      append('layers', { ...convert(child, depth), type: name === 'layer' ? 'tilelayer' : name });
    } else if (LISTS.has(name)) append(LISTS.get(name)!, convert(child, depth));
    else if ((name === 'object' || name === 'tileset') && parent !== 'template')
      append(`${name}s`, convert(child, depth));
    else if (['object', 'tileset', 'objectgroup', 'tileoffset', 'transformations'].includes(name))
      json[name] = convert(child, depth);
  }

  function convert(element: XmlElement, depth: number): Json {
    const { name, attributes } = element;
    const json: Json = { ...attributes, line: lineOf(element) };
    if (depth > LIMITS.nesting + 4) refuseNesting({ file, line });
    const children = elementsIn(element);
    for (const child of children) addChild(json, name, child, depth + 1);
    if ((name === 'property' || name === 'item') && !children.length) json.value ??= element.text;
    if (attributes.wangid) json.wangid = wangIdOf(attributes.wangid);
    if (attributes.terrain) json.terrain = attributes.terrain.split(',').map((corner) => corner || -1);
    return json;
  }

  return convert(root, 0);
}

/** A map, tileset or template in the shape of Tiled's JSON, whichever way it was saved. */
export function documentOf(bytes: Uint8Array, file: string): unknown {
  if (bytes.find((byte) => byte > 32 && byte < 128) !== '<'.charCodeAt(0)) return jsonOf(bytes, file);
  const text = textOf(bytes, file);
  return jsonOfXml(xmlOf(text, file, 'save it again from Tiled'), text, file);
}
