// Paints what nobody drew, and repaints what no longer fits: by the author's rules where there are some, else as the rooms show.
import { NO_POSE } from '../../core/geometry.ts';
import { memo } from '../../core/memo.ts';
import type { Level } from '../../model/level.ts';
import { memoByStem, type Plan } from '../../model/plan.ts';
import { type Dab, dabsOf, turnedIn, withReplacements } from '../tiles/dabs.ts';
import type { TileMap } from '../tiles/map.ts';
import { type PaintedLayer, type Painting, strokesOf } from '../tiles/painting.ts';
import type { Stamp } from '../tiles/stamps.ts';
import { LevelCanvas } from './canvas.ts';
import { paintData } from './data-layers.ts';
import { Imitator } from './imitate.ts';
import { ArtKit } from './kit.ts';
import { Repaints } from './repaints.ts';
import { runRules } from './rules/rerun.ts';
import { type Ruled, ruledBy, strokeOfMatch } from './rules/ruled.ts';
import { pointOfCell, studyOf } from './study.ts';
import { lotAt } from './tally.ts';
import { gidFor, wangOf } from './terrain-tiles.ts';
import { TerrainBrush, turnedColors } from './terrain.ts';

const kitsOf = memoByStem((plan: Plan) => memo((paintings: Painting[]) => new ArtKit(plan, paintings)));

export class LevelPainter {
  private readonly plan: Plan;
  private readonly map: TileMap;
  private readonly stamps: Stamp[];
  private readonly kit: ArtKit;
  private readonly canvas: LevelCanvas;
  private readonly repaints: Repaints;
  /** Drawn cells that were looked at again. */
  private readonly doubtful: Set<number>;

  /** `paintings` are those of all pieces that could be on the map. */
  constructor(plan: Plan, level: Level, stamps: Stamp[], paintings: Painting[], map: TileMap) {
    this.plan = plan;
    this.map = map;
    this.stamps = stamps;
    const kit = (this.kit = kitsOf(plan)(paintings));
    const canvas = (this.canvas = new LevelCanvas(plan, level, stamps, kit));
    this.repaints = new Repaints(canvas);
    this.doubtful = new Set(canvas.stamps.flatMap((_, index) => canvas.doubtfulIn(index, 2 + kit.faces)));

    paintData(canvas, kit, this.repaints);
    const imitator = new Imitator(canvas, kit, this.repaints);
    for (const cell of this.doubtful) imitator.review(cell);
    imitator.paintBlanks();
  }

  /** Cells of pieces with no art that no piece shows how to paint. */
  get bare(): number[] {
    return this.canvas.bare;
  }

  /** The tiles of one layer, and the rules that made it, if any. */
  paint(layer: PaintedLayer): { dabs: Dab[]; ruled?: Ruled } {
    const { canvas, map } = this;
    const run = runRules(layer.key, this.stamps, canvas, this.repaints, map.tilesets);
    const stamps = this.stamps.filter((stamp) => !run?.covered.has(stamp));
    const repainted = this.repaints.in(layer.key);
    const dabs: Dab[] = [];
    for (const stamp of stamps.filter(({ replaces }) => !replaces)) {
      for (const dab of dabsOf(stamp, layer.key, map)) {
        const cell = this.cellOf(dab);
        if (!repainted.has(cell) && !canvas.blanks.has(cell)) dabs.push(dab);
      }
    }
    for (const [cell, { stack, pose }] of repainted) {
      const [x, y] = pointOfCell(canvas, cell);
      const own = canvas.stamps[canvas.owners[cell]]?.painting.layers.find(({ key }) => key === layer.key);
      for (const stroke of stack)
        dabs.push({ x: x + 0.5, y: y + 0.5, turned: turnedIn(own ?? layer, pose, map)(stroke) });
    }
    this.fitTerrain(dabs, layer);
    const replacements = stamps.filter(({ replaces }) => replaces).map((stamp) => dabsOf(stamp, layer.key, map));
    // LDtk cannot hold other tiles in a layer of rules.
    const ruled = run && !dabs.length && !replacements.flat().length ? ruledBy(run.pages, run.tiles) : undefined;
    const turned = turnedIn(layer, NO_POSE, map);
    for (const tile of run?.tiles ?? []) {
      const { x, y, stroke } = strokeOfMatch(tile, this.plan.bundle, map.cell);
      dabs.push({ x: x + 0.5, y: y + 0.5, turned: turned(stroke) });
    }
    return { dabs: withReplacements(dabs, replacements), ruled };
  }

  private cellOf = ({ x, y }: Dab) => this.canvas.cellAt(Math.floor(x), Math.floor(y));

  /** Gives each tile of a terrain set that is turned, or lies where the level has changed, the tile that the set has for it. */
  private fitTerrain(dabs: Dab[], layer: PaintedLayer): void {
    const { canvas, map } = this;
    let terrain: TerrainBrush | undefined;
    for (const dab of dabs) {
      const { stroke, pose, gid } = dab.turned;
      const [set, cell] = [wangOf(stroke)?.set, this.cellOf(dab)];
      if (!set || pose.turn % 90) continue;
      const like = this.doubtful.has(cell)
        ? studyOf(canvas.stamps[canvas.owners[cell]].painting)
        : canvas.blanks.get(cell)?.study;
      if (!like && !pose.turn && !pose.mirror) continue;
      let wanted = turnedColors(stroke, pose);
      if (like)
        wanted = (terrain ??= new TerrainBrush(canvas, this.kit, layer.key, this.doubtful)).colorsAt(
          cell,
          like,
          set,
          wanted,
        );
      const strokeOf = (shown: number) =>
        shown === stroke.gid ? stroke : strokesOf(this.plan.bundle)(shown, stroke.alpha, stroke.shift, map.cell);
      const shown = { gid, colors: wangOf(strokeOf(gid))!.colors };
      const fitted = gidFor(stroke, wanted, shown, lotAt(Math.floor(dab.x), Math.floor(dab.y), 4));
      if (fitted !== gid) dab.turned = { ...dab.turned, gid: fitted, stroke: strokeOf(fitted) };
    }
  }
}
