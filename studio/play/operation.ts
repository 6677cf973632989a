// A level's objectives and its director, played with one key. The studio has no weapons, so to act on a thing is to
// do to it whatever its objective asks.
import { heightAt, type Vec } from 'levelwright';
import {
  createDirector,
  createMission,
  type Director,
  type DirectorReport,
  type GameEvent,
  type MissionTracker,
  type ObjectiveProgress,
} from 'levelwright/runtime';
import type { Scene } from '../map/scene.ts';

export interface Deed {
  label: string;
  events: GameEvent[];
}

/** In metres: how near an enemy must be to be struck, how fast it comes, and how near. */
const [STRIKE, ENEMY_PACE, ENEMY_GAP] = [12, 3.5, 5];

const distance = (a: Vec, b: Vec) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

function deedFor({ id: objective, stage, targets, at: place, radius }: ObjectiveProgress, at: Vec): Deed | undefined {
  const deed = (label: string, event: GameEvent) => ({ label, events: [{ with: stage.requires?.[0], ...event }] });
  const { id, prompt } =
    targets.find((target) => target.carrier === undefined && distance(target.at, at) <= radius) ?? {};
  const isThere = distance(place, at) <= radius;
  switch (stage.type) {
    case 'destroy':
    case 'kill':
      return id === undefined ? undefined : deed('destroy', { type: 'destroyed', id });
    case 'collect':
    case 'deliver':
      return id === undefined ? undefined : deed('pick up', { type: 'pickup', id, player: '0' });
    case 'escort':
      return id === undefined ? undefined : deed('lead', { type: 'moved', id, at });
    case 'interact': {
      if (!prompt || prompt.asks === 'nothing') return undefined;
      const input =
        prompt.asks === 'code' ? prompt.code[prompt.amount] : prompt.asks === 'dial' ? prompt.bearing : undefined;
      return deed(prompt.asks === 'press' ? 'use' : `work the ${prompt.asks}`, { type: 'interact', id, input });
    }
    case 'call-in':
      return isThere ? deed('call it in', { type: 'call-in', at }) : undefined;
    case 'reach':
    case 'defend':
    case 'wait':
    case 'extract':
      return undefined;
    default:
      return isThere ? deed(stage.type, { type: 'progress', objective }) : undefined;
  }
}

export class Operation {
  readonly mission: MissionTracker;
  readonly director?: Director;
  objectives: ObjectiveProgress[];
  /** What acting would do now. */
  deed?: Deed;
  /** The ids of actors that were killed, destroyed or picked up. */
  readonly gone = new Set<string>();
  private readonly scene: Scene;
  /** Where each enemy that the director sent is heading. */
  private readonly aims = new Map<string, Vec>();
  private readonly led = new Set<string>();

  constructor(scene: Scene) {
    const { bundle, level, plan } = (this.scene = scene);
    this.mission = createMission(bundle, level);
    this.director = plan.squads ? createDirector(bundle, level) : undefined;
    this.objectives = this.mission.progress();
  }

  /** The enemies that the director has sent. */
  get sent() {
    return [...this.aims.keys()].flatMap((id) => this.director!.living.get(id) ?? []);
  }

  private hear(reports: DirectorReport[] = []): void {
    for (const report of reports) {
      if (report.type === 'spawn') this.aims.set(report.id, report.to);
      if (report.type === 'despawn') this.aims.delete(report.id);
    }
  }

  private send(event: GameEvent): void {
    if (['killed', 'destroyed', 'pickup'].includes(event.type)) this.gone.add(event.id!);
    if (event.type === 'moved') this.led.add(event.id!);
    for (const each of [event, ...this.mission.send(event)]) this.hear(this.director?.send(each));
  }

  private strike(at: Vec): Deed | undefined {
    const { level } = this.scene;
    const hunt = this.objectives.find(
      ({ status, stage }) => status === 'active' && stage.type === 'kill' && !stage.target,
    )?.stage;
    const hunted = hunt
      ? level.actors.filter(({ id, actor, source }) => !this.gone.has(id) && (hunt.actor?.includes(actor) ?? !source))
      : [];
    const near = [...(this.director?.living.values() ?? []), ...hunted].filter(
      (enemy) => distance(enemy.at, at) * level.unit < STRIKE,
    );
    const events = [
      ...new Map(near.map(({ id, actor }) => [id, { type: 'killed', id, actor, with: hunt?.requires?.[0] }])).values(),
    ];
    const spawner = level.spawners?.find(
      ({ id, at: place }) => !this.gone.has(id) && distance(place, at) * level.unit < STRIKE,
    );
    if (events.length) return { label: 'strike', events };
    return spawner && { label: `destroy the ${spawner.spawner}`, events: [{ type: 'destroyed', id: spawner.id }] };
  }

  /** Over open land, enemies walk straight on. Between walls they keep their places. */
  private march(seconds: number, player: Vec): void {
    const { level } = this.scene;
    for (const { id, at, cause } of level.terrain ? this.sent : []) {
      const aim = cause === 'patrol' ? this.aims.get(id)! : player;
      const share = Math.min(1, (ENEMY_PACE * seconds) / level.unit / distance(at, aim));
      const [x, y] = [0, 1].map((axis) => at[axis] + (aim[axis] - at[axis]) * share);
      if (distance(at, aim) * level.unit > ENEMY_GAP) this.director!.move(id, [x, y, heightAt(level, x, y)]);
    }
  }

  pass(seconds: number, at: Vec, acts: boolean): void {
    if (acts) this.deed?.events.forEach((event) => this.send(event));
    const escorted = this.objectives.flatMap(({ stage, targets }) => (stage.type === 'escort' ? targets : []));
    for (const { id } of escorted) if (this.led.has(id)) this.send({ type: 'moved', id, at });
    this.march(seconds, at);
    for (const report of this.mission.tick(seconds, at)) this.hear(this.director?.send(report));
    this.hear(this.director?.tick(seconds, at));
    this.objectives = this.mission.progress();
    const open = this.objectives.filter(({ status, blocked }) => status === 'active' && !blocked);
    this.deed = open.map((objective) => deedFor(objective, at)).find(Boolean) ?? this.strike(at);
  }
}
