// What takes up room on the cell grid, and how far apart each two kinds must stay.

/** A piece. Where walls are shared, its boxes stop short of its right and bottom sides by that many cells. */
export const SOLID = 0;
/** A corridor's floor. Its walls take no room, since it shares them with anything. */
export const DUG = 1;
/** Cells at the edge of a piece that are no wall, so that a corridor beside them needs a wall of its own. */
export const OPEN = 2;

export interface CellBox {
  kind: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** By kind, the cells needed after one box and before another, along either axis. */
export type Gaps = number[][];

/** Further than any two boxes overlap, and a whole number, which keeps the sums quick. */
const ANY = -1e7;

export const gapsFor = (shared: number): Gaps => [
  [0, shared, ANY],
  [0, 1, 1],
  [ANY, 1, ANY],
];

/** Whether two boxes are too close, with the second moved by (x, y). */
export function collide(gaps: Gaps, a: CellBox, b: CellBox, x: number, y: number): boolean {
  const afterA = gaps[a.kind][b.kind];
  const afterB = gaps[b.kind][a.kind];
  return (
    b.left + x < a.right + afterA &&
    a.left < b.right + x + afterB &&
    b.top + y < a.bottom + afterA &&
    a.top < b.bottom + y + afterB
  );
}

/** Runs of cells, each merged with the same run in the rows below. */
export function boxesWhere(kind: number, width: number, height: number, holds: (x: number, y: number) => boolean) {
  const boxes: CellBox[] = [];
  let above = new Map<number, CellBox>();
  for (let y = 0; y < height; y++) {
    const row = new Map<number, CellBox>();
    for (let x = 0; x < width; x++) {
      const left = x;
      while (x < width && holds(x, y)) x++;
      if (x === left) continue;
      let box = above.get(left);
      if (box?.right === x) box.bottom++;
      else boxes.push((box = { kind, left, top: y, right: x, bottom: y + 1 }));
      row.set(left, box);
    }
    above = row;
  }
  return boxes;
}

export function boxRound(boxes: CellBox[]): CellBox {
  const round = { ...boxes[0] };
  for (const { left, top, right, bottom } of boxes) {
    round.left = Math.min(round.left, left);
    round.top = Math.min(round.top, top);
    round.right = Math.max(round.right, right);
    round.bottom = Math.max(round.bottom, bottom);
  }
  return round;
}

export const widened = ({ kind, left, top, right, bottom }: CellBox, by: number): CellBox => ({
  kind,
  left: left - by,
  top: top - by,
  right: right + by,
  bottom: bottom + by,
});

export const shiftedBox = ({ kind, left, top, right, bottom }: CellBox, x: number, y: number): CellBox => ({
  kind,
  left: left + x,
  top: top + y,
  right: right + x,
  bottom: bottom + y,
});
