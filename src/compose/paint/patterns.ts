// The walls and floor around a cell, as one number, and how far two such patterns are apart.
import { type Point, SIDES } from '../../core/geometry.ts';
import { GLYPHS } from '../../model/shape.ts';

/** What a cell is to a painter. A wall that shows its face counts from 1, up from the floor below it. */
export const TOP = 0;
export const MOST_FACES = 3;
export const FLOOR = 4;
/** Added where no piece lies. Such a cell goes on as its neighbour does: wall beyond a wall, floor beyond a door. */
const VOID = 16;
/** A neighbour has half a byte of a pattern, so the kinds of cell from this one on are alike there. */
const LAST_KIND = 7;

const { solid, outside, open, ...OTHERS } = GLYPHS;
const STATES = new Uint8Array(128).fill(FLOOR);
[STATES[solid.charCodeAt(0)], STATES[outside.charCodeAt(0)]] = [TOP, VOID];
Object.values(OTHERS).forEach((glyph, index) => (STATES[glyph.charCodeAt(0)] = FLOOR + 1 + index));

export const stateOfGlyph = (glyph: string) => STATES[glyph.charCodeAt(0)];
export const isVoid = (state: number) => state >= VOID;
export const withoutVoid = (state: number) => state % VOID;
export const isWall = (state: number) => withoutVoid(state) < FLOOR;

/** The cell itself, its sides, its corners, and then those two away. Corner `i` lies between sides `i` and `i + 1`. */
export const AROUND: Point[] = [
  [0, 0],
  ...SIDES,
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
  ...SIDES.map(([x, y]): Point => [2 * x, 2 * y]),
];

/** How far from a cell its pattern looks. */
const REACH = 2 + MOST_FACES;

/** The states of a piece or a level, with a rim of void round them. */
export class StateGrid {
  readonly states: Uint8Array;
  readonly stride: number;

  constructor(width: number, height: number, stateAt: (cell: number) => number) {
    const stride = (this.stride = width + 2 * (REACH + 1));
    const states = (this.states = new Uint8Array(stride * (height + 2 * (REACH + 1))).fill(VOID));
    const floor: number[] = [];
    for (let y = 0, cell = 0; y < height; y++) {
      for (let x = 0, at = this.indexOf(0, y); x < width; x++, at++) {
        states[at] = stateAt(cell++);
        if (!isWall(states[at])) floor.push(at);
      }
    }
    // A way that leaves the drawing goes straight on, for as far as a pattern's cells lie.
    for (const step of [1, stride, -1, -stride]) {
      for (const from of floor) {
        for (let at = from + step; at !== from + 3 * step && states[at] === VOID; at += step)
          states[at] += states[from];
      }
    }
  }

  indexOf = (x: number, y: number) => (y + REACH + 1) * this.stride + x + REACH + 1;

  /** `across` and `down` are the steps that the pattern takes for its own axes. */
  patternAt(
    x: number,
    y: number,
    faces: number,
    across: readonly number[] = [1, 0],
    down: readonly number[] = [0, 1],
  ): number {
    const { states, stride } = this;
    const [centre, right, below] = [this.indexOf(x, y), across[1] * stride + across[0], down[1] * stride + down[0]];
    let pattern = 0;
    for (const [dx, dy] of AROUND) {
      const at = centre + dx * right + dy * below;
      let height = 0;
      // A wall of one row is all top, or else the floor behind it would lose its rim.
      if (isWall(states[at]) && isWall(states[at - below]))
        for (let up = faces; up; up--) if (!isWall(states[at + up * below])) height = up;
      const kind = withoutVoid(states[at]) + height;
      pattern = at === centre ? kind : pattern * 16 + 2 * Math.min(kind, LAST_KIND) + Number(isVoid(states[at]));
    }
    return pattern;
  }
}

/** The state of each cell of `AROUND`. */
export function statesIn(pattern: number): number[] {
  const states = [];
  for (let i = AROUND.length; --i; pattern = Math.floor(pattern / 16))
    states[i] = ((pattern % 16) >> 1) + (pattern % 2) * VOID;
  states[0] = pattern;
  return states;
}

/** Whether a neighbour is more of what the cell is: a wall's top, one row of its face, or anything that is no wall. */
export const isKin = (centre: number, other: number) =>
  isWall(centre) ? withoutVoid(other) === centre : !isWall(other);

/** A wall on the wrong side shows far more than a wrong corner, and that more than anything two cells away. */
export const COSTS = { side: 64, corner: 16, hiddenCorner: 2, far: 1 };

function differenceOf(centre: number, a: number, b: number): number {
  if (a === b) return 0;
  if (isKin(centre, a) !== isKin(centre, b)) return 1;
  // A ledge or a ladder ends, and a face ends against a wall or in the open.
  const isSame = (state: number) => withoutVoid(state) === Math.min(centre, LAST_KIND);
  const isEnd = centre > FLOOR ? isSame(a) !== isSame(b) : centre % FLOOR && isWall(a) !== isWall(b);
  return isEnd ? 1 / 2 : 1 / 16;
}

/** What it costs to show the tiles of one pattern in a cell of another. Their centres are alike. */
export function costBetween(wanted: number[], other: number[]): number {
  const [centre] = wanted;
  let total = 0;
  for (let i = 1; i < wanted.length; i++) {
    const difference = differenceOf(centre, wanted[i], other[i]);
    if (!difference) continue;
    const isShown = i > 4 && i < 9 && isKin(centre, wanted[i - 4]) && isKin(centre, wanted[((i - 4) % 4) + 1]);
    total += difference * (i < 5 ? COSTS.side : i > 8 ? COSTS.far : isShown ? COSTS.corner : COSTS.hiddenCorner);
  }
  return total;
}
