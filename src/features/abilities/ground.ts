import type { Point, Vec } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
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

  surveyOf(plan: Plan, shut: Link[] = []): LevelSurvey {
    return entryOf(this.surveys(plan), this.keyOf(shut), () => LevelSurvey.of(plan, this.level, this.blocked, shut));
  }

  private footingOf(plan: Plan, shut: Link[]): Footing {
    return entryOf(this.footings(plan), this.keyOf(shut), () => {
      const open = this.surveyOf(plan, shut);
      const oneWays = this.level.links.filter((link) => link.oneWay && !shut.includes(link));
      if (!oneWays.length) return { ground: open, next: open.survey.next };
      return withOneWays(this.surveyOf(plan, [...shut, ...oneWays]), open, oneWays);
    });
  }

  roam({ gifts, shut = [], bound }: Outing, start: Vec = this.level.start!): Roaming {
    return new Roaming((held) => this.footingOf(withAbilities(this.plan, held, bound), shut), start, gifts);
  }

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
