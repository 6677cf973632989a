// The pictures of the ruins, 16 pixels to a cell.
import { faded, mix, noise, Picture, symmetric } from '../dungeon/picture.mjs';

const STONE = ['#1d2630', '#44545e', '#5f7378', '#7f9590', '#a9bcab'];
const MOSS = ['#2f6b45', '#4f9c4a', '#9ad15f'];
const [DARK, BACK] = ['#10161f', ['#141f2b', '#1b2a38', '#213444', '#2b4354']];
const WOOD = ['#3d2a22', '#7a5233', '#b07d45'];
const GOLD = ['#a8642a', '#f0b23c', '#fff0a8'];

/** The shade of a course of bricks at a pixel: 0 is mortar. */
function brickAt(x, y, variant) {
  const course = y >> 3;
  const along = x + 8 * course;
  if (y % 8 === 7 || along % 16 === 15) return 0;
  if (y % 8 === 0) return 3;
  const isWorn = noise(variant, x >> 1, y) < 0.12;
  return (course ? 2 - (variant % 2) * (along < 16) : 2 - Number(variant === 2)) - Number(isWorn && y % 8 > 3) || 1;
}

/** `open` has a digit for each side: up, right, down and left. `depth` is how far the stone is from any air. */
export function stone(open, depth, variant) {
  const [up, right, down, left] = [...open].map(Number);
  const picture = new Picture().paint((x, y) => {
    const away = Math.min(up ? y : 99, right ? 15 - x : 99, down ? 15 - y : 99, left ? x : 99);
    const shade = away === 0 ? 0 : away === 1 && !(down && y === 14) ? 4 : brickAt(x, y, variant);
    return mix(STONE[shade], DARK, away < 99 ? Math.min(0.4, away / 36) : depth > 1 ? 0.74 : 0.5);
  });
  const fringe = (x) => 2 + Math.floor(3.5 * noise('moss', variant, x >> 1));
  return picture.paint((x, y) => up && y <= fringe(x) && MOSS[y < 1 ? 2 : y < fringe(x) ? 1 : 0]);
}

export const backWall = (variant) =>
  new Picture().paint((x, y) => BACK[[0, 1, 1, 2][brickAt(x, y, variant)] + Number(variant === 3 && y < 7 && x < 15)]);

export function pillar(part) {
  const shaft = new Picture().paint(
    (x) => x > 2 && x < 13 && [BACK[0], '#35526a', BACK[3], BACK[3], BACK[2]][x < 6 ? x - 3 : x > 11 ? 0 : 3 + (x % 2)],
  );
  if (part === 'shaft') return shaft;
  const top = part === 'capital' ? 0 : 11;
  return shaft
    .box(1, top, 14, 5, BACK[0])
    .box(1, top + 1, 14, 3, BACK[3])
    .box(1, top + 1, 14, 1, '#3f6079');
}

/** One cell wide and two high. */
export const moonWindow = () =>
  new Picture(16, 32)
    .oval(8, 9, 7, 8, BACK[3])
    .box(1, 9, 14, 21, BACK[3])
    .paint(
      (x, y) =>
        x > 2 &&
        x < 13 &&
        y < 28 &&
        (y > 9 || ((x - 7.5) / 5) ** 2 + ((y - 9) / 6) ** 2 < 1) &&
        mix('#3c74a8', '#a8e6e0', y / 30),
    )
    .box(7, 3, 2, 25, BACK[1])
    .box(3, 14, 10, 1, BACK[1])
    .box(0, 28, 16, 2, '#3f6079');

export const banner = () =>
  new Picture(16, 32)
    .paint(
      (x, y) =>
        x > 2 &&
        x < 13 &&
        y > 1 &&
        y < 24 + Math.abs(x - 7.5) &&
        (x === 4 || x === 11 ? GOLD[0] : x > 9 ? '#57203a' : '#7d2c46'),
    )
    .rows(symmetric('..g .gg g.g .gg ..g'), { g: GOLD[1] }, 5, 9)
    .box(1, 1, 14, 1, WOOD[2]);

export const statue = () =>
  new Picture(16, 32)
    .oval(8, 7, 3, 3.5, STONE[3])
    .paint((x, y) => y > 9 && y < 27 && Math.abs(x - 7.5) < 3 + (y - 10) / 9 && STONE[x < 7 ? 3 : x % 3 ? 2 : 1])
    .box(6, 6, 4, 3, STONE[0])
    .box(4, 13, 8, 2, STONE[4])
    .box(2, 27, 12, 5, STONE[2])
    .box(2, 27, 12, 1, MOSS[1])
    .outlined(DARK);

export const plank = () =>
  new Picture().box(0, 0, 16, 5, WOOD[0]).box(0, 0, 15, 4, WOOD[1]).box(0, 0, 15, 1, WOOD[2]).box(6, 5, 3, 2, WOOD[0]);

export const ladder = () =>
  new Picture().paint((x, y) =>
    [2, 12].includes(x) ? WOOD[2] : [3, 13].includes(x) ? WOOD[1] : x > 3 && x < 12 && [WOOD[2], WOOD[0]][(y + 4) % 5],
  );

export const spikes = () =>
  new Picture().paint((x, y) => {
    const aside = (x % 8) - 3.5;
    return Math.abs(aside) < (y - 1) / 3.6 && (y < 7 ? '#e5544a' : aside < 0 ? '#d5dde0' : '#7d8c99');
  });

export const water = (isSurface, variant, frame = 0) =>
  new Picture().paint((x, y) => {
    const crest = isSurface ? 1 + Number((x + 2 * frame) % 8 < 4) : -9;
    if (y < crest) return undefined;
    return y === crest ? '#c8f4f4' : faded(noise('wet', variant, x >> 2, y) < 0.04 ? '#7fd6ea' : '#2a8cc4', 0.62);
  });

export const torch = (frame) =>
  new Picture()
    .box(7, 9, 2, 6, WOOD[1])
    .box(5, 8, 6, 2, STONE[1])
    .oval(8, 5.5, 3, 3.5, '#e8642c')
    .oval(7.5 + frame, 3, 1.2, 3, '#f09a3c')
    .oval(8, 6, 1.6, 2.2, GOLD[2]);

export const glow = (color) =>
  new Picture(80, 80).paint((x, y) => {
    const near = 1 - Math.hypot(x - 39.5, y - 39.5) / 40;
    return near > 0 && faded(color, 0.045 * Math.ceil(6 * near * near));
  });

export const vine = (variant) =>
  new Picture().paint((x, y) => {
    const isStem = x % 5 === 1 + ((y >> 2) % 2) && y < 16 * noise('vine', variant, Math.floor(x / 5));
    return isStem && MOSS[Number(y % 3 === 0)];
  });

export const grass = (variant) =>
  new Picture().paint((x, y) => x % 2 === 0 && 15 - y < 6 * noise('grass', variant, x) - 1.5 && MOSS[1 + (x % 4) / 2]);

const sprite = (text, palette) => {
  const rows = text.trim().split(/\s+/);
  return new Picture().rows(text, palette, (16 - rows[0].length) >> 1, 15 - rows.length).outlined(DARK);
};
const orb = (color, text) =>
  new Picture().oval(8, 8, 7.5, 7.5, GOLD[1]).oval(8, 8, 6.3, 6.3, color).rows(text, { w: '#ffffff' }, 3, 5);

export const PROPS = {
  u: () => sprite(symmetric('.aab ..ab .abb abgg abbb abbb .abb ..aa'), { a: '#8a4a32', b: '#bf7146', g: GOLD[1] }),
  m: () =>
    sprite('..ccc..... .cCccc.... ccccCcc... ...s...cc. ...s..cCcc ...s...s.. ...s...s..', {
      c: '#46c8d8',
      C: '#e0ffff',
      s: '#c9d6c8',
    }),
};

/** By the name of the actor. */
export const FIGURES = {
  wings: () => orb('#7a5ad8', symmetric('w.... www.. wwww. .wwww ..www ....w')),
  gills: () => orb('#1f86c9', '...www.... w.wwwww... wwwwww.ww. wwwwwwwww. w.wwwww... ...www....'),
  dash: () => orb('#d9532c', 'ww..ww.... .ww..ww... ..ww..ww.. ..ww..ww.. .ww..ww... ww..ww....'),
  beetle: () =>
    sprite('...aaaa..... .aabbbaaa..h aabaaaaaakkh aaaaaaaaakek .kkkkkkkkkk. .k..k..k..k.', {
      a: '#b8402f',
      b: '#f08a5a',
      k: '#4a2c3a',
      e: GOLD[2],
      h: '#e8dcc0',
    }),
  moth: () =>
    sprite(symmetric('ww..k. www..k wpwwwk wwwwwk .wwwwk ..ww.k .ww... ...... ...... ......'), {
      w: '#d8c8f0',
      p: '#e0508a',
      k: '#6a548a',
    }),
  chest: () =>
    sprite(symmetric('.aaaaa abgbbb abgbbb gggggG abgbbG abgbbb abgbbb aaaaaa'), {
      a: WOOD[0],
      b: WOOD[2],
      g: GOLD[1],
      G: GOLD[2],
    }),
};
