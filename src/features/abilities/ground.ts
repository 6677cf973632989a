import type { Point } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { runToEnd, type Stepper } from '../../core/stepper.ts';
import type { Actor, Level, Link } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { LevelSurvey } from '../../play/movement/level-survey.ts';
import type { Tread } from '../../play/movement/treads.ts';
import { type Footing, Roaming } from '../../play/progress/roaming.ts';
import { withAbilities } from './rules.ts';

/** One-way links are wall in `ground`. What can be done with them open counts only from their near side to their far. */
function withOneWays(ground: LevelSurvey, open: LevelSurvey, links: Link[]): Footing {
  const farSides = new Map<Tread, Set<Tread>>();
  for (const { from, to } of links)
    for (const tread of ground.treadsIn(from))
      farSides.set(tread, new Set([...(farSides.get(tread) ?? []), ...ground.treadsIn(to)]));
  const next = (tread: Tread) => {
    const far = farSides.get(tread);
    if (!far) return ground.survey.next(tread);
    const found = new Set(ground.survey.next(tread));
    const land = (line: number, low: number, high: number) =>
      ground.survey.eachTread(line, low, high, (other) => far.has(other) && found.add(other));
    // A floor that runs on through the door is one tread when that is open.
    open.survey.eachTread(tread.line, tread.low, tread.high, ({ kind, line, low, high }) => {
      if (kind === tread.kind) land(line, low, high);
    });
    open.survey.eachWay(tread, ({ line, low, high }, way) => {
      const [left, right] = 'span' in way ? [way.span.low, way.span.high] : [way.x, way.x];
      land(line, Math.max(low, left), Math.min(high, right));
    });
    return [...found];
  };
  return { ground, next };
}

interface Outing {
  gifts: Actor[];
  /** Links that are wall. */
  shut?: Link[];
  bound?: 'stronger';
}

/** The surveys of one level, for each body that the player can have. */
export class Grounds {
  readonly plan: Plan;
  readonly level: Level;
  private readonly blocked: Point[];
  private readonly surveys = memo((_: Plan) => new Map<string, LevelSurvey>());
  private readonly footings = memo((_: Plan) => new Map<string, Footing>());

  /** The cells in `blocked` are wall. */
  constructor(plan: Plan, level: Level, blocked: Point[] = []) {
    [this.plan, this.level, this.blocked] = [plan, level, blocked];
  }

  private keyOf = (shut: Link[]) => shut.map((link) => this.level.links.indexOf(link)).join();

  *surveyOf(plan: Plan, shut: Link[] = []): Stepper<LevelSurvey> {
    const [known, key] = [this.surveys(plan), this.keyOf(shut)];
    if (!known.has(key)) known.set(key, yield* LevelSurvey.steps(plan, this.level, this.blocked, shut));
    return known.get(key)!;
  }

  private *footingOf(plan: Plan, shut: Link[]): Stepper<Footing> {
    const oneWays = this.level.links.filter((link) => link.oneWay && !shut.includes(link));
    const open = yield* this.surveyOf(plan, shut);
    const walled = oneWays.length ? yield* this.surveyOf(plan, [...shut, ...oneWays]) : undefined;
    return entryOf(this.footings(plan), this.keyOf(shut), () =>
      walled ? withOneWays(walled, open, oneWays) : { ground: open, next: open.survey.next },
    );
  }

  roamSteps({ gifts, shut = [], bound }: Outing): Stepper<Roaming> {
    const footingFor = (held: string[]) => this.footingOf(withAbilities(this.plan, held, bound), shut);
    return Roaming.steps(footingFor, this.level.start!, gifts);
  }

  roam = (outing: Outing) => runToEnd(this.roamSteps(outing));

  /** The places well inside each piece. */
  private placesIn = memo((ground: LevelSurvey) =>
    this.level.pieces.map(({ role }, piece) => (role === 'part' ? [] : ground.treadsIn(piece))),
  );

  /** A shaft has nowhere to stand, and is entered by passing through. */
  isEntered({ grounds, reached }: Roaming, piece: number): boolean {
    return grounds.some(
      (ground) =>
        this.placesIn(ground)[piece].some((tread) => reached.has(tread)) ||
        ground.marks[piece].filter((mark) => reached.has(mark)).length > 1,
    );
  }
}
