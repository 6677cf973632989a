import { type Point, SIDES, type Vec } from '../core/geometry.ts';
import { tidy } from '../core/maths.ts';
import { memo } from '../core/memo.ts';
import { type Door, glyphIn, GLYPHS, type Shape } from '../model/shape.ts';
import { rockRuns } from '../play/movement/rock-runs.ts';
import { runsWhere, subtract } from '../play/movement/runs.ts';
import { sharedWidth } from './door-distance.ts';

/** A stretch of a piece's outline that no rock or solid cell closes. */
export interface Gap {
  at: Vec;
  facing: Vec;
  width: number;
}

/** The shell is looked at in a strip one cell over this many thick. */
const THINNESS = 4096;

/** How far rock may be from where the rules want it. */
const SHELL_SLACK = 0.2;

const gapsOf = memo((shape: Shape) => gapsInShell(shape));

/** The gaps that are wider than the slack; with `butDoors`, once their doors are taken from them. */
export const strayGapsOf = (shape: Shape, butDoors: boolean) =>
  gapsOf(shape).filter(
    (gap) =>
      (butDoors ? shape.doors : []).reduce((left, door) => left - sharedWidth(gap, door), gap.width) > SHELL_SLACK,
  );

export const isBlocked = (shape: Shape, door: Door) =>
  !gapsOf(shape).some((gap) => sharedWidth(gap, door) > door.width - SHELL_SLACK);

export function gapsInShell({ cells, rock = [], size }: Pick<Shape, 'cells' | 'rock' | 'size'>): Gap[] {
  const gaps: Gap[] = [];
  for (const [dx, dy] of SIDES) {
    // Upright sides are handled as level ones, with x and y swapped.
    const swap = (a: number, b: number): Point => (dx ? [b, a] : [a, b]);
    const glyphAt = ([x, y]: Point) => glyphIn(cells!, x, y);
    const [length, rows] = swap(size[0], size[1]);
    const out = dx + dy;
    for (let row = 0; row < rows; row++) {
      const open = runsWhere(length, (along) => {
        const glyph = glyphAt(swap(along, row));
        return glyph !== GLYPHS.outside && glyph !== GLYPHS.solid && glyphAt(swap(along, row + out)) === GLYPHS.outside;
      });
      if (!open.length) continue;
      const line = row + Number(out > 0);
      const inward = rock.map((polygon) =>
        polygon.map(([x, y]) => swap(x, y)).map(([a, b]): Point => [a, (line - b) * out]),
      );
      const runs = subtract(open, rockRuns(inward, THINNESS, 1)[0]);
      for (let i = 0; i < runs.length; i += 2) {
        const width = tidy(runs[i + 1] - runs[i]);
        if (width > 0.01) gaps.push({ at: [...swap(tidy(runs[i] + width / 2), line), 0], facing: [dx, dy, 0], width });
      }
    }
  }
  return gaps;
}
