// The look of the mines, seen from the side.
import { distanceTo, glowAt, noise, Tileset } from './tileset.mjs';

export const mine = new Tileset('mines', 'mine');

const PALETTE = {
  k: '#1a0f0c', w: '#f3ead2', W: '#b9ad93', y: '#ffd44a', Y: '#d08f1c', o: '#ff8a2b', r: '#e03a4a', R: '#8f1f3a',
  b: '#a8683a', B: '#6e3f22', g: '#62c04a', G: '#2f7a34', c: '#6fe6f0', C: '#2a8fb8', s: '#c9ced8', S: '#7a8090', p: '#8a5aa8', f: '#f0b88a',
}; // prettier-ignore
const sprite = (text) => (brush) => brush.sprite(PALETTE, text);

const ACTORS = {
  S: [
    'start',
    sprite(
      '..kkkkk... .kyyyyyk.. .kyyyywwk. kYYYYYYYk. .kffkfkk.. .kfffffk.. ..kBBBk... .krrrrrk.. kfrCrCrfk. kfCCCCCfk. .kCCkCCk.. .kBBkBBk..',
    ),
  ],
  G: [
    'goal',
    sprite(
      '..kkkkkkkkkkkk.. .kssSssssSssssk. kssSkkkkkkkkSssk kSSkkkkkkkkkkSSk ksskkkkkkkkkkssk ksskkkkkkkkkkssk kSSkkkkkkkkkkSSk ksskkkkkkkkkkssk ksskkkkkkkkkkssk kSSkkkkkkYYYkSSk ksskkkkkkBBBkssk ksskkkkYYYYYkssk kSSkkkkBBBBBkSSk ksskkyyyyyyykssk ksskkYYYYYYYkssk',
    ),
  ],
  $: ['gold', sprite('...kkkkk.... ..kywyyYk... .kkYYYYYkkk. kywyYkywyyYk kYYYYkYYYYYk')],
  C: [
    'chest',
    sprite('.kkkkkkkkkk. kbbybbbbybbk kbbybbbbybbk kYYYYwwYYYYk kBByBkkByBBk kbbybbbbybbk kBByBBBByBBk kkkkkkkkkkkk'),
  ],
  I: ['idol', sprite('k.kkkk.k kyywyyyk kyryyryk kyyyyyYk .kyYYYk. kyyyyyYk kYkyyYkk .kyyyYk. kYYYYYYk kSssssSk')],
  n: ['snake', sprite('.kkkk..... kgwkgk.... rkgggk.... ..kGgk.... .kGgk...k. .kGgkkkkgk .kGgggggGk ..kGGGGGk.')],
  u: ['pot', sprite('.kkkkkk. .kbbbBk. ..kbBk.. .kbbbBk. kfbbbbBk kYYYYYYk kbbbbBBk .kBBBBk.')],
};

const DECOR = {
  t: (brush) =>
    brush
      .box(7, 9, 2, 6, PALETTE.B)
      .box(6, 9, 4, 2, PALETTE.S)
      .disc(8, 6.5, 3, PALETTE.o)
      .box(7, 2, 2, 3, PALETTE.o)
      .disc(8, 7, 1.7, '#fff2a0'),
  '|': (brush) =>
    brush
      .box(5, 0, 6, 16, '#24160f')
      .box(6, 0, 4, 16, '#5d3d24')
      .box(6, 0, 1, 16, '#7a5230')
      .box(8, 6, 1, 4, '#452b19'),
  x: sprite('.kkkk....... kwwwWk...... kkwkWk..k..k kwwwWk.kwkkw .kwkk.kwWwwW'),
  m: sprite('..kkk..... .kccck.... kcwcCCk.k. .kkwkk.kck ..kwk.kcCC ..kWk..kwk'),
  v: (brush) =>
    brush.each(
      (x, y) =>
        [3, 8, 12].some((root) => x === root + ((y >> 2) % 2) && y < 6 + ((root * 7) % 9)) &&
        (y % 3 ? PALETTE.G : PALETTE.g),
    ),
};

/** Buried in earth. */
const ORES = {
  '%': (brush) =>
    [
      [4, 5],
      [10, 4],
      [7, 10],
      [12, 11],
    ].forEach(([x, y]) =>
      brush
        .disc(x, y + 0.6, 2.1, PALETTE.k)
        .disc(x, y, 1.8, PALETTE.Y)
        .box(x - 1, y - 1, 2, 1, PALETTE.y),
    ),
  '*': sprite('..kkkk.. .krwrrk. krwrrrRk krrrrRRk .krrRRk. ..kRRk.. ...kk... ........ ........ ........ ........'),
  '@': (brush) =>
    brush.each((x, y) => {
      const radius = Math.hypot(x - 7.5, y - 7.5);
      return radius < 6.5 && ((radius + Math.atan2(y - 7.5, x - 7.5) / 2 + 9) % Math.PI < 2 ? PALETTE.W : PALETTE.B);
    }),
};

const backWall = (kind) => (brush) =>
  brush.each((x, y) => {
    const along = (x + (y >> 3) * 8) % 16;
    if (y % 8 === 7 || along === 15) return '#211619';
    return noise(x, y, kind) < 0.08
      ? '#271a1c'
      : noise((x + (y >> 3) * 8) >> 4, y >> 3, kind) < 0.3
        ? '#342325'
        : '#2d1f21';
  });

const ladder = (brush) => {
  for (const y of [1, 5, 9, 13]) brush.box(3, y, 10, 1, '#d9a15a').box(3, y + 1, 10, 1, PALETTE.B);
  brush.box(2, 0, 2, 16, PALETTE.b).box(12, 0, 2, 16, PALETTE.b);
};
const planks = (brush) =>
  brush
    .box(0, 0, 16, 5, PALETTE.k)
    .box(0, 0, 16, 4, PALETTE.b)
    .box(0, 0, 16, 1, '#e0ac66')
    .box(15, 1, 1, 3, PALETTE.B)
    .box(2, 2, 1, 1, PALETTE.k)
    .box(12, 2, 1, 1, PALETTE.k);
const spikes = (brush) =>
  brush.each(
    (x, y) => Math.abs((x % 5) - 2) * 4.5 < y - 5 && x < 15 && (y < 9 ? PALETTE.r : x % 5 > 2 ? PALETTE.S : PALETTE.s),
  );

function earth(isOpen, kind) {
  return (brush) => {
    brush.each((x, y) =>
      noise(x >> 1, y >> 1, kind) < 0.14 ? '#6d4529' : noise(x, y, kind, 1) < 0.05 ? '#99673c' : '#7d5130',
    );
    const [stoneX, stoneY] = [4 + 8 * noise(kind), 4 + 8 * noise(kind, 1)];
    if (kind > 8) brush.disc(stoneX, stoneY + 0.7, kind / 3, '#553521').disc(stoneX, stoneY, kind / 3 - 0.7, '#8f6f52');
    brush.each((x, y) => {
      if (isOpen(0, -1) && y < 3.6 + 2 * noise(x >> 1)) return y < 1 ? '#e8bd72' : y < 3 ? '#c4914e' : '#5c3921';
      const depth = distanceTo(isOpen, x, y);
      return depth < 1 ? '#1a0f0c' : depth < 2 + 2 * noise(x >> 1, y >> 1) && '#54331e';
    });
  };
}

/** `#` is earth, `=` planks, `H` a ladder and `^` spikes. A block stands in open air, and one `onGround` on earth. */
export function drawMine(path, rows, { isBlock = false, onGround = false } = {}) {
  const at = (x, y) => rows[y]?.[x];
  const isEarth = (x, y) => {
    if (isBlock && !at(x, y)) return onGround && y === rows.length;
    const glyph = rows[Math.max(0, Math.min(y, rows.length - 1))][Math.max(0, Math.min(x, rows[0].length - 1))];
    return glyph === '#' || glyph in ORES;
  };
  const where = (glyphs, paint) => (x, y) =>
    glyphs.includes(at(x, y)) && mine.gid(paint ?? { ...DECOR, ...ORES }[at(x, y)]);
  const kindAt = (x, y, kinds) => Math.floor(noise(x, y, path.length) * kinds);
  const layers = {
    back: (x, y) => !isBlock && !isEarth(x, y) && mine.gid(backWall(kindAt(x, y, 4))),
    light: (x, y) => glowAt(mine, (lx, ly) => at(lx, ly) === 't', x, y, '#ffab45', 0.42),
    decor: where(Object.keys(DECOR)),
    walls: (x, y) => {
      const isOpen = (dx, dy) => !isEarth(x + dx, y + dy);
      return isEarth(x, y) && mine.gid(earth(isOpen, distanceTo(isOpen, 0, 0) < Infinity ? 0 : kindAt(x, y, 12)));
    },
    ore: where(Object.keys(ORES)),
    ladders: where('H', ladder),
    platforms: where('=', planks),
    spikes: where('^', spikes),
  };
  mine.saveMap(
    path,
    rows,
    layers,
    (x, y) => ACTORS[at(x, y)] && { type: ACTORS[at(x, y)][0], gid: mine.gid(ACTORS[at(x, y)][1]) },
  );
}
