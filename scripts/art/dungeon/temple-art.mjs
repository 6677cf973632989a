// The look of the temple: walls that lean away from the viewer on all four sides, and what lives between them.
import { INK, PALETTE } from './figures.mjs';
import { depthAt } from './masonry.mjs';
import { faded, mix, noise, Picture, symmetric } from './picture.mjs';
import { standing } from './props.mjs';

export const JADE = ['#12302f', '#1f5148', '#2f7561', '#4c9a78', '#8fd0a0'];
export const SAND = ['#4a3524', '#7c5c38', '#ab8752', '#d0b070', '#efdca0'];
const GOLD = '#d9b04a';

const MEANDER = ['#######.', '#.....#.', '#.###.#.', '#...###.'];
const COURSES = [9, 17, 24, 31];

/** A pixel of wall, `depth` pixels in from the outside of a room and `along` pixels along it. */
function wallAt(depth, along, variant) {
  if (depth < 8) {
    const isInlay = MEANDER[depth - 2]?.[along % 8] === '#';
    return depth === 0 ? INK : isInlay ? mix(GOLD, JADE[1], 0.45) : JADE[depth === 7 ? 2 : 0];
  }
  if (depth === 8) return JADE[4];
  if (depth === 31) return INK;
  const course = COURSES.findLastIndex((first) => depth >= first);
  const shifted = (along + 8 * course) % 16;
  const stone = mix(JADE[3], JADE[2], course === 1 ? 0.5 : 0.7 * noise(variant, course));
  const isJoint = shifted === 15 || depth === COURSES[course + 1] - 1;
  const isLit = depth === COURSES[course] || noise(variant, along >> 1, depth) < 0.05;
  const isVine = variant === 2 && along > 2 && along < 13 && depth < 12 + 17 * noise(along >> 1) && (along + depth) % 3;
  const color = isVine ? PALETTE[along % 2 ? 'g' : 'G'] : isJoint ? JADE[1] : isLit ? mix(stone, JADE[4], 0.35) : stone;
  return mix(color, INK, (depth - 9) / 60);
}

/** `across` and `down` say where the cell lies: 0 or 1 cells from the left or top, -1 or -2 from the other side, or else 2. */
export function wall(across, down, variant) {
  const depthOf = (place, pixel) => (place < 0 ? -16 * place - 1 - pixel : 16 * place + pixel);
  return new Picture().paint((x, y) => {
    const [inX, inY] = [depthOf(across, x), depthOf(down, y)];
    if (inX === inY && inX > 8) return JADE[0];
    return inX < inY ? wallAt(inX, y, variant) : wallAt(inY, x, variant);
  });
}

/** Three cells across and two deep, for a door that faces up the page. */
export const doorway = (floor) =>
  new Picture(48, 32)
    .over(floor, 16, 0)
    .over(floor, 16, 16)
    .paint((x, y) => {
      const out = Math.max(15 - x, x - 32);
      if (out < 0) return faded(INK, (out > -3 ? 0.3 : 0) + 0.45 - y / 80);
      if (out > (y > 23 ? 7 : 5)) return undefined;
      if (out === 0 || out === (y > 23 ? 7 : 5) || y === 31) return INK;
      return y % 8 === 7 ? SAND[1] : SAND[out === 1 ? 4 : y % 8 === 0 ? 4 : out > 3 ? 2 : 3];
    });

export const paving = (color, variant) =>
  new Picture().paint((x, y) => {
    const [depth, tone] = [Math.min(x, y, 14 - x, 14 - y), mix(color, INK, 0.07 * noise(variant, 'slab'))];
    if (depth < 0) return mix(color, INK, 0.3);
    if (x === 0 || y === 0) return mix(tone, '#ffffff', 0.14);
    const isCarved = variant === 0 && (depth === 3 || depth > 5);
    return mix(tone, INK, isCarved ? 0.13 : noise(variant, x >> 1, y) < 0.06 ? 0.09 : 0);
  });

export const pit = (edges) =>
  new Picture().paint((x, y) => {
    if (depthAt(edges, x, y).depth < 1) return SAND[0];
    return edges[0] === '1' && y < 9 ? mix(SAND[x % 8 === 3 || y === 4 ? 0 : 1], '#07060d', y / 9) : '#07060d';
  });

/** A sun of three cells by three, laid in the floor. */
export const sun = () =>
  new Picture(48, 48).paint((x, y) => {
    const [far, angle] = [Math.hypot(x - 23.5, y - 23.5), Math.atan2(y - 23.5, x - 23.5)];
    const ray = 19 - 8 * Math.abs((((angle * 6) / Math.PI + 12) % 1) - 0.5) * 2;
    if (far > 23) return undefined;
    if (far > 21) return SAND[far > 22 ? 1 : 4];
    return far < 7 ? '#f2cf5c' : far > 9 && far < ray ? '#d9822f' : JADE[1];
  });

const drawn =
  (rows, stone = SAND) =>
  () =>
    standing(rows, stone);
const flat = (rows, left, top) => () => new Picture().rows(rows, PALETTE, left, top);

export const block = () =>
  new Picture().paint((x, y) => {
    const depth = Math.min(x, y, 15 - x, 15 - y);
    if (depth === 0) return INK;
    if (depth < 4) return JADE[depth === y ? 4 : depth === 15 - y ? 1 : depth === x ? 3 : 2];
    return depth === 6 ? GOLD : JADE[3];
  });

export const idol = drawn(
  symmetric(
    `. ...y.y.y ...yyyyy ...44444 ..344444 ..34kc34 ..344434 ...34443 ...3wkwk ...23333 ..344222 ..332333 ..222222 ..111111`,
  ),
  JADE,
);
export const lily = flat(`..GGG.. .GggGG. GggwwGh GGwyw.. .GGwGG. ..hhh..`, 5, 6);
export const fern = flat(
  `...g...g.... g..Gg.gG..g. .g.GG.GG.gG. .Gg.GgG.gG.. ..GGhGhGG..g gG.hGGGh.gG. .GGhhGhhGG.. ...hhhhh....`,
  2,
  5,
);
export const spikes = flat(
  `.w....w....w. .s....s....s. sSz..sSz..sSz mmm..mmm..mmm . ...w.....w... ...s.....s... ..sSz...sSz.. ..mmm...mmm..`,
  1,
  3,
);

/** By class: the actors, and the marks of a level. */
export const FIGURES = {
  start: drawn(
    symmetric(
      `. .....nnn .....nnn .....rrr ..nnnnnn ....mfff ....fkff .....fff ...wwrrr ..wwbwwr ..ffNwww ....NNNy .....UU. .....UU. ....mmm.`,
    ),
  ),
  goal: drawn(
    symmetric(
      `. .......y ...y..yy ....yyyY ....yYww ..yyYwww ....yYww ....yyyY ...y..yy .......y ....4444 .....322 .....322 ....3333`,
    ),
  ),
  scarab: drawn(
    symmetric(`. . . .....y.. ......y. ......UU ..k..UrU ...kuuuU ....ucuU ..kkucuU ....uuuU ...kUuuU ..k..UUU`),
  ),
  serpent: drawn(
    `. .....rrrr....... ....rryrrr...... ....rrrrrrw..... ...Rrryy..o..... ...Rrry......... ....Rrry........ .....Rrry....... ......Rrry...... ...rrrRrrrr..r.. ..rrRRRrrrrr.r.. ..Rrrrrrrrrrrr.. ...RRRRRRRRRR...`,
  ),
  moth: drawn(symmetric(`. . ......w. .ppp...w .pwpp..P .ppyppPP ..pppPPw ...PPPPP ..pppP.P ..pyp..P ...p....`)),
  golem: drawn(
    symmetric(
      `. ....4444 ....3333 ....3rr3 ....2333 .4442222 4333G444 3332433o 33.24333 22.23333 33..2222 ....333. ....322. ...2222.`,
    ),
    ['#2c2a36', '#4c4a5c', '#6f6d80', '#9896a8', '#c4c2d0'],
  ),
  guardian: drawn(
    symmetric(
      `g..r..gy gg.rr.gy .ggrrggy .Gyyyyyy ..yYYYYY .yyYwwYy .cyYkrYy .cyYYYyy .yyYwkwk ..RYkkkk .RRYwkwk RrRRYYYY ww.RrrRy ...RRRRR`,
    ),
  ),
  chest: drawn(symmetric(`. . . . ...ryrrr ..rryrrr ..RRyRRR ..yyyyyy ..mmYmyk ..RryrYy ..Rryrrr ..RRYRRR ..YYYYYY`)),
  heart: drawn(symmetric(`. . . . ....rrr. ...rwrrr ...rrrrr ...Rrrrr ....Rrrr .....Rrr ......Rr .......R`)),
  key: drawn(
    `. . ......sss....... .....ss.ss...... .....s...s...... .....Ss.sS...... ......SsS....... .......s........ .......s........ .......sss...... .......s........ .......SSS......`,
  ),
  'sun-key': drawn(
    `......y.y.y..... .....yyyyyyy.... ....yyYrrrYyy... .....yYrwrYy.... ....yyYrrrYyy... .....yyyyyyy.... ......y.y.y..... .......yyY...... .......yyY...... .......yyyyy.... .......yyY...... .......yyyyy.... .......YYY......`,
  ),
};

export const lock = () =>
  new Picture()
    .box(0, 0, 16, 16, INK)
    .box(1, 1, 14, 14, '#d9952f')
    .box(2, 2, 12, 12, '#ffd95e')
    .box(3, 3, 10, 10, '#93283a')
    .rows(`.ww. wkkw wkkw .kk. .kk. .ww.`, { w: '#ffd95e', k: INK }, 6, 5);

export const rubble = () => block().rows(`...k. ..k.. .kk.. k..kk ...k. ..k.k .k... .k...`, { k: INK }, 5, 4);

/** It points east. */
export const arrow = () =>
  new Picture()
    .rows(`ww...ww... .ww...ww.. ..ww...ww. ...ww...ww ..ww...ww. .ww...ww.. ww...ww...`, PALETTE, 3, 4)
    .outlined(INK);
