// Heroes, monsters and loot. A tile of the same class as an actor is that actor's picture.
import { Picture, symmetric } from './picture.mjs';

export const INK = '#120f1c';

// prettier-ignore
export const PALETTE = {
  k: INK, w: '#f1ead8', b: '#cfc4a8', B: '#948a78', s: '#d5dde8', S: '#8d9bb4', z: '#5a6482', y: '#ffd95e', Y: '#d9952f',
  o: '#ff8a2b', r: '#e2463f', R: '#93283a', g: '#8fdc5c', G: '#4a9c48', h: '#2d6340', c: '#a6f4ee', C: '#56b4c9',
  u: '#4a7fe0', U: '#31499c', p: '#a468d8', P: '#623a94', v: '#3c2660', n: '#b07a44', N: '#7a4c2e', m: '#4e2f24', f: '#f0b98d',
};

const HALVES = {
  start: `........ .......r ......rr .....sss ....ssss ....sSSS ....skkk ....sSSk ...SSuuu ..ssSuuy ..SSUuyy ..ff.Uuy .....NNn .....SS. ....zzz.`,
  skeleton: `........ .....www ....wwww ....wwww ....wkkw ....brkw .....www .....bkb .......b ...bwwww ..b.BkBw ..b..www ..w...Bb .....b.. ....ww..`,
  ghost: `........ ......cc ....cccc ...ccwww ...cwwww ...cwkkw ...cwkkw ..ccwwww .cccwwwk .c.ccwwk ...Ccccc ...CCccc ...CCCcC ...C.CC. ........`,
  bat: `........ ........ ........ ..p...p. .ppp..pP .pPPp.PP .PPPPPrP .PvPPPPP .P.vPvPw .....vPP ......v. ........`,
  slime: `........ ........ ........ ........ ........ ......gg ....gggg ...gwwgg ...gwggg ..gggkgg ..Gggkgg ..GGgggg .GGGGggg .hGGGGGG ..hhhhhh`,
  cultist: `........ .......r ......rr .....rrr ....rrRR ....rRkk ....rkyk ....rRkk ...rrrRR ..rrRrrY ..rRRrry ..ff.rrY ....Rrrr ....RRrr ...RRRRR`,
  lich: `....y..y ....yy.y ....Yyyr ....wwww ....wkkw ....bgkw ..p..www .ppp.bkb .pPppPPY .pPPpvvy .wbPpPvY .b.PpPvv ...PpPPv ..PPpPPv ..vPPvvv`,
  guard: `........ .......s .....sss ....ssss ...SSSSS ....ffff ....fkff .....fff ...SSrrr ..sSrryy ..SSrrry ..ff.RRr .....mmY .....zz. ....NNN.`,
  archer: `........ .......G ......GG .....GGg ....GGgg ....Ghhh ....Gfkf ....hfff ...GGGhh ..GGhGnn ..GhhGGn ..ff.hGG .....NNY .....mm. ....NNN.`,
  warlord: `..w..... ..w..zzz ..bwzSSS ...bzSSS ....zkkk ....zrrk .SS.zzkz SssSzzzz SSSzRrrY .zzzRrry .zS.RRrY .ff.mmmy ....RRRr ....zzz. ...SSSS.`,
  merchant: `........ .......y .....ppp ....pppp ...PPPPy ....ffff ....fkff ....wwff ...uwwww ..uuuwww ..uUuuuw ..ffUYyy ....Uuuu ....UUuu ....NN..`,
  chest: `........ ........ ........ ........ ...nYnnn ..nnynnn ..NnYnnn ..NNYNNN ..yyyyyy ..mmYmyk ..NnYnYy ..NnYnnn ..NNYNNN ..YYYYYY`,
  potion: `........ ........ ........ ........ .......n ......ss .......s ......sc .....srr .....rwr .....rrr .....Rrr ......RR`,
};

const WHOLES = {
  key: `................ ................ ................ ................ ................ ..yyy........... .yy.yy.......... .y...yyyyyyyyy.. .yY.YYYYYYyYyY.. ..YYY.....y.y... ..........Y.Y...`,
};

/** What a figure holds, drawn over it. */
const HELD = {
  start: [`..s ..s ..s ..s ..s ..s .yyy ..N`, 0, 3],
  skeleton: [`.S .S .S .S .S nnn`, 12, 5],
  guard: [`s s S n n n n n n n n n n`, 2, 1],
  archer: [`n.. wn. w.n w.n w.n w.n wn. n..`, 12, 6],
  lich: [`.g. gwg .g. .n. .n. .n. .n. .n. .n. .n. .n. .n.`, 13, 2],
};

export const FIGURES = [...Object.keys(HALVES), ...Object.keys(WHOLES)];

export function figure(name) {
  const body = new Picture().rows(WHOLES[name] ?? symmetric(HALVES[name]), PALETTE);
  if (HELD[name]) body.rows(HELD[name][0], PALETTE, ...HELD[name].slice(1));
  return new Picture().oval(8, 14.5, 6, 2, '#0a081460').over(body.outlined(INK));
}
