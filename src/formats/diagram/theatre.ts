import { spotsFor } from '../../compose/spots.ts';
import { own } from '../../core/memo.ts';
import type { Bundle } from '../../model/bundle.ts';
import type { Level } from '../../model/level.ts';
import { planFor } from '../../model/plan.ts';
import { sheetOf } from './index.ts';
import type { Layers, Mark, Sketch } from './marks.ts';
import { spotMark } from './signs.ts';
import { INK } from './style.ts';

/** In pixels. The sheet is about half as wide again as it is high. */
const [SHEET_WIDTH, SHEET_RATIO] = [1500, 1.5];

/** Every place where an actor may stand, with the room that it needs there. */
function placesFor(actor: string, { plan, level, palette }: Sketch): Layers {
  const needs = own(plan.actors, actor)?.needs ?? {};
  palette.look('socket', `where ${actor} may stand`, () => ({ icon: 'dot', color: INK.socket }));
  return { sockets: spotsFor(plan.bundle, level, actor).map((spot) => spotMark(spot, needs.clearance)) };
}

/** The levels of a `theatreOf` bundle on one sheet, as SVG. `sockets` names an actor whose possible places are marked. `looks` has marks for each level, to draw in place of its pieces. */
export function theatreSheet(bundle: Bundle, levels: Level[], sockets?: string, looks?: Mark[][]): string {
  const moreFor = (pieces?: Mark[]) => (sketch: Sketch) => ({
    ...(pieces?.length && { pieces }),
    ...(sockets !== undefined && placesFor(sockets, sketch)),
  });
  const [across, down] = [0, 1].map((axis) => levels.reduce((most, { size }) => Math.max(most, size[axis]), 1));
  const columns = Math.min(
    levels.length,
    Math.max(1, Math.round(Math.sqrt((levels.length * SHEET_RATIO * down) / across))),
  );
  const size = Math.min(SHEET_WIDTH, (SHEET_WIDTH / columns) * Math.max(1, down / across));
  const bare = levels.map((level) => ({ ...level, start: undefined, starts: undefined, goal: undefined }));
  const panels = bare.map((level, i) => ({
    plan: planFor(bundle, level),
    level,
    title: `seed ${level.seed}`,
    more: moreFor(looks?.[i]),
  }));
  return sheetOf(panels, { size, columns });
}
