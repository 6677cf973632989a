import { entryOf, memo } from '../../core/memo.ts';
import { type Door, doorCells, GLYPHS } from '../../model/shape.ts';
import type { Variant } from '../variants.ts';
import { rockRuns } from './rock-runs.ts';
import { NO_RUNS, type Runs, runsWhere, subtract, unite } from './runs.ts';

const LAYERS = ['open', 'hazards', 'ladders', 'platforms', 'walls'] as const;

/**
 * Geometry as runs, by the number of a band or of the line along its top. `open`, `hazards` and `ladders` fill bands.
 * `platforms` and `walls`, which are outlines, lie on lines. An upright outline is where two runs of `open` touch.
 */
export type Field = Record<(typeof LAYERS)[number], Runs[]>;

/** By this much, what is open beyond a door overlaps what is open before it, and so joins it. */
export const BRIDGE = 1e-7;

/** The cells with the doors that are not open walled, and a ladder that ends at an open door carried through it. */
export function withDoors({ cells, doors, thin }: Variant, open: Door[]): string[][] {
  const rows = cells!.map((row) => [...row]);
  if (thin) return rows;
  for (const [x, y] of doors.filter((door) => !door.optional).flatMap(doorCells))
    if (rows[y]?.[x]) rows[y][x] = GLYPHS.solid;
  for (const door of open) {
    for (const [x, y] of doorCells(door).reverse()) {
      const drawn = cells![y]?.[x];
      if (!drawn) continue;
      const plain = door.facing[1] && rows[y - door.facing[1]]?.[x] === GLYPHS.ladder ? GLYPHS.ladder : GLYPHS.open;
      rows[y][x] = drawn === GLYPHS.solid || drawn === GLYPHS.open ? plain : drawn;
    }
  }
  return rows;
}

const rockBands = memo((_: Variant) => new Map<number, Runs[]>());

function drawVariant(variant: Variant, open: Door[], perCell: number): Field {
  const [width, height] = variant.size;
  const rows = withDoors(variant, open);
  const glyphAt = (x: number, y: number) => rows[y]?.[x] ?? GLYPHS.outside;
  const isOpen = (x: number, y: number) => glyphAt(x, y) !== GLYPHS.outside && glyphAt(x, y) !== GLYPHS.solid;
  const isRim = (x: number, inner: number, outer: number) => isOpen(x, inner) && glyphAt(x, outer) === GLYPHS.outside;
  const rock = entryOf(rockBands(variant), perCell, () =>
    variant.rock ? rockRuns(variant.rock, perCell, height * perCell) : [],
  );
  const field: Field = { open: [], hazards: [], ladders: [], platforms: [], walls: [] };
  for (let y = 0; y <= height; y++) {
    const runsOf = (glyph: string) => runsWhere(width, (x) => glyphAt(x, y) === glyph);
    const [cells, hazards, ladders] = [
      runsWhere(width, (x) => isOpen(x, y)),
      runsOf(GLYPHS.hazard),
      runsOf(GLYPHS.ladder),
    ];
    for (let band = y * perCell; band < (y + 1) * perCell && y < height; band++) {
      field.open[band] = subtract(cells, rock[band]);
      field.hazards[band] = hazards;
      field.ladders[band] = ladders;
    }
    field.platforms[y * perCell] = runsOf(GLYPHS.platform);
    field.walls[y * perCell] = runsWhere(width, (x) => isRim(x, y, y - 1) || isRim(x, y - 1, y));
  }
  for (const { at, facing, width } of open) {
    const line = Math.round(at[1] * perCell);
    if (facing[1]) field.walls[line] = subtract(field.walls[line] ?? NO_RUNS, [at[0] - width / 2, at[0] + width / 2]);
    // Only one side reaches across, so that rock on the other side still closes the way.
    for (
      let band = Math.round((at[1] - width / 2) * perCell);
      facing[0] > 0 && band < (at[1] + width / 2) * perCell;
      band++
    )
      field.open[band] = field.open[band]?.map((x, i) => (i % 2 && x === at[0] ? x + BRIDGE : x));
  }
  return field;
}

const DRAWINGS_KEPT = 32;
const drawingsOf = memo((_: Variant) => new Map<string, Field>());

/** Gathers pieces into one field. */
export class FieldBuilder {
  private readonly perCell: number;
  private readonly pairs: Record<keyof Field, number[][]> = {
    open: [],
    hazards: [],
    ladders: [],
    platforms: [],
    walls: [],
  };

  constructor(perCell: number) {
    this.perCell = perCell;
  }

  add(layer: keyof Field, band: number, low: number, high: number): void {
    (this.pairs[layer][band] ??= []).push(low, high);
  }

  /** `open` lists the doors in use, in the variant's space. */
  place(variant: Variant, open: Door[], left: number, top: number): void {
    const key =
      this.perCell +
      open
        .map(({ at, facing, width }) => ` ${at[0]},${at[1]},${facing[0]},${width}`)
        .sort()
        .join('');
    const drawing = entryOf(drawingsOf(variant), key, () => drawVariant(variant, open, this.perCell), DRAWINGS_KEPT);
    for (const layer of LAYERS) {
      drawing[layer].forEach((runs, band) => {
        for (let i = 0; i < runs?.length; i += 2)
          this.add(layer, top * this.perCell + band, runs[i] + left, runs[i + 1] + left);
      });
    }
  }

  finish(): Field {
    const length = this.pairs.open.length + 2;
    const layerOf = (pairs: number[][]) =>
      Array.from({ length }, (_, band) => (pairs[band] ? unite(pairs[band]) : NO_RUNS));
    return Object.fromEntries(LAYERS.map((layer) => [layer, layerOf(this.pairs[layer])])) as Field;
  }
}
