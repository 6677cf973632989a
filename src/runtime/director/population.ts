import { copyOf } from '../../core/copy.ts';
import { distance, type Vec } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import { own } from '../../core/memo.ts';
import { Random, type Range } from '../../core/random.ts';
import { type Roster, threatOf } from '../../features/forces/rules.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { type Crowd, hasRoom, mayAppear, squaredDistance } from '../placement-rules.ts';
import { Access } from './access.ts';
import { type Places, spawnPlacesOf } from './places.ts';
import {
  type DirectorReport,
  type DirectorState,
  type Enemy,
  firstState,
  type Happening,
  type Order,
} from './state.ts';
import type { Tuning } from './tuning.ts';

/** Tries at a place, in one tick. */
const TRIES = 12;

/** Seconds that a squad waits for room before it is called off, and between two members of one that has no spawner. */
const PATIENCE = 30;
const GAP = 0.25;

/** Who is about and who is on the way. Nothing comes to life but through this, so the placement rules always hold. */
export class Population {
  readonly plan: Plan;
  readonly level: Level;
  readonly tuning: Tuning;
  readonly state: DirectorState;
  readonly random: Random;
  readonly living: Map<string, Enemy>;
  readonly asleep: Map<string, Enemy>;
  readonly reports: DirectorReport[] = [];
  readonly access: Access;
  private readonly places: Places;
  private readonly others: Vec[];
  private readonly threats = new Map<string, number>();

  constructor(plan: Plan, level: Level, tuning: Tuning, saved?: DirectorState) {
    [this.plan, this.level, this.tuning] = [plan, level, tuning];
    const first = firstState(plan, level);
    const enemies = new Set(first.asleep.map(({ id }) => id));
    this.state = copyOf(saved ?? first);
    this.random = new Random(this.state.random);
    this.living = new Map(this.state.living.splice(0).map((enemy) => [enemy.id, enemy]));
    this.asleep = new Map(this.state.asleep.splice(0).map((enemy) => [enemy.id, enemy]));
    this.access = new Access(plan.bundle, level, this.state);
    this.places = spawnPlacesOf(plan, level, this.access);
    this.others = level.actors.flatMap(({ id, at }) => (enemies.has(id) ? [] : [at]));
  }

  save(): DirectorState {
    const { state, random, living, asleep } = this;
    return copyOf({ ...state, random: random.save(), living: [...living.values()], asleep: [...asleep.values()] });
  }

  report(happening: Happening): void {
    this.reports.push(copyOf({ time: this.state.time, ...happening }));
  }

  /** To the nearest player. */
  distanceOf(at: Vec): number {
    let least = Infinity;
    const { players } = this.state;
    for (let i = 0; i < players.length; i++) least = Math.min(least, squaredDistance(players[i].at, at));
    return Math.sqrt(least);
  }

  threatOf(actor: string): number {
    return this.threats.get(actor) ?? this.threats.set(actor, threatOf(this.plan, actor)).get(actor)!;
  }

  /** Takes away those who are left behind, wakes those who are come upon, and gives the threat that bears on the players. */
  survey(): number {
    const { leash, pressure, placement } = this.tuning;
    let threat = 0;
    for (const enemy of this.living.values()) {
      const far = this.distanceOf(enemy.at);
      if (far < pressure.radius) threat += this.threatOf(enemy.actor) * Math.min(1, 2 - (2 * far) / pressure.radius);
      if (far <= leash) continue;
      this.living.delete(enemy.id);
      if (enemy.cause === 'garrison') this.asleep.set(enemy.id, enemy);
      this.report({ type: enemy.cause === 'garrison' ? 'sleep' : 'despawn', id: enemy.id });
    }
    for (const enemy of this.asleep.values()) {
      if (this.living.size + 1 > placement.cap) break;
      if (this.distanceOf(enemy.at) > Math.min(1.25 * pressure.radius, 0.9 * leash)) continue;
      if (!this.access.hasPoint(enemy.at)) continue;
      this.asleep.delete(enemy.id);
      this.living.set(enemy.id, enemy);
      this.report({ type: 'wake', id: enemy.id });
    }
    return threat;
  }

  /** How many more can be ordered before the cap is reached. */
  get room(): number {
    return this.tuning.placement.cap - this.living.size - sum(this.state.orders.map(({ units }) => units.length));
  }

  /** Somewhere for a squad to arrive, at a distance from a point and no nearer to any player. */
  landing(centre: Vec, range: Range): Vec | undefined {
    const least = Math.max(range[0], this.tuning.placement.playerDistance);
    for (let tries = 0; tries < 2 * TRIES; tries++) {
      const at = this.places.around(centre, range, this.random);
      if (at && this.distanceOf(at) >= least) return at;
    }
  }

  /** The nearest spawner that stands where it can get at the players, and is neither on top of a player nor too far to matter. */
  spawnerNear(centre: Vec): number | undefined {
    const { spawners = [] } = this.level;
    const { placement, spread, leash } = this.tuning;
    return [...spawners.keys()]
      .filter((i) => !this.state.posts[i].destroyed && this.access.has(spawners[i].in))
      .filter((i) => distance(spawners[i].at, centre) < 0.8 * leash)
      .filter((i) => this.distanceOf(spawners[i].at) > placement.playerDistance + spread)
      .sort((a, b) => distance(spawners[a].at, centre) - distance(spawners[b].at, centre))
      .at(0);
  }

  order(roster: Roster, way: Pick<Order, 'cause' | 'arrival' | 'at' | 'to' | 'from'>, warning = 0): void {
    const { state } = this;
    const due = state.time + warning;
    const order = { ...roster, ...way, group: state.groups++, due, expires: due + PATIENCE };
    state.orders.push(order);
    const { cause, squad, group, arrival, at } = order;
    this.report({ type: 'incoming', cause, squad, group, arrival, at, seconds: warning });
  }

  /** Lets out the units that are due. Gives the orders that are over, with the units that never came. */
  deploy(): Order[] {
    const { state } = this;
    let crowd: Crowd | undefined;
    for (const order of state.orders) {
      while (order.units.length && order.due <= state.time + 1e-9) {
        crowd ??= {
          players: state.players.map(({ at }) => at),
          enemies: [...this.living.values()].map(({ at }) => at),
          others: [...this.others, ...[...this.asleep.values()].map(({ at }) => at)],
        };
        if (!this.release(order, crowd)) order.due = state.time + 1;
      }
    }
    const isOver = ({ units, expires }: Order) => !units.length || state.time > expires;
    const over = state.orders.filter(isOver);
    if (over.length) state.orders = state.orders.filter((order) => !isOver(order));
    return over;
  }

  private release(order: Order, crowd: Crowd): boolean {
    const { state, random } = this;
    const { placement, spread } = this.tuning;
    const spawner = this.level.spawners?.[order.from!];
    if (!hasRoom(placement, crowd) || !this.access.has(spawner?.in)) return false;
    const lane = spawner?.lanes[state.posts[order.from!].lane++ % spawner.lanes.length];
    const [actor] = order.units;
    for (let tries = 0; tries < TRIES; tries++) {
      const at = lane && !tries ? lane.at : this.places.beside(lane?.at ?? order.at, spread, actor, random);
      if (!at || !mayAppear(placement, crowd, at)) continue;
      const { cause, group, squad, arrival, to } = order;
      const enemy: Enemy = { id: `${actor}:spawn:${state.made++}`, actor, at: [...at], cause, group };
      this.living.set(enemy.id, enemy);
      crowd.enemies.push(at);
      order.units.shift();
      order.due += cause === 'spawner' ? own(this.plan.spawners, spawner!.spawner)!.timing.unit : GAP;
      order.expires = order.due + PATIENCE;
      this.report({ type: 'spawn', ...enemy, squad, arrival, to, spawner: spawner?.id, lane: lane?.name });
      return true;
    }
    return false;
  }
}
