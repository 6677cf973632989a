// Floods through a mask of open cells, side by side. A cell is `y * width + x`.

/** Steps to the cells beside a cell, in the order of `SIDES`. */
export const neighbourSteps = (width: number) => [1, width, -1, -width];

/** 1 for each glyph of some rows that passes a test. */
export function maskWhere(rows: readonly string[], test: (glyph: string, cell: number) => boolean): Uint8Array {
  const glyphs = rows.join('');
  const mask = new Uint8Array(glyphs.length);
  for (let cell = 0; cell < mask.length; cell++) if (test(glyphs[cell], cell)) mask[cell] = 1;
  return mask;
}

function seedRuns(open: Uint8Array, from: number, to: number, seeds: number[]): void {
  for (let cell = from, before = 0; cell < to; before = open[cell++]) if (open[cell] > before) seeds.push(cell);
}

/** Clears all of `open` that the seeds lead to, and labels it in `into`. It goes by runs, since a world has millions of cells. */
function drain(open: Uint8Array, width: number, seeds: number[], into: Uint8Array | Int32Array, label: number): number {
  let area = 0;
  for (let cell; (cell = seeds.pop()) !== undefined;) {
    if (!open[cell]) continue;
    const left = cell - (cell % width);
    const row = open.subarray(left, left + width);
    const end = row.indexOf(0, cell - left);
    const from = left + row.lastIndexOf(0, cell - left) + 1;
    const to = left + (end < 0 ? width : end);
    open.fill(0, from, to);
    into.fill(label, from, to);
    area += to - from;
    if (left) seedRuns(open, from - width, to - width, seeds);
    if (left + width < open.length) seedRuns(open, from + width, to + width, seeds);
  }
  return area;
}

/** 1 for each cell that the seeds lead to, through those that are 1 in `open`. */
export function regionFrom(open: Uint8Array, width: number, seeds: number[]): Uint8Array {
  const region = new Uint8Array(open.length);
  drain(open.slice(), width, [...seeds], region, 1);
  return region;
}

/** Numbers the regions from 1, in the order of their first cells. Closed cells have the label 0, and it has no area. */
export function labelRegions(open: Uint8Array, width: number): { labels: Int32Array; areas: number[] } {
  const [left, labels, areas] = [open.slice(), new Int32Array(open.length), [0]];
  for (let cell = 0; (cell = left.indexOf(1, cell)) >= 0;) areas.push(drain(left, width, [cell], labels, areas.length));
  return { labels, areas };
}

/** A cell of the largest region, if there is any. */
export function widestRegion(open: Uint8Array, width: number): number[] {
  const { labels, areas } = labelRegions(open, width);
  const widest = areas.reduce((best, area, label) => (area > areas[best] ? label : best), 0);
  return widest ? [labels.indexOf(widest)] : [];
}
