// The mission that the objectives of all levels make, and the enemies on the floor where it is being played.
import { type NestedLevel, planFor, type Vec } from 'levelwright';
import {
  createMission,
  type GameEvent,
  type MissionReport,
  type MissionTracker,
  type ObjectiveProgress,
} from 'levelwright/runtime';
import { type Deed, deedFor, type IsWithin, prefixOf, strike } from './deeds.ts';
import type { Floor } from './floor.ts';

export type Failure = Extract<MissionReport, { type: 'failed' }>;

export const isOn = ({ way }: Floor, { behind = [] }: ObjectiveProgress) => behind.join('/') === way.join('/');

export class Operation {
  readonly mission: MissionTracker;
  readonly timeLimit?: number;
  objectives: ObjectiveProgress[];
  /** Why each objective that has failed did, by its id. */
  readonly failures = new Map<string, Failure>();
  /** What acting would do now. */
  deed?: Deed;
  private readonly floorAt: (way: string[]) => Floor;
  /** The mission's ids of those who follow the player. */
  private readonly led = new Set<string>();

  constructor({ bundle, level }: NestedLevel, floorAt: (way: string[]) => Floor) {
    this.floorAt = floorAt;
    this.mission = createMission(bundle, level);
    this.timeLimit = planFor(bundle, level).mission?.timeLimit;
    this.objectives = this.mission.progress();
  }

  /** Of the time that an objective's stage may take. */
  secondsLeftFor(objective: ObjectiveProgress): number | undefined {
    const { timeLimit } = objective.stage;
    return timeLimit && timeLimit - this.mission.save().objectives[this.objectives.indexOf(objective)].clock;
  }

  pass(seconds: number, floor: Floor, at: Vec, acts: boolean, isWithin: IsWithin): void {
    if (acts) this.deed?.events.forEach((event) => this.send(event, floor));
    const escorted = this.openOn(floor).flatMap(({ stage, targets }) => (stage.type === 'escort' ? targets : []));
    for (const { id } of escorted) if (this.led.has(id)) this.hear(this.mission.send({ type: 'moved', id, at }));
    this.hear(this.mission.tick(seconds, { at, behind: floor.way }));
    floor.forces?.pass(seconds, at);
    this.objectives = this.mission.progress();
    const open = this.openOn(floor);
    this.deed =
      open.map((objective) => deedFor(objective, floor, at, isWithin)).find(Boolean) ?? strike(open, floor, isWithin);
  }

  private openOn(floor: Floor): ObjectiveProgress[] {
    return this.objectives.filter((each) => each.status === 'active' && !each.blocked && isOn(floor, each));
  }

  private send(event: GameEvent, floor: Floor): void {
    const id = event.id && prefixOf(floor) + event.id;
    if (['killed', 'destroyed', 'pickup'].includes(event.type)) floor.remove(event.id!);
    if (event.type === 'moved') this.led.add(id!);
    floor.forces?.send(event);
    this.hear(this.mission.send({ ...event, id, behind: floor.way }));
  }

  private hear(reports: MissionReport[]): void {
    for (const report of reports) {
      if (report.type === 'failed') this.failures.set(report.objective, report);
      if (report.type === 'signal') this.floorAt(report.behind ?? []).forces?.send({ ...report, behind: undefined });
    }
  }
}
