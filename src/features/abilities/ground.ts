import type { Point } from '../../core/geometry.ts';
import { memo } from '../../core/memo.ts';
import { runToEnd, type Stepper } from '../../core/stepper.ts';
import type { Actor, Level, Link } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { LevelSurvey } from '../../play/movement/level-survey.ts';
import { Roaming } from '../../play/progress/roaming.ts';
import { withAbilities } from './rules.ts';

interface Outing {
  gifts: Actor[];
  /** Links that are shut. */
  shut?: Link[];
  bound?: 'stronger';
}

/** The surveys of one level, for each body that the player can have. */
export class Grounds {
  readonly plan: Plan;
  readonly level: Level;
  private readonly blocked: Point[];
  private readonly surveys = memo((_: Plan) => new Map<string, LevelSurvey>());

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

  roamSteps({ gifts, shut = [], bound }: Outing): Stepper<Roaming> {
    const groundFor = (held: string[]) => this.surveyOf(withAbilities(this.plan, held, bound), shut);
    return Roaming.steps(groundFor, this.level.start!, gifts);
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
