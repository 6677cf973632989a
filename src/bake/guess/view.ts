// Whether rooms are seen from above or from the side. Their words and their shapes each have a vote.
import { sum } from '../../core/maths.ts';
import { listed } from '../../core/words.ts';
import type { View } from '../../model/directions.ts';
import { doorCells, glyphIn, GLYPHS } from '../../model/shape.ts';
import { wordsOf } from '../drawn/select.ts';
import { doorsAtOpenings } from '../shapes/runs.ts';

const WORDS: Record<View, RegExp> = {
  side: /\b(ladders?|platforms?|platformer|one ?way|jump|gravity|parallax|ceiling|sky|clouds?|ledges?|slopes?|ropes?|sidescroller|(metroid|grid)?vania)\b/,
  top: /\b(floors?|top ?down|carpets?|rugs?|roofs?|north|south)\b/,
};

/** Evidence for a view, and how much it counts. */
export interface Sign {
  view: View;
  weight: number;
  reason: string;
}

export function signsInNames(names: Iterable<string>): Sign[] {
  const all = [...new Set(names)];
  return (['side', 'top'] as const).flatMap((view) => {
    const found = all.filter((name) => WORDS[view].test(wordsOf(name).join(' ')));
    // One name may mislead: dungeons have ladders, and platformers have floors.
    return found.length
      ? { view, weight: Math.min(found.length, 2), reason: `names such as ${listed(found.slice(0, 2))}` }
      : [];
  });
}

/** How many open cells lie between a cell and the first solid one, upward or downward. */
function clearance(rows: string[], x: number, y: number, way: number): number {
  let cells = 0;
  while (![GLYPHS.solid, GLYPHS.outside].includes(glyphIn(rows, x, y + way * (cells + 1)) as '#')) cells++;
  return cells;
}

/** Where things fall, a door in a side wall stands on the floor with air above it. From above, it lies anywhere. */
function signsInDoors(rooms: string[][]): Sign[] {
  const sills = rooms.flatMap((rows) =>
    doorsAtOpenings(rows)
      .filter(({ facing, width }) => facing[0] && 2 * width < rows.length)
      .flatMap((door) => {
        const cells = doorCells(door);
        const [[x, top], [, bottom]] = [cells[0], cells.at(-1)!];
        for (let inside = x; glyphIn(rows, inside, top) !== GLYPHS.outside; inside -= door.facing[0]) {
          if (glyphIn(rows, inside, top) === GLYPHS.solid) break;
          const [above, below] = [clearance(rows, inside, top, -1), clearance(rows, inside, bottom, 1)];
          if (above || below) return above && !below ? 1 : below && !above ? -1 : 0;
        }
        return [];
      }),
  );
  if (sills.length < 2) return [];
  const lean = sum(sills) / sills.length;
  return lean >= 0.4
    ? [{ view: 'side', weight: 2, reason: 'doors that stand on the floor' }]
    : [{ view: 'top', weight: 1, reason: 'doors that do not stand on a floor' }];
}

/** Ladders, and ledges: walls of one cell's thickness that run across the page far more often than down it. */
function signsInLedges(rooms: string[][]): Sign[] {
  let [across, down, climbs] = [0, 0, 0];
  for (const rows of rooms) {
    const isOpen = (x: number, y: number) => glyphIn(rows, x, y) === GLYPHS.open;
    rows.forEach((row, y) => {
      for (let x = 0; x < row.length; x++) {
        if (row[x] === GLYPHS.ladder && glyphIn(rows, x, y + 1) === GLYPHS.ladder) climbs++;
        if (row[x] === GLYPHS.platform && row[x + 1] === GLYPHS.platform) climbs++;
        if (row[x] !== GLYPHS.solid) continue;
        across += Number(isOpen(x, y - 1) && isOpen(x, y + 1));
        down += Number(isOpen(x - 1, y) && isOpen(x + 1, y));
      }
    });
  }
  const signs: Sign[] = climbs ? [{ view: 'side', weight: 2, reason: 'ladders or platforms' }] : [];
  const hasLedges = across > 3 * down && across > 2 * rooms.length;
  return hasLedges ? [...signs, { view: 'side', weight: 1, reason: 'ledges' }] : signs;
}

/** Ground has to be there, and a ceiling need not. */
function signsInGround(rooms: string[][]): Sign[] {
  const solidIn = (rows: string[]) => rows.join('').replace(/[^#]/g, '').length / rows.join('').length;
  const third = (rows: string[]) => Math.ceil(rows.length / 3);
  const lean =
    sum(rooms.map((rows) => solidIn(rows.slice(-third(rows))) - solidIn(rows.slice(0, third(rows))))) / rooms.length;
  return lean > 0.1 ? [{ view: 'side', weight: 1, reason: 'more solid below than above' }] : [];
}

export const signsInCells = (rooms: string[][]) => [
  ...signsInLedges(rooms),
  ...signsInGround(rooms),
  ...signsInDoors(rooms),
];

export function viewFrom(signs: Sign[]): { view: View; note: string } {
  const votes = (view: View) => sum(signs.map((sign) => (sign.view === view ? sign.weight : 0)));
  const view = votes('side') > votes('top') ? 'side' : 'top';
  const reasons = signs.filter((sign) => sign.view === view).map(({ reason }) => reason);
  const why = reasons.length ? `going by ${reasons.join('; ')}` : 'since nothing speaks for `side`';
  return { view, note: `Seen from ${view === 'top' ? 'above' : 'the side'}, ${why}.` };
}
