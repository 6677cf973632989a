// A small canvas for pixel art. Colours are `#rrggbb` or `#rrggbbaa`.
const channels = (color) => [1, 3, 5, 7].map((at) => parseInt(color.padEnd(9, 'f').slice(at, at + 2), 16));
const hex = (values) => `#${values.map((value) => Math.round(value).toString(16).padStart(2, '0')).join('')}`;

export const mix = (from, to, share) =>
  hex(channels(from).map((value, i) => value + (channels(to)[i] - value) * share));
export const faded = (color, alpha) => hex([...channels(color).slice(0, 3), 255 * alpha]);

/** From 0 up to 1, and the same for the same arguments. */
export function noise(...keys) {
  let hash = 2166136261;
  for (const character of keys.join()) hash = Math.imul(hash ^ character.charCodeAt(0), 16777619);
  hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
  return ((hash ^ (hash >>> 13)) >>> 0) / 2 ** 32;
}

export class Picture {
  constructor(width = 16, height = 16) {
    Object.assign(this, { width, height, data: new Uint8Array(4 * width * height) });
  }

  at(x, y) {
    const inside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    return inside ? [...this.data.subarray(4 * (y * this.width + x), 4 * (y * this.width + x) + 4)] : [0, 0, 0, 0];
  }

  dot(x, y, color) {
    if (!color || x < 0 || y < 0 || x >= this.width || y >= this.height) return this;
    const [over, under] = [channels(color), this.at(x, y)];
    const alpha = over[3] + under[3] * (1 - over[3] / 255);
    const blended = [0, 1, 2].map((i) => under[i] + ((over[i] - under[i]) * over[3]) / (alpha || 1));
    this.data.set([...blended, alpha].map(Math.round), 4 * (y * this.width + x));
    return this;
  }

  /** `colorAt` gives nothing for pixels that stay as they are. */
  paint(colorAt) {
    for (let y = 0; y < this.height; y++) for (let x = 0; x < this.width; x++) this.dot(x, y, colorAt(x, y));
    return this;
  }

  box(left, top, width, height, color) {
    return this.paint((x, y) => x >= left && y >= top && x < left + width && y < top + height && color);
  }

  oval(middleX, middleY, radiusX, radiusY, color) {
    return this.paint(
      (x, y) => ((x + 0.5 - middleX) / radiusX) ** 2 + ((y + 0.5 - middleY) / radiusY) ** 2 <= 1 && color,
    );
  }

  over(other, left = 0, top = 0) {
    return this.paint((x, y) => other.at(x - left, y - top)[3] && hex(other.at(x - left, y - top)));
  }

  /** Rows of characters, each a key of the palette. */
  rows(text, palette, left = 0, top = 0) {
    const rows = text.trim().split(/\s+/);
    return this.paint((x, y) => palette[rows[y - top]?.[x - left]]);
  }

  outlined(color) {
    const isFilled = (x, y) => this.at(x, y)[3] > 200;
    const touches = (x, y) => isFilled(x + 1, y) || isFilled(x - 1, y) || isFilled(x, y + 1) || isFilled(x, y - 1);
    return new Picture(this.width, this.height).paint((x, y) => touches(x, y) && color).over(this);
  }

  cell(column, row) {
    return new Picture().over(this, -16 * column, -16 * row);
  }
}

/** Completes rows that give the left half of a figure. */
export const symmetric = (text) => text.replace(/\S+/g, (half) => half + [...half].reverse().join(''));
