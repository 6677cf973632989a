import type { Point, Vec } from '../../core/geometry.ts';
import { clamp, tidy } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { runToEnd, type Stepper } from '../../core/stepper.ts';
import type { Layout, Link } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import { type Door, doorCells } from '../../model/shape.ts';
import { asMet, barriersIn } from '../../space/space-of.ts';
import { stampedVariants } from '../../space/stamped.ts';
import { cornerOf, type Variant } from '../../space/variants.ts';
import { bodyOf } from './body.ts';
import { FieldBuilder } from './field.ts';
import type { Flight } from './flight.ts';
import { fitOneWays, goesAgainst, traceMove } from './one-ways.ts';
import { type Survey, surveyOf, type Visit } from './survey.ts';
import { isPlace, type Tread } from './treads.ts';

const SURVEYING = { stage: 'playable', share: 0 };

/** The survey of a whole level, from the cells and rock of its placed pieces. */
export class LevelSurvey {
  survey!: Survey;
  /** By piece, a mark in each door in use in its floor or ceiling. */
  readonly marks: Tread[][];
  readonly blocked: Point[];
  private readonly variants: Variant[];
  private readonly corners: Vec[];
  private readonly oneWays: Link[];
  private readonly onward = new Map<Tread, Tread[]>();

  /** The cells in `blocked` are wall, and so is the line of each link in `shut`. */
  static of = (plan: Plan, level: Layout, blocked: Point[], shut?: Link[]) =>
    runToEnd(LevelSurvey.steps(plan, level, blocked, shut));

  static *steps(plan: Plan, level: Layout, blocked: Point[], shut: Link[] = []): Stepper<LevelSurvey> {
    const made = new LevelSurvey(plan, level, blocked, shut);
    const { variants, corners, marks } = made;
    const body = bodyOf(plan);
    const open = level.pieces.map((): Door[] => []);
    for (const { piece, at, facing, width, depth, link } of level.doors) {
      if (link === undefined) continue;
      const [left, top] = corners[piece];
      open[piece].push({ at: [at[0] - left, at[1] - top, 0], facing, width, depth });
      const line = Math.round(at[1] * body.perCell);
      if (body.legs && facing[1] && !shut.includes(level.links[link]))
        marks[piece].push({ kind: 'mark', line, low: at[0] - width / 2, high: at[0] + width / 2 });
    }
    const builder = new FieldBuilder(body);
    for (let i = 0; i < level.pieces.length; i++) {
      if (level.pieces[i].role === 'part') continue;
      builder.place(variants[i], open[i], corners[i][0], corners[i][1]);
      yield SURVEYING;
    }
    for (const link of shut) builder.shut(link);
    made.disownDoorways(level, regionOf(plan).overlap ?? 0, open, shut);
    const field = builder.finish(blocked);
    yield SURVEYING;
    made.survey = surveyOf(body, field, marks.flat());
    fitOneWays(made.survey, made.oneWays);
    return made;
  }

  private constructor(plan: Plan, level: Layout, blocked: Point[], shut: Link[]) {
    this.blocked = blocked;
    this.oneWays = level.links.filter((link) => link.oneWay && !shut.includes(link));
    const stamped = barriersIn(plan)?.barredVariants(plan, level) ?? stampedVariants(plan, level);
    this.variants = stamped.map((variant) => asMet(plan, variant));
    this.corners = level.pieces.map((placement, i) => cornerOf(placement, this.variants[i]));
    this.marks = level.pieces.map(() => []);
  }

  /** A doorway that two pieces share lies before its link. It counts for the piece beyond only if that may have no more. */
  private disownDoorways({ pieces, links }: Layout, depth: number, open: Door[][], shut: Link[]): void {
    for (const link of depth ? links : []) {
      const [variant, [left, top]] = [this.variants[link.to], this.corners[link.to]];
      const isShort = open[link.to].length > 1 && Math.min(variant.size[0], variant.size[1]) <= 2 * depth;
      if ((isShort || pieces[link.to].role === 'cap') && !shut.includes(link)) continue;
      const cells = variant.cells!.slice();
      for (const [x, y] of doorCells({ ...link, depth }))
        if (cells[y - top]?.[x - left])
          cells[y - top] = `${cells[y - top].slice(0, x - left)} ${cells[y - top].slice(x - left + 1)}`;
      this.variants[link.to] = { ...variant, cells };
    }
  }

  /** As the survey's, less those against a one-way link. */
  eachWay(tread: Tread, visit: Visit, flight?: Flight): void {
    const heed: Visit = (to, way) =>
      goesAgainst(this.oneWays, traceMove(this.pointOn, tread, to, way)) || visit(to, way);
    this.survey.eachWay(tread, this.oneWays.length ? heed : visit, flight);
  }

  next = (tread: Tread): Tread[] => {
    if (!this.oneWays.length) return this.survey.next(tread);
    return entryOf(this.onward, tread, () => {
      const found = new Set<Tread>();
      this.eachWay(tread, (to) => found.add(to));
      return [...found];
    });
  };

  /** The point of a tread nearest to `x`: the feet in side view, and the middle in top view. */
  pointOn = ({ line, low, high }: Omit<Tread, 'kind'>, x = (low + high) / 2): Vec => {
    const { legs, halfWidths, perCell } = this.survey.body;
    return [tidy(clamp(x, low, high)), (line - (legs ? 0 : halfWidths.length / 2)) / perCell, 0];
  };

  /** The places well inside a piece: to stand on the sill of its door is not to be in it. With `among`, one of those is enough. */
  treadsIn(piece: number, among?: Set<Tread>): Tread[] {
    const [{ cells, size }, [left, top]] = [this.variants[piece], this.corners[piece]];
    const { perCell, legs, halfWidths } = this.survey.body;
    // From a line up to the band that holds the feet, or in top view the middle.
    const up = legs ? 1 : Math.ceil(halfWidths.length / 2);
    const found: Tread[] = [];
    const consider = (tread: Tread) => {
      if (!isPlace(tread) || among?.has(tread) === false) return;
      const row = cells![Math.floor((tread.line - up) / perCell) - top];
      if (row.slice(Math.max(0, Math.floor(tread.low - left)), Math.ceil(tread.high - left)).trim()) found.push(tread);
    };
    for (let band = 0; band < size[1] * perCell && !(among && found.length); band++)
      this.survey.eachTread(top * perCell + band + up, left + 0.5, left + size[0] - 0.5, consider);
    return found;
  }

  /** Where the designer marked the start or the goal in a piece. */
  socketsIn(piece: number, tag: string): Vec[] {
    const [left, top] = this.corners[piece];
    return this.variants[piece].sockets
      .filter(({ tags }) => tags.includes(tag))
      .map(({ at }) => [at[0] + left, at[1] + top, 0]);
  }
}
