import type { Vec } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import type { Stepper } from '../../core/stepper.ts';
import { listed } from '../../core/words.ts';
import type { Actor, Level } from '../../model/level.ts';
import type { LevelSurvey } from '../movement/level-survey.ts';
import { backwards } from '../movement/survey.ts';
import { isPlace, type Tread } from '../movement/treads.ts';
import { type Fault, locate } from '../reach.ts';

const ROAMING = { stage: 'playable', share: 0 };

/** The level as one body finds it. */
export interface Footing {
  ground: LevelSurvey;
  next(tread: Tread): Tread[];
}

/**
 * Where the player can get to from a point. Each set of abilities has treads of its own, and picking one up is a move to
 * those of the next set. They may also walk past it.
 */
export class Roaming {
  /** The treads that they get to, each with the footing that it is of. */
  readonly reached = new Map<Tread, Footing>();
  /** Sets that make one body are one footing. */
  private readonly footings = new Map<Footing, { held: string[]; giftsOn: (Tread | undefined)[] }>();
  private readonly onward = new Map<Tread, Tread[]>();
  private sources?: (goals: Tread[]) => Set<Tread>;

  static *steps(footingFor: (held: string[]) => Stepper<Footing>, start: Vec, gifts: Actor[] = []): Stepper<Roaming> {
    const made = new Roaming();
    const { reached, footings, onward } = made;
    const enter = (footing: Footing, held: string[], at: Vec) => {
      const { survey } = footing.ground;
      entryOf(footings, footing, () => ({ held, giftsOn: gifts.map((gift) => survey.treadAt(gift.at)) }));
      const tread = survey.treadAt(at);
      return tread ? (reached.set(tread, footing), [tread]) : [];
    };
    enter(yield* footingFor([]), [], start);
    for (const [tread, footing] of reached) {
      const { held, giftsOn } = footings.get(footing)!;
      let next = footing.next(tread);
      for (const other of next) reached.set(other, footing);
      for (let index = -1; (index = giftsOn.indexOf(tread, index + 1)) >= 0;) {
        const more = [...held, gifts[index].gives!];
        next = [...next, ...enter(yield* footingFor(more), more, gifts[index].at)];
      }
      onward.set(tread, next);
      yield ROAMING;
    }
    return made;
  }

  /** The surveys that the player gets to use. */
  get grounds(): LevelSurvey[] {
    return [...this.footings.keys()].map(({ ground }) => ground);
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
    const [[, footing]] = traps;
    const { piece, where } = locate(
      footing.ground,
      level,
      traps.map(([tread]) => tread),
    );
    const { held } = this.footings.get(footing)!;
    const holding = held.length ? `, holding ${listed(held)}` : '';
    return { code: 'trap', message: `the player can get stuck ${where}${lacking}${holding}`, piece };
  }
}
