import type { Point, Polygon } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { type Opening, withDoors } from '../../model/doorways.ts';
import type { Door } from '../../model/shape.ts';
import type { Variant } from '../../space/variants.ts';
import { type Body, rowAsMet } from './body.ts';
import { rockRuns } from './rock-runs.ts';
import { addRun, NO_RUNS, type Runs, runsMatching, subtract, unite } from './runs.ts';

const LAYERS = ['open', 'hazards', 'ladders', 'platforms', 'walls'] as const;
type RunLayer = (typeof LAYERS)[number];

/**
 * Geometry as runs, by the number of a band or of the line along its top. `open`, `hazards` and `ladders` fill bands.
 * `platforms` and `walls`, which are outlines, lie on lines. An upright outline is where two runs of `open` touch.
 */
export interface RunField extends Record<RunLayer, Runs[]> {
  /** As it was drawn, with how far it is moved right and down. */
  rock: [Polygon[], number, number][];
}

/** By this much, what is open beyond a door overlaps what is open before it, and so joins it. */
export const BRIDGE = 1e-7;

/** A variant's share of a field, packed since there are many: a layer's index, a band and the two ends of a run, repeated. */
type Drawing = Float64Array;

const [OPEN, HAZARDS, LADDERS, PLATFORMS, WALLS] = LAYERS.keys();

const rockBands = memo((_: Variant) => new Map<number, Runs[]>());

function draw(drawing: number[], layer: number, band: number, runs: Runs): void {
  for (let i = 0; i < runs.length; i += 2) drawing.push(layer, band, runs[i], runs[i + 1]);
}

function runsOfRow(row: string, body: Body) {
  const met = rowAsMet(row, body);
  const [inside, cells, hazards, ladders, platforms] = [/[^ ]+/g, /[^ #]+/g, /\^+/g, /H+/g, /=+/g].map((pattern) =>
    runsMatching(met, pattern),
  );
  return { inside, cells, hazards, ladders, platforms };
}

/** Only one side reaches across a door, so that rock on the other side still closes the way. */
function bridged(bands: Runs[], open: Door[], perCell: number): Runs[] {
  for (const { at, facing, width } of open) {
    const end = facing[0] > 0 ? Math.min(bands.length, (at[1] + width / 2) * perCell) : 0;
    for (let band = Math.max(0, Math.round((at[1] - width / 2) * perCell)); band < end; band++)
      bands[band] = bands[band].map((x, i) => (i % 2 && x === at[0] ? x + BRIDGE : x));
  }
  return bands;
}

function drawVariant(variant: Variant, open: Door[], body: Body): Drawing {
  const { perCell } = body;
  const count = variant.size[1] * perCell;
  const alike = new Map<string, ReturnType<typeof runsOfRow>>();
  // An empty row lies below the last, and so also above the first.
  const rows = [...withDoors(variant, open), ''].map((row) => entryOf(alike, row, () => runsOfRow(row, body)));
  // Copies take less room than lists that have grown.
  const rock = entryOf(rockBands(variant), perCell, () =>
    variant.rock ? rockRuns(variant.rock, perCell, count).map((runs) => runs.slice()) : [],
  );
  const bands: Runs[] = [];
  for (let band = 0; band < count; band++) bands.push(subtract(rows[Math.floor(band / perCell)].cells, rock[band]));
  const drawing: number[] = [];
  bridged(bands, open, perCell).forEach((runs, band) => draw(drawing, OPEN, band, runs));
  rows.forEach((row, y) => {
    const { inside, cells, hazards, ladders, platforms } = row;
    for (let band = y * perCell; band < (y + 1) * perCell && hazards.length + ladders.length; band++) {
      draw(drawing, HAZARDS, band, hazards);
      draw(drawing, LADDERS, band, ladders);
    }
    draw(drawing, PLATFORMS, y * perCell, platforms);
    const above = rows.at(y - 1)!;
    if (above === row) return;
    let walls = unite([...subtract(cells, above.inside), ...subtract(above.cells, inside)]);
    for (const { at, facing, width } of open)
      if (facing[1] && at[1] === y) walls = subtract(walls, [at[0] - width / 2, at[0] + width / 2]);
    draw(drawing, WALLS, y * perCell, walls);
  });
  return new Float64Array(drawing);
}

function addDrawing(layers: number[][][], drawing: Drawing, left: number, top: number): void {
  for (let i = 0; i < drawing.length; i += 4)
    addRun((layers[drawing[i]][top + drawing[i + 1]] ??= []), drawing[i + 2] + left, drawing[i + 3] + left);
}

const DRAWINGS_KEPT = 8;
const drawingsOf = memo((_: Variant) => new Map<string, Drawing>());

/** Gathers pieces into one field. */
export class FieldBuilder {
  private readonly body: Body;
  private readonly perCell: number;
  private readonly rock: RunField['rock'] = [];
  private readonly layers = LAYERS.map((): number[][] => []);

  constructor(body: Body) {
    [this.body, this.perCell] = [body, body.perCell];
  }

  add(layer: RunLayer, band: number, low: number, high: number): void {
    addRun((this.layers[LAYERS.indexOf(layer)][band] ??= []), low, high);
  }

  /** `open` lists the doors in use, in the variant's space. */
  place(variant: Variant, open: Door[], left: number, top: number): void {
    if (variant.rock) this.rock.push([variant.rock, left, top]);
    const key =
      this.perCell +
      (this.body.meets ?? '') +
      open
        .map(({ at, facing, width }) => ` ${at[0]},${at[1]},${facing[0]},${width}`)
        .sort()
        .join('');
    const drawing = entryOf(drawingsOf(variant), key, () => drawVariant(variant, open, this.body), DRAWINGS_KEPT);
    addDrawing(this.layers, drawing, left, top * this.perCell);
  }

  /** Puts a wall of no thickness across a door that has been placed open. */
  shut({ at, facing, width }: Opening): void {
    const [open, half] = [this.layers[OPEN], width / 2];
    if (facing[1]) return this.add('walls', Math.round(at[1] * this.perCell), at[0] - half, at[0] + half);
    for (let band = Math.round((at[1] - half) * this.perCell); band < (at[1] + half) * this.perCell; band++)
      open[band] &&= [...subtract(open[band], [at[0], at[0]])];
  }

  /** The cells in `solid` are closed, whatever was placed there. */
  finish(solid: Point[] = []): RunField {
    const length = this.layers[OPEN].length + 2;
    const layerOf = (found: Runs[]) => {
      const bands = new Array<Runs>(length).fill(NO_RUNS);
      found.forEach((runs, band) => (bands[band] = runs));
      return bands;
    };
    const layers = Object.fromEntries(LAYERS.map((layer, i) => [layer, layerOf(this.layers[i])]));
    const field = { ...layers, rock: this.rock } as RunField;
    for (const [x, y] of solid) {
      for (let band = y * this.perCell; band < (y + 1) * this.perCell; band++)
        for (const layer of [field.open, field.ladders, field.platforms])
          layer[band] &&= subtract(layer[band], [x, x + 1]);
    }
    return field;
  }
}
