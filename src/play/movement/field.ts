import type { Point, Polygon } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { withDoors } from '../../model/doorways.ts';
import type { Door } from '../../model/shape.ts';
import type { Variant } from '../../space/variants.ts';
import { type Body, rowAsMet } from './body.ts';
import { rockRuns } from './rock-runs.ts';
import { NO_RUNS, type Runs, runsMatching, subtract, unite } from './runs.ts';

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

function drawVariant(variant: Variant, open: Door[], body: Body): Drawing {
  const { perCell } = body;
  const height = variant.size[1];
  const rows = withDoors(variant, open).map((row) => rowAsMet(row, body));
  const drawing: number[] = [];
  const draw = (layer: number, band: number, runs: Runs) => {
    for (let i = 0; i < runs.length; i += 2) drawing.push(layer, band, runs[i], runs[i + 1]);
  };
  const runsOf = (y: number, pattern: RegExp) => runsMatching(rows[y] ?? '', pattern);
  // Copies take less room than lists that have grown.
  const rock = entryOf(rockBands(variant), perCell, () =>
    variant.rock ? rockRuns(variant.rock, perCell, height * perCell).map((runs) => runs.slice()) : [],
  );
  // Only one side reaches across a door, so that rock on the other side still closes the way.
  const bridged = open.filter(({ facing }) => facing[0] > 0);
  for (let y = 0, above = NO_RUNS; y <= height; y++) {
    const [cells, hazards, ladders] = [runsOf(y, /[^ #]+/g), runsOf(y, /\^+/g), runsOf(y, /H+/g)];
    for (let band = y * perCell; band < (y + 1) * perCell && y < height; band++) {
      const first = drawing.length;
      draw(OPEN, band, subtract(cells, rock[band]));
      for (const { at, width } of bridged) {
        if (band < Math.round((at[1] - width / 2) * perCell) || band >= (at[1] + width / 2) * perCell) continue;
        for (let end = first + 3; end < drawing.length; end += 4) if (drawing[end] === at[0]) drawing[end] += BRIDGE;
      }
      draw(HAZARDS, band, hazards);
      draw(LADDERS, band, ladders);
    }
    let walls = unite([...subtract(cells, runsOf(y - 1, /[^ ]+/g)), ...subtract(above, runsOf(y, /[^ ]+/g))]);
    for (const { at, facing, width } of open)
      if (facing[1] && at[1] === y) walls = subtract(walls, [at[0] - width / 2, at[0] + width / 2]);
    draw(WALLS, y * perCell, walls);
    draw(PLATFORMS, y * perCell, runsOf(y, /=+/g));
    above = cells;
  }
  return Float64Array.from(drawing);
}

const DRAWINGS_KEPT = 8;
const drawingsOf = memo((_: Variant) => new Map<string, Drawing>());

/** Gathers pieces into one field. */
export class FieldBuilder {
  private readonly body: Body;
  private readonly perCell: number;
  private readonly rock: RunField['rock'] = [];
  private readonly pairs: Record<RunLayer, number[][]> = {
    open: [],
    hazards: [],
    ladders: [],
    platforms: [],
    walls: [],
  };

  constructor(body: Body) {
    [this.body, this.perCell] = [body, body.perCell];
  }

  add(layer: RunLayer, band: number, low: number, high: number): void {
    (this.pairs[layer][band] ??= []).push(low, high);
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
    for (let i = 0; i < drawing.length; i += 4)
      this.add(LAYERS[drawing[i]], top * this.perCell + drawing[i + 1], drawing[i + 2] + left, drawing[i + 3] + left);
  }

  /** The cells in `solid` are closed, whatever was placed there. */
  finish(solid: Point[] = []): RunField {
    const length = this.pairs.open.length + 2;
    const layerOf = (pairs: number[][]) => {
      const bands = new Array<Runs>(length).fill(NO_RUNS);
      for (let band = 0; band < pairs.length; band++) if (pairs[band]) bands[band] = unite(pairs[band]);
      return bands;
    };
    const layers = Object.fromEntries(LAYERS.map((layer) => [layer, layerOf(this.pairs[layer])]));
    const field = { ...layers, rock: this.rock } as RunField;
    for (const [x, y] of solid) {
      for (let band = y * this.perCell; band < (y + 1) * this.perCell; band++)
        for (const layer of [field.open, field.ladders, field.platforms])
          layer[band] &&= subtract(layer[band], [x, x + 1]);
    }
    return field;
  }
}
