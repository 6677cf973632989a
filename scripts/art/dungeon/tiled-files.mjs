// Writes tilesets and rooms as Tiled saves them.
import { mkdirSync, writeFileSync } from 'node:fs';
import { encode } from 'fast-png';
import { Picture } from './picture.mjs';

const attributes = (values) =>
  Object.entries(values)
    .map(([name, value]) => (value === undefined ? '' : ` ${name}="${value}"`))
    .join('');

function element(name, values, children = []) {
  if (!children.length) return [`<${name}${attributes(values)}/>`];
  return [`<${name}${attributes(values)}>`, ...children.map((line) => ` ${line}`), `</${name}>`];
}

function properties(values = {}) {
  const types = { boolean: 'bool', number: 'float' };
  const all = Object.entries(values).flatMap(([name, value]) =>
    element('property', { name, type: types[typeof value], value }),
  );
  return all.length ? element('properties', {}, all) : [];
}

function save(url, lines) {
  mkdirSync(new URL('.', url), { recursive: true });
  writeFileSync(url, `<?xml version="1.0" encoding="UTF-8"?>\n${lines.join('\n')}\n`);
}

export class Tileset {
  tiles = new Map();
  terrain = [];

  /** Tiles larger than a cell are centred on theirs. */
  constructor(name, firstGid, side, columns) {
    Object.assign(this, { name, firstGid, side, columns });
  }

  /** The gid of the tile with this key, which is drawn on first use. */
  gid(key, draw, details = {}) {
    if (!this.tiles.has(key)) this.tiles.set(key, { id: this.tiles.size, picture: draw(), ...details });
    return this.firstGid + this.tiles.get(key).id;
  }

  animated(key, frames, draw, details) {
    const gids = Array.from({ length: frames }, (_, frame) =>
      this.gid(`${key} ${frame}`, () => draw(frame), frame ? {} : details),
    );
    this.tiles.get(`${key} 0`).frames = gids.map((gid) => gid - this.firstGid);
    return gids[0];
  }

  /** A terrain set of one colour. `wangids` holds, by gid, a 1 for each edge and corner that has it. */
  setTerrain(name, color, wangids) {
    const wangtiles = [...wangids].flatMap(([gid, wangid]) =>
      wangid.includes(1) ? element('wangtile', { tileid: gid - this.firstGid, wangid }) : [],
    );
    const children = [...element('wangcolor', { name, color, tile: -1, probability: 1 }), ...wangtiles];
    this.terrain = element('wangsets', {}, element('wangset', { name, type: 'mixed', tile: -1 }, children));
  }

  save(folder) {
    const { name, side, columns } = this;
    const rows = Math.ceil(this.tiles.size / columns);
    const image = new Picture(columns * side, rows * side);
    const described = [];
    for (const { id, picture, type, frames = [], ...values } of this.tiles.values()) {
      for (let y = 0; y < side; y++) {
        const start = (Math.floor(id / columns) * side + y) * image.width + (id % columns) * side;
        image.data.set(picture.data.subarray(4 * y * side, 4 * (y + 1) * side), 4 * start);
      }
      const animation = frames.flatMap((tileid) => element('frame', { tileid, duration: 140 }));
      const children = [...properties(values), ...(frames.length ? element('animation', {}, animation) : [])];
      if (type || children.length) described.push(...element('tile', { id, type }, children));
    }
    const head = { version: '1.10', name, tilewidth: side, tileheight: side, tilecount: rows * columns, columns };
    const offset = side > 16 ? element('tileoffset', { x: 8 - side / 2, y: side / 2 - 8 }) : [];
    const source = element('image', { source: `${name}.png`, width: image.width, height: image.height });
    save(
      new URL(`${name}.tsx`, folder),
      element('tileset', head, [...offset, ...source, ...described, ...this.terrain]),
    );
    writeFileSync(new URL(`${name}.png`, folder), encode(image, { zlib: { level: 9 } }));
  }
}

export class Room {
  marks = [];

  constructor(width, height, layers) {
    Object.assign(this, {
      width,
      height,
      layers: new Map(layers.map((name) => [name, new Array(width * height).fill(0)])),
    });
  }

  set(layer, x, y, gid) {
    this.layers.get(layer)[y * this.width + x] = gid;
  }

  /** Measured in cells: a point, a rectangle with `size`, or a polyline with `points`. */
  mark({ type, name, at: [x, y], size, points }) {
    const line =
      points && element('polyline', { points: points.map((point) => point.map((value) => 16 * value)).join(' ') });
    const values = {
      id: this.marks.length + 1,
      name,
      type,
      x: 16 * x,
      y: 16 * y,
      width: size && 16 * size[0],
      height: size && 16 * size[1],
    };
    this.marks.push(element('object', values, line ?? (size ? [] : element('point', {}))));
  }

  save(url, tilesets, values) {
    const { width, height, layers, marks } = this;
    const tileLayers = [...layers].flatMap(([name, gids], index) => {
      const rows = Array.from({ length: height }, (_, y) => gids.slice(y * width, (y + 1) * width).join());
      return element('layer', { id: index + 1, name, width, height }, [
        `<data encoding="csv">\n${rows.join(',\n')}\n</data>`,
      ]);
    });
    const head = {
      version: '1.10',
      orientation: 'orthogonal',
      renderorder: 'right-down',
      width,
      height,
      tilewidth: 16,
      tileheight: 16,
    };
    const counts = {
      infinite: 0,
      backgroundcolor: '#1a1726',
      nextlayerid: layers.size + 2,
      nextobjectid: marks.length + 1,
    };
    save(
      url,
      element('map', { ...head, ...counts }, [
        ...properties(values),
        ...tilesets.flatMap(({ name, firstGid }) =>
          element('tileset', { firstgid: firstGid, source: `../${name}.tsx` }),
        ),
        ...tileLayers,
        ...element('objectgroup', { id: layers.size + 1, name: 'Marks' }, marks.flat()),
      ]),
    );
  }
}
