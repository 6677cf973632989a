// In a large room seen from above, a blocker is judged by the cells around it. If it parts nothing there, it parts
// nothing anywhere: so wherever the body still fits, the player gets as they did before there were such blockers.
import { flood } from '../../core/flood.ts';
import type { Point, Vec } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import { withDoors } from '../../model/doorways.ts';
import type { Variant } from '../../space/variants.ts';
import type { Body } from './body.ts';
import { FieldBuilder } from './field.ts';
import { Survey } from './survey.ts';
import type { Tread } from './treads.ts';

/** The cells of a piece within `reach` of a point, with its doors walled. Points are in the piece's space. */
export class Surroundings {
  private readonly body: Body;
  private readonly corner: Point;
  private readonly builder: FieldBuilder;

  constructor(body: Body, variant: Variant, [x, y]: Vec, reach: number) {
    const [left, top] = (this.corner = [Math.max(0, Math.floor(x) - reach), Math.max(0, Math.floor(y) - reach)]);
    const cells = withDoors(variant, [])
      .slice(top, y + reach + 1)
      .map((row) => row.slice(left, x + reach + 1));
    this.body = body;
    this.builder = new FieldBuilder(body);
    this.builder.place({ ...variant, cells, size: [cells[0].length, cells.length, 0], doors: [] }, [], 0, 0);
  }

  surveyWith(solid: Point[]): Survey {
    const [left, top] = this.corner;
    return new Survey(this.body, this.builder.finish(solid.map(([x, y]) => [x - left, y - top])));
  }

  /** Where the body stands to be at a point, if it can. */
  standAt(survey: Survey, [x, y]: Vec): Vec | undefined {
    const [[left, top], { halfWidths, perCell }] = [this.corner, this.body];
    const tread = survey.treadAt([x - left, y - top]);
    if (!tread) return undefined;
    return [left + clamp(x - left, tread.low, tread.high), top + (tread.line - halfWidths.length / 2) / perCell, 0];
  }
}

/** Whether places that were joined `before` are no longer. */
export function isParted(before: () => Survey, after: Survey): boolean {
  const [seen, parts] = [new Set<Tread>(), [] as Tread[]];
  for (const tread of after.treads) {
    if (seen.has(tread)) continue;
    parts.push(tread);
    for (const other of flood([tread], after.next)) seen.add(other);
  }
  if (parts.length < 2) return false;
  const [whole, joined] = [before(), new Set<Tread>()];
  return parts.some(({ line, low, high }) => {
    let was!: Tread;
    whole.eachTread(line, low, high, (tread) => (was = tread));
    if (joined.has(was)) return true;
    for (const other of flood([was], whole.next)) joined.add(other);
    return false;
  });
}
