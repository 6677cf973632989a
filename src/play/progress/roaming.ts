import type { Vec } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import type { Stepper } from '../../core/stepper.ts';
import { listed } from '../../core/words.ts';
import type { Actor, Level } from '../../model/level.ts';
import type { LevelSurvey } from '../movement/level-survey.ts';
import { backwards } from '../movement/survey.ts';
import { isPlace, type Tread } from '../movement/treads.ts';
import { type Fault, locate, TREADS_A_STEP } from '../reach.ts';

const ROAMING = { stage: 'playable', share: 0 };

/**
 * Where the player can get to from a point. Each set of abilities has treads of its own, and picking one up is a move to
 * those of the next set. They may also walk past it.
 */
export class Roaming {
  /** The treads that they get to, each with the survey that it is of. */
  readonly reached = new Map<Tread, LevelSurvey>();
  /** Sets that make one body have one survey. */
  private readonly holdings = new Map<LevelSurvey, { held: string[]; giftsOn: (Tread | undefined)[] }>();
  private readonly onward = new Map<Tread, Tread[]>();
  private sources?: (goals: Tread[]) => Set<Tread>;

  /** With `isTwoWay`, a one-way link is taken back like any other. */
  static *steps(
    groundFor: (held: string[]) => Stepper<LevelSurvey>,
    start: Vec,
    gifts: Actor[] = [],
    isTwoWay = false,
  ): Stepper<Roaming> {
    const made = new Roaming();
    const { reached, holdings, onward } = made;
    const enter = (ground: LevelSurvey, held: string[], at: Vec) => {
      const { survey } = ground;
      entryOf(holdings, ground, () => ({ held, giftsOn: gifts.map((gift) => survey.treadAt(gift.at)) }));
      const tread = survey.treadAt(at);
      return tread ? (reached.set(tread, ground), [tread]) : [];
    };
    enter(yield* groundFor([]), [], start);
    for (const [tread, ground] of reached) {
      const { held, giftsOn } = holdings.get(ground)!;
      let next = (isTwoWay ? ground.survey : ground).next(tread);
      for (const other of next) reached.set(other, ground);
      for (let index = -1; (index = giftsOn.indexOf(tread, index + 1)) >= 0;) {
        const more = [...held, gifts[index].gives!];
        next = [...next, ...enter(yield* groundFor(more), more, gifts[index].at)];
      }
      onward.set(tread, next);
      // Flights with moves in the air take many times as long.
      if (ground.survey.body.moves || onward.size % TREADS_A_STEP === 0) yield ROAMING;
    }
    return made;
  }

  /** The surveys that the player gets to use. */
  get grounds(): LevelSurvey[] {
    return [...this.holdings.keys()];
  }

  /** The ways in which the player can be at a point. */
  treadsAt(at: Vec): Tread[] {
    return this.grounds.map(({ survey }) => survey.treadAt(at)!).filter((tread) => this.reached.has(tread));
  }

  leadingTo(goals: Tread[]): Set<Tread> {
    return (this.sources ??= backwards(this.reached.keys(), (tread) => this.onward.get(tread)!))(goals);
  }

  /** A place that leads to none of these. `lacking` ends the message. */
  trapFault(level: Level, goals: Tread[], lacking = ''): Fault | undefined {
    const leading = this.leadingTo(goals);
    const traps = [...this.reached].filter(([tread]) => isPlace(tread) && !leading.has(tread));
    if (!traps.length) return undefined;
    const [[, ground]] = traps;
    const { piece, where } = locate(
      ground,
      level,
      traps.map(([tread]) => tread),
    );
    const { held } = this.holdings.get(ground)!;
    const holding = held.length ? `, holding ${listed(held)}` : '';
    return { code: 'trap', message: `the player can get stuck ${where}${lacking}${holding}`, piece };
  }
}
