// Floors, walls, rugs and water. `edges` says which of a cell's eight neighbours differ from it, clockwise from north.
import { INK } from './figures.mjs';
import { faded, mix, noise, Picture } from './picture.mjs';

export const AROUND = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]]; // prettier-ignore

/** A corner counts only between two sides that do not, which leaves 47 cases. */
export const edgesOf = (differs) =>
  AROUND.map(([dx, dy]) => Number(differs(dx, dy) && !(dx && dy && (differs(dx, 0) || differs(0, dy))))).join('');

/** How many pixels lie between a pixel and the nearest neighbour that differs, and which neighbour that is. */
export function depthAt(edges, x, y) {
  const depths = AROUND.map(([dx, dy], i) =>
    edges[i] === '1' ? Math.max(dx ? (dx > 0 ? 15 - x : x) : 0, dy ? (dy > 0 ? 15 - y : y) : 0) : 99,
  );
  const depth = Math.min(...depths);
  return { depth, side: depths.indexOf(depth) };
}

const SLABS = [
  [[0, 0, 16, 16]],
  [[0, 0, 16, 8], [0, 8, 8, 8], [8, 8, 8, 8]],
  [[0, 0, 8, 16], [8, 0, 8, 8], [8, 8, 8, 8]],
  [[0, 0, 8, 8], [8, 0, 8, 8], [0, 8, 8, 8], [8, 8, 8, 8]],
  [[0, 0, 16, 8], [0, 8, 16, 8]],
]; // prettier-ignore

function slab(picture, [left, top, width, height], color, key) {
  const tone = mix(color, noise(key, 'hue') < 0.5 ? INK : '#b9b2c9', 0.11 * noise(key, 'tone'));
  picture.paint((x, y) => {
    const [u, v] = [x - left, y - top];
    if (u < 0 || v < 0 || u >= width || v >= height) return undefined;
    if (u === width - 1 || v === height - 1) return mix(color, INK, 0.42);
    if ((u === 0 || u === width - 2) && (v === 0 || v === height - 2)) return mix(color, INK, 0.25);
    if (v === 0) return mix(tone, '#ffffff', 0.08);
    return noise(key, x >> 1, y) < 0.07 ? mix(tone, INK, 0.13) : tone;
  });
}

function crack(picture, key) {
  for (let step = 0, [x, y] = [3 + Math.floor(8 * noise(key)), 1]; step < 11; step++, y++) {
    x += Math.floor(3 * noise(key, step)) - 1;
    picture.dot(x, y, faded(INK, 0.45));
  }
}

export const FLAGSTONES = 8;

export function flagstones(color, variant) {
  const picture = new Picture();
  SLABS[variant % SLABS.length].forEach((each, i) => slab(picture, each, color, `${variant} ${i}`));
  if (variant === 5) crack(picture, color);
  return picture;
}

export function checker([light, dark], variant) {
  const picture = new Picture();
  SLABS[3].forEach((each, i) => slab(picture, each, i % 3 ? dark : light, `${variant} ${i}`));
  return picture;
}

export const earth = (color, variant) =>
  new Picture().paint((x, y) => {
    const [grit, above] = [y, y - 1].map((row) => noise(variant, x >> 1, row) < 0.035);
    return grit
      ? mix(color, '#d8c8b0', 0.2)
      : mix(color, INK, above ? 0.3 : 0.09 * Math.round(noise(variant, x >> 2, (y + (x % 2)) >> 1)));
  });

export const planks = (color, variant) =>
  new Picture().paint((x, y) => {
    const joint = Math.floor(16 * noise(variant, y >> 2));
    if (y % 4 === 3 || (x === joint && noise(variant, y >> 2, 'cut') < 0.6)) return mix(color, INK, 0.38);
    return mix(color, y % 4 ? INK : '#ffffff', 0.05 * (((y >> 2) % 2) + Math.round(noise(variant, x >> 2, y))));
  });

/** The side of a wall that faces the viewer. `ends` says whether it stops at the left and at the right. */
export function wallFace(stone, variant, ends) {
  const picture = new Picture().paint((x, y) => {
    const course = y >> 2;
    const along = x + (course % 2) * 4;
    const brick = mix(
      stone[2],
      noise(variant, course, (along >> 3) % 2) < 0.5 ? stone[1] : stone[3],
      0.5 * noise(variant, along >> 3, course, 1),
    );
    const color = y % 4 === 3 || along % 8 === 7 ? stone[0] : y % 4 === 0 ? mix(brick, stone[4], 0.25) : brick;
    const mossy = variant === 3 && noise(x, y >> 1) < (y - 7) / 12;
    return mix(mossy ? mix(color, '#47784a', 0.6) : color, INK, y === 0 ? 0.55 : 0.02 * y);
  });
  if (variant === 2) crack(picture, 'face');
  if (ends[0] === '1') picture.box(0, 0, 1, 16, INK).box(1, 0, 1, 16, '#ffffff18');
  if (ends[1] === '1') picture.box(15, 0, 1, 16, INK).box(14, 0, 1, 16, '#ffffff18');
  return picture;
}

/** The top of a wall: a rim of dressed stones towards the room, and dark rock behind it. */
export const wallTop = (stone, rock, edges) =>
  new Picture().paint((x, y) => {
    const { depth, side } = depthAt(edges, x, y);
    if (depth > 7) return noise(x >> 1, y >> 1, 'rock') < 0.1 ? mix(rock, stone[1], 0.25) : rock;
    if (depth > 5) return depth === 6 ? INK : mix(rock, INK, 0.5);
    if (depth === 0) return side === 4 ? stone[4] : INK;
    const along = side % 4 === 0 ? x : y;
    if (side % 2 === 0 && along % 8 === 7) return stone[1];
    const color = depth === 1 ? stone[4] : depth === 5 ? stone[2] : stone[3];
    return noise(x, y, 'rim') < 0.12 ? mix(color, stone[1], 0.3) : color;
  });

/** A block of wall seen from straight above. It looks the same however it is turned, and from both of its sides. */
export const wallBlock = (stone, variant) =>
  new Picture().paint((x, y) => {
    const depth = Math.min(x, y, 15 - x, 15 - y);
    const isCorner = Math.min(x, 15 - x) + Math.min(y, 15 - y) < 3;
    if (depth === 0) return stone[0];
    if (depth === 1 || isCorner) return stone[1];
    const color = mix(stone[depth === 2 ? 4 : 3], stone[2], 0.5 * noise(variant, 'block'));
    return noise(variant, x >> 1, y >> 1) < 0.14 ? mix(color, stone[1], 0.3) : color;
  });

/** `reach` is how far the shadow of the wall to the north falls; other walls cast the same short one. */
export const shadow = (edges, reach) =>
  new Picture().paint((x, y) => {
    const shade = AROUND.map(([dx, dy], i) => {
      const length = dy < 0 && !dx ? reach : 4;
      const depth = Math.hypot(dx ? (dx > 0 ? 15 - x : x) : 0, dy ? (dy > 0 ? 15 - y : y) : 0);
      return edges[i] === '1' && depth < length ? (depth < length / 2 ? 0.42 : 0.22) : 0;
    });
    return faded('#0a0814', Math.max(...shade));
  });

export const rug = (color, edges) =>
  new Picture().paint((x, y) => {
    const { depth } = depthAt(edges, x, y);
    const diamond = Math.abs((x % 8) - 3.5) + Math.abs((y % 8) - 3.5);
    if (depth < 2) return depth === 1 && faded(INK, 0.5);
    if (depth < 6) return [mix(color, INK, 0.3), '#d9a441', mix(color, INK, 0.3), color][depth - 2];
    return diamond === 3 ? mix(color, INK, 0.2) : diamond === 1 ? mix(color, '#d9a441', 0.25) : color;
  });

/** `bank` is how much of the basin's north wall shows. */
export const water = (stone, edges, variant, bank) =>
  new Picture().paint((x, y) => {
    const { depth, side } = depthAt(edges, x, y);
    if (depth < 2) return stone[depth ? 2 : 3];
    if (edges[0] === '1' && y < 2 + bank) return x % 8 === 3 ? stone[0] : mix(stone[1], INK, 0.08 * y);
    if (depth === 2 || (side === 0 && y === 2 + bank)) return '#4aa3a8';
    const ripple = y % 4 === 1 && noise(variant, (x + y) >> 2, y) < 0.24;
    return ripple
      ? '#58b7bd'
      : mix('#1f6478', '#17405c', depth < 5 || noise(variant, x >> 2, y >> 1) < 0.2 ? 0.6 : 0.15);
  });
