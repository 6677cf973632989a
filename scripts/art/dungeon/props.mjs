// Furniture, and what lies on floors and hangs on walls. `stone` is five shades from dark to light.
import { INK, PALETTE } from './figures.mjs';
import { faded, mix, noise, Picture, symmetric } from './picture.mjs';

const paletteOf = (stone) => ({ ...PALETTE, ...stone });

export function standing(rows, stone, [width, height] = [16, 16]) {
  const body = new Picture(width, height).rows(rows, paletteOf(stone));
  return new Picture(width, height).oval(width / 2, height - 3, width / 2, 3, '#0a081468').over(body.outlined(INK));
}

const times = (count, row) => `${row} `.repeat(count);
const gap = (count) => times(count, '.');

const FLAMES = [
  `..o.. ..oo. .oyo. oyyyo oywyo .oyo.`,
  `...o. ..o.. .ooo. oyyo. oywyo .oyo.`,
  `.o... .oo.. .oyo. .oyyo oywyo .oyo.`,
];
export const FLAME_FRAMES = FLAMES.length;

/** Each stands on its last `solid` rows of cells, 1 by default. */
export const FURNITURE = {
  pillar: (stone) =>
    standing(
      `${gap(4)} ..444444444444.. .44444444444443. .43333333333332. .32222222222221. ..111111111110.. ...2332222110... ${times(15, '...3432322110...')}
       ...2322212100... ..344433333221.. .34444333333221. .23333222222110. .11111111111100.`,
      stone,
      [16, 32],
    ),
  statue: (stone) =>
    standing(
      symmetric(`${gap(5)} ......44 .....444 .....433 .....300 ..4..310 .443.331 .4434444 .4334343 .3324334 .3.23344 ...23324 ...23324 ...23324
       ....3324 ....3324 ....3324 ....3223 ...33223 ..444444 ..433333 ..322222 ..211111 ..2122YY ..211111 .3333333 .1111111`),
      stone,
      [16, 32],
    ),
  tomb: (stone) =>
    standing(
      symmetric(`. ...44444 ..443333 .4433333 .43333ww .4333www .4333w2w .43333ww .4332222 .4324444 .432434y .43243yy .432434y .432244y .433244y .433244Y
       .4333243 .4333243 .4333243 .4333243 .4333243 .4333442 .4333222 .4333333 .4444444 .2222222 ..111111 ..121212 ..111111 .2222222 .0000000`),
      stone,
      [16, 32],
    ),
  altar: (stone) =>
    standing(
      symmetric(`....y........... ....o........... ..44w444444rrrrr .433w333333rYrry .433b333333rrryy .4333333333rYrry .4444444444rrrrr .2222222222RRRRR
       ..111111111RYRRy ..121212121RRRyy ..121212121RYRRy ..111111111YYYYY .222222222222222 .000000000000000`).replace(
        /^/,
        '. ',
      ),
      stone,
      [32, 16],
    ),
  grave: (stone) =>
    standing(
      symmetric(
        `. ......44 .....443 ....4333 ....4331 ....4311 ....4331 ....4331 ....4333 ....3322 ....3222 ...G2222 ..hGh111 ..mNmmNm ...mmmmm`,
      ),
      stone,
    ),
  barrel: (stone) =>
    standing(
      symmetric(
        `. .....NNN ....Nnnn ...Nnnnn ...NnNNN ...zNnnn ...NzSSS ...NnNnn ...NnNnn ...zNNnn ...NzSSS ...mNmNN ...mNmNN ....mmmm`,
      ),
      stone,
    ),
  crate: (stone) =>
    standing(
      symmetric(
        `. . ..nnnnnn ..nNNNNN ..nNnnnn ..nNNNNN ..nnnnnn ..mmmmmm ..NnNmmm ..NmnNmm ..NmmnNm ..NmmmnN ..NmnNmm ..NNNNNN ..mmmmmm`,
      ),
      stone,
    ),
  urn: (stone) =>
    standing(
      symmetric(
        `. . . .....nnn .....nkk ......NN .....nnn ....nfnn ...nnnnn ...YyYyY ...Nnnnn ....NNnn .....NNN .....mmm`,
      ),
      stone,
    ),
  table: (stone) =>
    standing(
      symmetric(
        `. . ..nnnnnnnnnnnnnn .nnnnssnnnnnnnnn .nnnswwsnnnynnrr .NNNswwsNNNwNrrr .nnnnssnnnnwnnGG .nnnnnnnnnnnnnnn .NNNNNNNNNNNNNNN .nnnnnnnnnnnnnnn .mmmmmmmmmmmmmmm ..NN............ ..NN............ ..mm............`,
      ),
      stone,
      [32, 16],
    ),
  shelf: (stone) =>
    standing(
      `${gap(7)} .nnnnnnnnnnnnnn. .NNNNNNNNNNNNNN. ${['.NrrkuGGkkYpbkN.', '.NukbrrYkGGkppN.', '.NGpYkkbruukrkN.']
        .map((books) => `.NkkkkkkkkkkkkN. ${times(4, books)} .NnnnnnnnnnnnnN. .NmmmmmmmmmmmmN.`)
        .join(' ')} .mm..........mm.`,
      stone,
      [16, 32],
    ),
};

export const brazier = (stone, frame) =>
  standing(
    symmetric(`${gap(6)} ...SSSSS ..SRoooo ..SzRRoo ...zSSSS ....zzzz ......zz ......zS .....zSS ....zzzz`),
    stone,
  )
    .rows(FLAMES[frame], PALETTE, 4, 2)
    .rows(FLAMES[(frame + 1) % 3], PALETTE, 7, 1);

export const torch = (stone, frame) =>
  new Picture().rows(`zSSz .nN. .nN. .zz. .Nm.`, PALETTE, 6, 8).outlined(INK).rows(FLAMES[frame], PALETTE, 5, 2);

export const HANGINGS = {
  banner: () =>
    new Picture()
      .rows(
        symmetric(
          `. ..YnnnnN ...Rrrrr ...RYrrr ...RYrry ...RYryy ...RYrry ...RYrry ...RYrrr ...RYrrr ...RYrrR ...RYrR. ...RYR.. ...RR...`,
        ),
        PALETTE,
      )
      .outlined(INK),
  niche: (stone) =>
    new Picture().rows(
      symmetric(
        `. . .....333 ....3kkk ...3kkkk ..3kkkkk ..2kkkww ..2kkwww ..2kkwkw ..2kkbww ..2kbkbk ..2bBbBb ..444444 ..111111`,
      ),
      paletteOf(stone),
    ),
  chains: () =>
    new Picture().rows(
      symmetric(`. . ...zS... ...Sk... ....S... ...Sk... ....S... ...Sk... ....S... ...SSS.. ...SkS.. ...zzz..`),
      PALETTE,
    ),
};

const lying = (rows, left, top) => (stone) => {
  const thing = new Picture().rows(rows, paletteOf(stone), left, top);
  return new Picture().paint((x, y) => thing.at(x, y - 1)[3] && '#0a081470').over(thing);
};

const stain = (color, name, size) => () =>
  new Picture().paint((x, y) => {
    const reach = size * (0.55 + 0.6 * noise(name, x >> 1, y >> 1));
    return Math.hypot(x - 7.5, 1.25 * (y - 7.5)) < reach && mix(color, INK, 0.2 * noise(name, x, y)).slice(0, 7) + 'b0';
  });

export const LITTER = {
  bones: lying(`.b........ bwb....b.. ..wb..bwb. ...wb..... ....wbb... ....bb..b. .B.....wb.`, 3, 4),
  skull: lying(`.www.... wwwww... wkwkw... bwwwb..b .b.b..wb`, 4, 6),
  rubble: lying(`..43...... .4332...3. .2221..... ......43.. 3....432.. .....221..`, 3, 5),
  candles: lying(`...y.... ...o.... y..w.... o..w...y w..b...o w.bbb..w b......b`, 4, 4),
  coins: lying(`....y..... ..yywy..y. .yYyyYy... yYyYyyYy.. .YYYYYY..y y.........`, 3, 6),
  blood: stain('#8a1f30', 'blood', 5),
  moss: stain('#47784a', 'moss', 7),
  drain: (stone) =>
    new Picture().rows(
      symmetric(`. . . ...11111 ...1zzzz ${times(5, '...1zkzk')} ...1zzzz ...33333`),
      paletteOf(stone),
    ),
};

/** For the top left corner of a room. */
export const cobweb = () =>
  new Picture().paint((x, y) => {
    const [spoke, ring] = [
      x === y || x === 3 * y || y === 3 * x,
      [5, 9, 13].includes(x + y + Math.round(Math.min(x, y) / 2)),
    ];
    return x + y < 14 && (spoke || ring) && '#d9d6e880';
  });

export const stairs = (stone) =>
  new Picture().box(0, 0, 16, 16, INK).paint((x, y) => {
    if (x === 0 || x === 15 || y === 0) return stone[x === 15 ? 2 : 4];
    return x > 1 && x < 14 && y > 1 && mix(stone[[4, 3, 1][(y - 2) % 3]], INK, Math.min(1, (15 - y) / 13));
  });

/** Across a doorway in a wall that runs from left to right. */
export const gate = () =>
  new Picture()
    .rows(symmetric(`. . . YYYYYYYY nNnnNnnN nNnnNnnN zSzzzzyy nNnnNnyk nNnnNnyk zSzzzzYy nNnnNnnN YYYYYYYY`), PALETTE)
    .outlined(INK);

/** A pool of light in bands, as wide as five cells. With `half`, it falls from a wall and not behind it. */
export const glow = (color, half) =>
  new Picture(80, 80).paint((x, y) => {
    const strength = Math.max(0, 1 - Math.hypot(x - 39.5, y - 39.5) / 40);
    const band = Math.floor(strength ** 1.5 * 7 + ((x + y) % 2) * 0.35);
    return band > 0 && !(half && y < 32) && faded(color, band * 0.06);
  });
