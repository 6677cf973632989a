// A tileset that is painted as its tiles are asked for, and the Tiled maps that use it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path/posix';
import { encode } from 'fast-png';

export const TILE = 16;
const COLUMNS = 16;
const EXAMPLES = new URL('../../../examples/', import.meta.url);

/** From 0 up to 1, and always the same for the same numbers. */
export function noise(...numbers) {
  const mixed = numbers.reduce((hash, number) => Math.imul(hash ^ (hash >>> 15) ^ (number + 77), 0x2c1b3c6d), 1);
  return (Math.imul(mixed ^ (mixed >>> 13), 0x297a2d39) >>> 8) / (1 << 24);
}

/** Paints one tile, which lies at `left`, `top` of a larger picture. Colours are `#rrggbb` or `#rrggbbaa`. */
class Brush {
  pixels = new Uint8Array(TILE * TILE * 4);

  constructor(left, top) {
    Object.assign(this, { left, top });
  }

  /** `colorAt` is given each pixel of the tile, and may leave it alone. */
  each(colorAt) {
    for (let i = 0; i < TILE * TILE; i++) {
      const color = colorAt(this.left + (i % TILE), this.top + Math.floor(i / TILE));
      if (!color) continue;
      const [red, green, blue, alpha = 255] = color.match(/\w\w/g).map((hex) => parseInt(hex, 16));
      const under = (this.pixels[i * 4 + 3] * (255 - alpha)) / 255;
      const blend = (value, channel) => (value * alpha + this.pixels[i * 4 + channel] * under) / (alpha + under || 1);
      this.pixels.set([...[red, green, blue].map(blend), alpha + under].map(Math.round), i * 4);
    }
    return this;
  }

  box(left, top, width, height, color) {
    return this.each((x, y) => x >= left && y >= top && x < left + width && y < top + height && color);
  }

  disc(middleX, middleY, radius, color) {
    return this.each((x, y) => Math.hypot(x + 0.5 - middleX, y + 0.5 - middleY) < radius && color);
  }

  /** Rows of characters, each a key of the palette, standing on the middle of the tile's bottom edge. */
  sprite(palette, text) {
    const rows = text.trim().split(/\s+/);
    return this.each((x, y) => palette[rows[y - TILE + rows.length]?.[x - ((TILE - rows[0].length) >> 1)]]);
  }

  glow(middle, color, strength) {
    return this.each((x, y) => {
      const share = Math.round(5 * Math.max(0, 1 - Math.hypot(x + 0.5 - middle, y + 0.5 - middle) / middle)) / 5;
      return tinted(color, share * strength);
    });
  }
}

export const tinted = (color, share) =>
  share > 0 &&
  color +
    Math.round(share * 255)
      .toString(16)
      .padStart(2, '0');

/** How far a pixel is from the nearest of the eight cells around its tile for which `counts` holds. */
export function distanceTo(counts, x, y) {
  const gap = (at, side) => (side < 0 ? at + 0.5 : side > 0 ? TILE - at - 0.5 : 0);
  const cells = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy]));
  return Math.min(
    ...cells.filter(([dx, dy]) => (dx || dy) && counts(dx, dy)).map(([dx, dy]) => Math.hypot(gap(x, dx), gap(y, dy))),
  );
}

function save(path, content) {
  mkdirSync(new URL(dirname(path), EXAMPLES), { recursive: true });
  writeFileSync(new URL(path, EXAMPLES), content);
}

export class Tileset {
  #tiles = new Map();

  constructor(folder, name) {
    Object.assign(this, { folder, name });
  }

  /** The gid of what `paint` draws in one cell of its picture. Tiles that look alike are one; a clear one is 0. */
  gid(paint, column = 0, row = 0) {
    const brush = new Brush(column * TILE, row * TILE);
    paint(brush);
    if (!brush.pixels.some(Boolean)) return 0;
    const key = brush.pixels.join();
    if (!this.#tiles.has(key)) this.#tiles.set(key, { gid: this.#tiles.size + 1, pixels: brush.pixels });
    return this.#tiles.get(key).gid;
  }

  /** Each of `layers` gives a cell its gid. `objects` gives `{ type, gid }` for a cell that has an actor. */
  saveMap(path, rows, layers, objects) {
    const [width, height] = [rows[0].length, rows.length];
    const grid = (valueAt) => rows.map((row, y) => [...row].map((_, x) => valueAt(x, y)));
    const painted = Object.entries(layers).map(([name, gidAt]) => [name, grid((x, y) => gidAt(x, y) || 0)]);
    const things = grid((x, y) => objects(x, y) && { ...objects(x, y), x, y })
      .flat()
      .filter(Boolean);
    const source = relative(dirname(path), join(this.folder, `${this.name}.tsx`));
    const lines = [
      '<?xml version="1.0" encoding="UTF-8"?>',
      `<map version="1.8" orientation="orthogonal" renderorder="right-down" width="${width}" height="${height}" tilewidth="${TILE}" tileheight="${TILE}" infinite="0" nextlayerid="${painted.length + 2}" nextobjectid="${things.length + 1}">`,
      ` <tileset firstgid="1" source="${source}"/>`,
      ...painted.flatMap(([name, gids], i) => [
        ` <layer id="${i + 1}" name="${name}" width="${width}" height="${height}">`,
        `  <data encoding="csv">\n${gids.join(',\n')}\n</data>`,
        ' </layer>',
      ]),
      ` <objectgroup id="${painted.length + 1}" name="actors">`,
      ...things.map(
        ({ type, gid, x, y }, i) =>
          `  <object id="${i + 1}" type="${type}" gid="${gid}" x="${x * TILE}" y="${(y + 1) * TILE}" width="${TILE}" height="${TILE}"/>`,
      ),
      ' </objectgroup>',
      '</map>',
    ];
    save(path, `${lines.join('\n')}\n`);
  }

  save() {
    const rows = Math.ceil(this.#tiles.size / COLUMNS);
    const [width, height] = [COLUMNS * TILE, rows * TILE];
    const data = new Uint8Array(width * height * 4);
    for (const { gid, pixels } of this.#tiles.values()) {
      const [left, top] = [((gid - 1) % COLUMNS) * TILE, Math.floor((gid - 1) / COLUMNS) * TILE];
      for (let y = 0; y < TILE; y++)
        data.set(pixels.subarray(y * TILE * 4, (y + 1) * TILE * 4), ((top + y) * width + left) * 4);
    }
    save(join(this.folder, `${this.name}.png`), encode({ width, height, data }, { zlib: { level: 9 } }));
    const lines = [
      '<?xml version="1.0" encoding="UTF-8"?>',
      `<tileset version="1.8" name="${this.name}" tilewidth="${TILE}" tileheight="${TILE}" tilecount="${COLUMNS * rows}" columns="${COLUMNS}">`,
      ` <image source="${this.name}.png" width="${width}" height="${height}"/>`,
      '</tileset>',
    ];
    save(join(this.folder, `${this.name}.tsx`), `${lines.join('\n')}\n`);
  }
}

/** Maps drawn side by side, by name. */
export function mapsOf(names, text) {
  const rows = text
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/));
  return names.map((name, i) => [name, rows.map((row) => row[i])]);
}

/** The tile of a light's glow that falls on a cell, from the lights one cell away or less. */
export function glowAt(tileset, isLight, x, y, color, strength) {
  for (const dy of [-1, 0, 1]) {
    for (const dx of [-1, 0, 1]) {
      if (isLight(x - dx, y - dy)) return tileset.gid((brush) => brush.glow(24, color, strength), dx + 1, dy + 1);
    }
  }
}
