import type { Body } from '../body.ts';
import type { RunField } from '../field.ts';
import type { Span } from '../flight.ts';
import { type Leeway, leewayFor } from '../leeway.ts';
import { firstRunFrom, NO_RUNS, type Runs, TOUCH } from '../runs.ts';
import { Survey, type Way } from '../survey.ts';
import { isPlace, type Tread } from '../treads.ts';
import { ALL_ALIKE, type Arc, eachRunAt, keepArc } from './arcs.ts';

/** A survey for a disc, which may dash over hazards. */
export class TopSurvey extends Survey {
  /** Where it could be if there were no hazards. */
  private readonly over?: Leeway;

  constructor(body: Body, field: RunField, marks: Tread[]) {
    super(body, field, marks);
    if (body.moves!.dash && field.hazards.some(({ length }) => length))
      this.over = leewayFor(body, { ...field, hazards: field.hazards.map(() => NO_RUNS) });
  }

  override eachWay(tread: Tread, visit: (to: Tread, way: Way) => void): void {
    super.eachWay(tread, visit);
    if (!this.over || !isPlace(tread)) return;
    const { perCell, radius, halfWidths, moves } = this.body;
    const { dash, bound } = moves!;
    const { free, passing } = this.over;
    const start: Span = { line: tread.line, low: tread.low, high: tread.high, apex: tread.line, drift: 0 };
    const land = (span: Span) =>
      this.eachTread(span.line, span.low, span.high, (to) => to !== tread && visit(to, { move: 'fly', span }));
    const aside = (span: Span, runs: Runs): Span => {
      const run = firstRunFrom(runs, span.low - TOUCH);
      const [low, high] = [Math.max(runs[run], tread.low - dash), Math.min(runs[run + 1], tread.high + dash)];
      return { ...span, low, high, from: start, drift: dash, by: 'dash' };
    };
    land(aside(start, free[start.line]));
    // The weaker player dashes along the page or across it. The stronger may go anywhere in the square round that.
    const spare = bound ? Math.max(0, halfWidths.length - 2 * radius * perCell) + Number(perCell > 1) : 0;
    for (const down of [-1, 1]) {
      let spans = [bound ? aside(start, free[start.line]) : start];
      for (let lines = 1; lines <= dash * perCell + spare + TOUCH; lines++) {
        const line = tread.line + down * lines;
        const next: Arc[] = [];
        for (const span of spans)
          eachRunAt(passing[Math.min(line, span.line)] ?? NO_RUNS, span, (left, right) => {
            const [low, high] = [Math.max(left, span.low), Math.min(right, span.high)];
            const straight: Span = { ...start, line, low, high, from: start, by: 'dash' };
            keepArc(next, { ...(bound ? aside(straight, free[line]) : straight), highest: 0, lowest: 0 }, ALL_ALIKE);
          });
        (spans = next).forEach(land);
      }
    }
  }
}
