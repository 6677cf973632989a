import type { Vec } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import { listed } from '../../core/words.ts';
import type { Actor, Level } from '../../model/level.ts';
import type { LevelSurvey } from '../movement/level-survey.ts';
import { backwards } from '../movement/survey.ts';
import { isPlace, type Tread } from '../movement/treads.ts';
import { type Fault, locate } from '../reach.ts';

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
  private readonly footingFor: (held: string[]) => Footing;
  private readonly gifts: Actor[];
  /** Sets that make one body are one footing. */
  private readonly footings = new Map<Footing, { held: string[]; giftsOn: (Tread | undefined)[] }>();
  private readonly onward = new Map<Tread, Tread[]>();
  private sources?: (goals: Tread[]) => Set<Tread>;

  constructor(footingFor: (held: string[]) => Footing, start: Vec, gifts: Actor[] = []) {
    [this.footingFor, this.gifts] = [footingFor, gifts];
    const { reached } = this;
    const enter = (held: string[], at: Vec) => {
      const footing = this.footingOf(held);
      const tread = footing.ground.survey.treadAt(at);
      return tread ? (reached.set(tread, footing), [tread]) : [];
    };
    enter([], start);
    for (const [tread, footing] of reached) {
      const { held, giftsOn } = this.footings.get(footing)!;
      let next = footing.next(tread);
      for (const other of next) reached.set(other, footing);
      for (const [index, { gives, at }] of gifts.entries())
        if (giftsOn[index] === tread) next = [...next, ...enter([...held, gives!], at)];
      this.onward.set(tread, next);
    }
  }

  private footingOf(held: string[]): Footing {
    const footing = this.footingFor(held);
    entryOf(this.footings, footing, () => ({
      held,
      giftsOn: this.gifts.map(({ at }) => footing.ground.survey.treadAt(at)),
    }));
    return footing;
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
