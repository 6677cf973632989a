// Tiled's terrain (Wang) sets. The rooms show which colour an edge or a corner has between which cells; the set then
// has the tile for those colours, also where no room uses it.
import { NO_POSE, turnVector, unplaceVector } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import type { WangSet } from '../../model/art.ts';
import type { Stroke } from '../tiles/painting.ts';
import type { LevelCanvas } from './canvas.ts';
import type { Examples } from './examples.ts';
import type { ArtKit } from './kit.ts';
import { AROUND, isKin, withoutVoid, statesIn, TOP } from './patterns.ts';
import { pointOfCell, stackAt, type Study, studyOf } from './study.ts';
import { commonest, count, type Votes } from './tally.ts';
import { PLACES, wangOf } from './terrain-tiles.ts';

/** For each of a tile's places, the other cells of `AROUND` that touch it: one for an edge, three for a corner. */
const TOUCHING = PLACES.map(([x, y]) =>
  (x && y
    ? [
        [x, 0],
        [0, y],
        [x, y],
      ]
    : [[x, y]]
  ).map(([dx, dy]) => AROUND.findIndex((step) => step[0] === dx && step[1] === dy)),
);

/** What lies at a place, said three times, each more loosely. The last holds on whichever side the place is. */
function settingsOf(states: number[], place: number): number[] {
  const [first, second = TOP, across = TOP] = TOUCHING[place].map((index) => states[index]);
  const kin = (state: number) => Number(isKin(states[0], state));
  const named = (way: number, side: number, a: number, b: number, c: number) =>
    ((((way * 16 + side) * 16 + states[0]) * 32 + a) * 32 + b) * 32 + c;
  return [
    named(0, place, first, second, across),
    named(1, place, withoutVoid(first), withoutVoid(second), withoutVoid(across)),
    named(2, place % 2, kin(first) + kin(second), kin(across), 0),
  ];
}

type Colors = Map<WangSet, Map<number, Votes<number>>>;
const colorsByLayer = memo((_: Examples) => new Map<string, Colors>());

/** The colours that the examples have in each setting. */
const colorsIn = (examples: Examples, key: string) =>
  entryOf(colorsByLayer(examples), key, () => {
    const seen: Colors = new Map();
    for (const { states, examples: cells } of examples.patterns()) {
      const settings = PLACES.map((_, place) => settingsOf(states, place));
      for (const stroke of cells.flatMap(({ study, cell }) => stackAt(study, key, cell))) {
        const terrain = wangOf(stroke);
        terrain?.colors.forEach((color, place) => {
          const bySetting = entryOf(seen, terrain.set, () => new Map<number, Votes<number>>());
          for (const setting of settings[place])
            count(
              entryOf(bySetting, setting, () => new Map()),
              color,
            );
        });
      }
    }
    return seen;
  });

/** The colours of a tile's places on the page, once its piece is turned. */
export function turnedColors(stroke: Stroke, pose: Parameters<typeof turnVector>[0]): number[] {
  if (!pose.turn && !pose.mirror) return wangOf(stroke)!.colors;
  const colors: number[] = [];
  wangOf(stroke)!.colors.forEach((color, place) => {
    const [x, y] = turnVector(pose, PLACES[place]);
    colors[PLACES.findIndex((other) => other[0] === x && other[1] === y)] = color;
  });
  return colors;
}

const ownPlace = (cell: number, place: number) => -1 - cell * PLACES.length - place;

/** The colours that one layer of a level should have where it is repainted. */
export class TerrainBrush {
  /** What drawn tiles have at places where nothing has changed. New tiles must meet them there. */
  private readonly kept = new Map<WangSet, Map<number, number>>();
  private readonly usual = memo((_: Study) =>
    memo((_: WangSet) => new Map<number, { state: number; colors: (number | undefined)[] }>()),
  );
  private readonly canvas: LevelCanvas;
  private readonly kit: ArtKit;
  private readonly key: string;

  constructor(canvas: LevelCanvas, kit: ArtKit, key: string, doubtful: Iterable<number>) {
    this.canvas = canvas;
    this.kit = kit;
    this.key = key;
    for (const cell of doubtful) this.keep(cell);
  }

  private patternAt = (cell: number) => this.canvas.field.patternAt(...pointOfCell(this.canvas, cell), this.kit.faces);

  /** Cells of one state that touch at a place share its colour. */
  private pointOf(cell: number, state: number, place: number): number {
    const [[x, y], [dx, dy]] = [pointOfCell(this.canvas, cell), PLACES[place]];
    return ((2 * y + 1 + dy) * (2 * this.canvas.width + 1) + 2 * x + 1 + dx) * 16 + state;
  }

  private keep(cell: number): void {
    const { painting, pose } = this.canvas.stamps[this.canvas.owners[cell]];
    const [study, source] = [studyOf(painting), this.canvas.sources[cell]];
    for (const stroke of stackAt(study, this.key, source).filter(wangOf)) {
      const [across, down] = [
        [1, 0],
        [0, 1],
      ].map((step) => unplaceVector({ ...NO_POSE, ...pose }, step));
      const [was, is] = [
        statesIn(study.field.patternAt(...pointOfCell(study, source), this.kit.faces, across, down)),
        statesIn(this.patternAt(cell)),
      ];
      const kept = entryOf(this.kept, wangOf(stroke)!.set, () => new Map<number, number>());
      turnedColors(stroke, pose).forEach((color, place) => {
        if (![0, ...TOUCHING[place]].every((index) => withoutVoid(was[index]) === withoutVoid(is[index]))) return;
        // Tiles that were put down by hand may not agree, so each keeps its own.
        kept.set(this.pointOf(cell, is[0], place), color).set(ownPlace(cell, place), color);
      });
    }
  }

  /** `guess` stands where neither a neighbour nor a room says. */
  colorsAt(cell: number, like: Study, set: WangSet, guess: number[]): number[] {
    const [pattern, kept] = [this.patternAt(cell), this.kept.get(set)];
    const { state, colors } = entryOf(this.usual(like)(set), pattern, () => {
      const states = statesIn(pattern);
      return { state: states[0], colors: PLACES.map((_, place) => this.usualColor(like, set, states, place)) };
    });
    return guess.map(
      (guessed, place) =>
        kept?.get(ownPlace(cell, place)) ?? kept?.get(this.pointOf(cell, state, place)) ?? colors[place] ?? guessed,
    );
  }

  private usualColor(like: Study, set: WangSet, states: number[], place: number): number | undefined {
    const tables = [this.kit.ownOf(like), this.kit.lookOf(like)].map((examples) =>
      colorsIn(examples, this.key).get(set),
    );
    for (const setting of settingsOf(states, place)) {
      const seen = tables[0]?.get(setting) ?? tables[1]?.get(setting);
      if (seen) return commonest(seen);
    }
    return undefined;
  }
}
