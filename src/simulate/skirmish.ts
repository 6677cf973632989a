import { distance, type Vec } from '../core/geometry.ts';
import { threatOf } from '../features/forces/rules.ts';
import type { Level } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';
import type { Director } from '../runtime/director/index.ts';
import { type GameEvent, rangeScale } from '../runtime/events.ts';
import { toward } from './squad.ts';

/** In metres on open land: how far the squad shoots, how far idle enemies see, and how near they come. */
const [RANGE, SIGHT, MELEE] = [30, 45, 6];

/** In metres a second, of those who hunt and those who patrol. */
const [CHARGE, STROLL] = [5, 2];

/** Seconds that a patrol or guard must live, once it has seen the squad, to raise the alarm. */
const SHOUT = 12;

/** The share of one player's health that a point of threat takes in a second of melee. */
const BITE = 0.001;

/** A fight with no aim, cover or walls: enemies come straight on, and the nearest is shot until its threat is used up. */
export class Skirmish {
  /** Where each squad was told to head. */
  readonly headings = new Map<number | undefined, Vec>();
  /** The threat that is in melee with the squad. */
  contact = 0;
  private readonly plan: Plan;
  private readonly level: Level;
  private readonly director: Director;
  private readonly wounds = new Map<string, number>();
  /** For how long each has known of the squad. */
  private readonly alert = new Map<string, number>();
  private readonly targets: Set<string>;

  constructor(plan: Plan, level: Level, director: Director) {
    [this.plan, this.level, this.director] = [plan, level, director];
    this.targets = new Set(level.objectives?.flatMap(({ targets }) => targets.map(({ id }) => id)));
  }

  /** `fire` is the points of threat that the squad kills in this time. */
  fight(squad: Vec, seconds: number, fire: number): GameEvent[] {
    const { plan, level, director, wounds, alert } = this;
    const scale = rangeScale(level);
    const events: GameEvent[] = [];
    // Targets wait for the squad to come and deal with them.
    const enemies = [...director.living.values()].filter(({ id }) => !this.targets.has(id));
    this.contact = 0;
    for (const { id, actor, at, cause, group } of enemies) {
      const far = distance(at, squad);
      const isIdle = cause === 'patrol' || cause === 'garrison';
      if (!isIdle || alert.has(id) || far < SIGHT * scale) {
        const known = alert.get(id) ?? 0;
        alert.set(id, known + seconds);
        if (isIdle && known < SHOUT && known + seconds >= SHOUT) events.push({ type: 'alarm', at: squad });
        if (far > MELEE * scale) director.move(id, toward(at, squad, (CHARGE * seconds) / level.unit));
        else this.contact += threatOf(plan, actor);
      } else director.move(id, toward(at, this.headings.get(group) ?? at, (STROLL * seconds) / level.unit));
    }
    for (const { id, actor, at } of enemies.sort((a, b) => distance(a.at, squad) - distance(b.at, squad))) {
      if (fire <= 0 || distance(at, squad) > RANGE * scale) break;
      const health = threatOf(plan, actor) - (wounds.get(id) ?? 0);
      if (fire >= health) events.push({ type: 'killed', id, actor });
      else wounds.set(id, (wounds.get(id) ?? 0) + fire);
      fire -= health;
    }
    return this.contact ? [...events, { type: 'hurt', amount: this.contact * BITE * seconds }] : events;
  }
}
