import { entryOf } from '../../../core/memo.ts';
import { FLIP, type NumberedTileset, type TileLayer, type Tileset } from '../../../model/art.ts';
import type { AutoRule, Match } from '../../../model/auto-rules.ts';
import { renumbered } from '../../../model/ldtk-numbering.ts';
import type { PaintedLayer, Painting } from '../../tiles/painting.ts';
import { pointOfCell } from '../study.ts';
import { BEYOND, type Noise, Rules, type ValueAt } from './match.ts';

const gridOf = ({ layers }: Painting, name: string) =>
  layers.find(({ layer }) => layer.kind === 'tiles' && layer.values && layer.path.at(-1) === name);

/** How many cells of the rules' grid lie along one of the piece's. */
function scaleOf(painting: Painting, { layer }: PaintedLayer): number {
  const grid = layer.kind === 'tiles' && layer.auto && gridOf(painting, layer.auto.source);
  return grid ? painting.art.cell[0] / layer.auto!.grid : NaN;
}

/** A coarser grid than the pieces' would not line up from one piece to the next. */
export const isRunAgain = (painting: Painting, layer: PaintedLayer) => Number.isInteger(scaleOf(painting, layer));

/** One ruled layer of one piece, on the grid of its rules. */
export class RuledPage {
  readonly layer: TileLayer;
  readonly rules: Rules;
  readonly scale: number;
  readonly width: number;
  readonly height: number;
  readonly values: Int32Array;
  readonly gridKey: string;
  readonly avoidedKey?: string;
  readonly tileset: NumberedTileset;
  readonly valuesTileset: Tileset;
  /** By cell, the tiles that LDtk stored, measured from the cell. */
  readonly stored = new Map<number, Match[]>();

  constructor(painting: Painting, painted: PaintedLayer, tilesets: NumberedTileset[]) {
    const { auto, path } = painted.layer as Required<TileLayer>;
    const [values, tileset] = [auto.values, auto.tileset].map((id) => tilesets.find((each) => each.tileset.id === id)!);
    const grid = gridOf(painting, auto.source)!;
    this.layer = painted.layer as TileLayer;
    this.rules = new Rules(path.at(-1)!, auto, values.tileset, tileset.tileset);
    this.scale = scaleOf(painting, painted);
    [this.width, this.height] = auto.size;
    this.gridKey = grid.key;
    this.avoidedKey = painting.layers.find(({ layer }) => layer.path.at(-1) === auto.avoids)?.key;
    this.tileset = tileset;
    this.valuesTileset = values.tileset;
    this.values = new Int32Array(this.width * this.height);
    for (const { x, y, stroke } of grid.strokes) {
      const column = Math.round((x + stroke.shift[0] - auto.corner[0]) * this.scale);
      const row = Math.round((y + stroke.shift[1] + 1 - auto.corner[1]) * this.scale) - 1;
      this.values[row * this.width + column] = stroke.tile.id;
    }
    painted.strokes.forEach(({ x, y, stroke }, index) => {
      const [uid, cell] = auto.causes.slice(2 * index, 2 * index + 2);
      const [column, row] = pointOfCell(this, cell);
      const side = tileset.tileset.tileSize[0];
      const [slackX, slackY] = auto.pivot.map((share) => share * (auto.grid - side));
      entryOf(this.stored, cell, () => []).push({
        rule: this.rules.byUid.get(uid)!,
        id: renumbered(stroke.tile.id, tileset.tileset.columns, auto.columns),
        flips: (stroke.gid & FLIP.x ? 1 : 0) + (stroke.gid & FLIP.y ? 2 : 0),
        dx: Math.round(((x + stroke.shift[0] - auto.corner[0]) * this.scale - column) * auto.grid - slackX),
        dy: Math.round(((y + stroke.shift[1] + 1 - auto.corner[1]) * this.scale - row) * auto.grid - side - slackY),
      });
    });
  }

  /** The values round a cell, as drawn. */
  valuesAround =
    (column: number, row: number): ValueAt =>
    (dx, dy) =>
      column + dx < 0 || row + dy < 0 || column + dx >= this.width || row + dy >= this.height
        ? BEYOND
        : this.values[(row + dy) * this.width + column + dx];

  /** LDtk's noise at a cell, as far as the stored tiles tell it. So the patches that it made keep their shapes. */
  noiseAt(column: number, row: number, otherwise: Noise): Noise {
    let told: Map<AutoRule, boolean> | undefined;
    return (rule) => {
      if (!told) {
        const stored = this.stored.get(row * this.width + column) ?? [];
        const known = (told = new Map(stored.map((match) => [match.rule, true])));
        this.rules.run(column, row, this.valuesAround(column, row), (asked) => entryOf(known, asked, () => false));
      }
      return told.get(rule) ?? otherwise(rule);
    };
  }
}
