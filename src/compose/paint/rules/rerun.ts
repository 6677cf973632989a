// Runs a layer's LDtk rules again wherever the level differs from the drawing. Elsewhere its tiles stay as LDtk made them.
import { placePoint, unplaceVector } from '../../../core/geometry.ts';
import { entryOf, memo } from '../../../core/memo.ts';
import type { NumberedTileset } from '../../../model/art.ts';
import type { Match } from '../../../model/auto-rules.ts';
import type { Painting } from '../../tiles/painting.ts';
import { isOnGrid, type Stamp } from '../../tiles/stamps.ts';
import type { LevelCanvas } from '../canvas.ts';
import { isVoid } from '../patterns.ts';
import type { Repaints } from '../repaints.ts';
import { EMPTY, pointOfCell } from '../study.ts';
import { BEYOND, type ValueAt } from './match.ts';
import { isRunAgain, RuledPage } from './page.ts';
import { isInImage, type PlacedMatch } from './ruled.ts';

const pagesOf = memo((_: Painting) => new Map<string, RuledPage | false>());

function pageOf(painting: Painting, key: string, tilesets: NumberedTileset[]): RuledPage | false {
  return entryOf(pagesOf(painting), key, () => {
    const layer = painting.layers.find((each) => each.key === key);
    return layer !== undefined && isRunAgain(painting, layer) && new RuledPage(painting, layer, tilesets);
  });
}

/** Whose rules paint a cell. Without a stamp, nobody drew it. */
interface LevelPainter {
  page: RuledPage;
  stamp?: Stamp;
}

/** The IntGrid of a whole level. */
class Grid {
  readonly width: number;
  readonly height: number;
  /** As the art shows them: an edge with no wall may be shut and still look open. */
  readonly values: Int32Array;
  readonly painters: (LevelPainter | undefined)[];
  /** The cell of its page. */
  readonly sources: Int32Array;
  readonly scale: number;
  private readonly canvas: LevelCanvas;
  private readonly repaints: Repaints;

  constructor(canvas: LevelCanvas, repaints: Repaints, scale: number) {
    this.canvas = canvas;
    this.repaints = repaints;
    this.scale = scale;
    [this.width, this.height] = [canvas.width * scale, canvas.height * scale];
    this.values = new Int32Array(this.width * this.height).fill(BEYOND);
    this.sources = new Int32Array(this.values.length);
    this.painters = new Array(this.values.length);
  }

  /** A whole piece takes its own cells, and those beyond its outline that it has tiles for. A part takes those that hold a value. */
  addDrawn(page: RuledPage, stamp: Stamp): void {
    const { canvas, scale } = this;
    const [painter, [left, top]] = [{ page, stamp }, page.rules.auto.corner];
    page.values.forEach((drawn, source) => {
      const [column, row] = pointOfCell(page, source);
      const [x, y] = placePoint(stamp.pose, [left + (column + 0.5) / scale, top + (row + 0.5) / scale]);
      const cell = canvas.cellAt(Math.floor(x), Math.floor(y));
      if (cell < 0) return;
      const isLoose = isVoid(canvas.states[cell]) && page.stored.has(source);
      if (stamp.replaces ? !drawn : canvas.stamps[canvas.owners[cell]] !== stamp && !isLoose) return;
      const isKept = stamp.replaces || stamp.unseen.has(canvas.sources[cell]);
      const repaint = isKept ? undefined : this.repaints.in(page.gridKey).get(cell);
      const at = Math.floor(y * scale) * this.width + Math.floor(x * scale);
      this.values[at] = repaint ? (repaint.stack[0]?.tile.id ?? 0) : drawn;
      this.painters[at] = painter;
      this.sources[at] = source;
    });
  }

  addBlank(painter: LevelPainter, cell: number): void {
    const [[x, y], { scale }] = [pointOfCell(this.canvas, cell), this];
    for (let i = 0; i < scale * scale; i++) {
      const at = (y * scale + Math.floor(i / scale)) * this.width + x * scale + (i % scale);
      this.values[at] = this.repaints.stackAt(painter.page.gridKey, cell)[0]?.tile.id ?? 0;
      this.painters[at] = painter;
    }
  }

  private valueAt = (x: number, y: number) =>
    x < 0 || y < 0 || x >= this.width || y >= this.height ? BEYOND : this.values[y * this.width + x];

  /** A wall written as text may be thinner than the rules expect, so what lies beyond it goes on as it does. */
  private onwardFrom(x: number, y: number): ValueAt {
    return (dx, dy) => {
      while (this.valueAt(x + dx, y + dy) === BEYOND) [dx, dy] = [dx - Math.sign(dx), dy - Math.sign(dy)];
      return this.valueAt(x + dx, y + dy);
    };
  }

  matchesAt(x: number, y: number, { page, stamp }: LevelPainter): Match[] {
    const { rules, avoidedKey } = page;
    const cell = this.canvas.cellAt(Math.floor(x / this.scale), Math.floor(y / this.scale));
    if (avoidedKey && this.repaints.stackAt(avoidedKey, cell) !== EMPTY) return [];
    if (!stamp) return rules.run(x, y, this.onwardFrom(x, y), rules.noiseAt(x, y));

    const source = this.sources[y * this.width + x];
    const [column, row] = pointOfCell(page, source);
    const drawn = page.valuesAround(column, row);
    const onward = this.onwardFrom(x, y);
    const around: ValueAt = (dx, dy) => {
      const value = this.valueAt(x + dx, y + dy);
      if (value !== BEYOND) return value;
      if (this.canvas.isFilled) return onward(dx, dy);
      // A margin that was cropped off still counts where nothing else lies.
      const [backX, backY] = unplaceVector(stamp.pose, [dx, dy]);
      return drawn(backX, backY);
    };
    if (stamp.pose.turn || stamp.pose.mirror)
      return rules.run(x, y, around, page.noiseAt(column, row, rules.noiseAt(x, y)));
    for (let dy = -rules.reach; dy <= rules.reach; dy++) {
      for (let dx = -rules.reach; dx <= rules.reach; dx++) {
        // In the piece's own coordinates, the dice fall as they did and stamps stay in step.
        if (around(dx, dy) !== drawn(dx, dy))
          return rules.run(column, row, around, page.noiseAt(column, row, rules.noiseAt(x, y)));
      }
    }
    return page.stored.get(source) ?? [];
  }
}

/** The tiles of a layer in the order of drawing, and the stamps that they stand for. Undefined if it has no rules. */
export function runRules(
  key: string,
  stamps: Stamp[],
  canvas: LevelCanvas,
  repaints: Repaints,
  tilesets: NumberedTileset[],
) {
  let grid: Grid | undefined;
  const pages = new Set<RuledPage>();
  const gridFor = (page: RuledPage | false) => {
    if (!page) return undefined;
    grid ??= new Grid(canvas, repaints, page.scale);
    if (grid.scale === page.scale) pages.add(page);
    return pages.has(page) ? grid : undefined;
  };
  const painterOf = memo((painting: Painting) => ({ page: pageOf(painting, key, tilesets) }));
  for (const [cell, { study }] of canvas.blanks) {
    const painter = painterOf(study.painting);
    gridFor(painter.page)?.addBlank(painter as LevelPainter, cell);
  }
  const covered = stamps.filter((stamp) => {
    const page = isOnGrid(stamp.pose) && pageOf(stamp.painting, key, tilesets);
    gridFor(page)?.addDrawn(page as RuledPage, stamp);
    return pages.has(page as RuledPage);
  });
  if (!grid) return undefined;

  const byRule = new Map(
    [...pages].flatMap(({ rules }) => [...rules.byUid.values()].map((rule) => [rule, [] as PlacedMatch[]])),
  );
  grid.painters.forEach((painter, at) => {
    const [column, row] = pointOfCell(grid!, at);
    for (const match of grid!.matchesAt(column, row, painter!))
      byRule.get(match.rule)!.push({ page: painter!.page, column, row, match });
  });
  return {
    covered: new Set(covered),
    pages: [...pages],
    tiles: [...byRule.values()].reverse().flat().filter(isInImage),
  };
}
