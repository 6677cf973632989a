import type { Coordinates, Vec } from '../../core/geometry.ts';
import { lerp, sum } from '../../core/maths.ts';
import { drawSquad, drawUpTo, poolFor } from '../../features/forces/rules.ts';
import type { Bundle } from '../../model/bundle.ts';
import type { Level } from '../../model/level.ts';
import { planFor } from '../../model/plan.ts';
import { checkEvent, type GameEvent, playersIn, pointIn } from '../events.ts';
import type { PlacementRules } from '../placement-rules.ts';
import { checkSeconds, checkState, type Positions } from '../settings.ts';
import { Population } from './population.ts';
import { destroySpawner, endWave, runSpawners, signalSpawners } from './spawners.ts';
import type { DirectorReport, DirectorState, Enemy, Phase } from './state.ts';
import { tuningOf } from './tuning.ts';

/** The placement rules are put over the recipe's. */
export interface DirectorOptions extends Partial<PlacementRules> {
  /** From `save`. */
  state?: DirectorState;
}

/** Seconds in which pressure follows the threat up, and down. */
const [RISE, FALL] = [4, 12];

/** The most minutes of budget that can be saved up. */
const SAVINGS = 3;

/** The share of the savings that a wave takes, at the start and at the end of a build-up. */
const [FIRST_SHARE, LAST_SHARE] = [0.15, 0.4];

/** A peak's waves buy what it takes to bring pressure to this many times high, as far as the savings go. */
const CREST = 1.75;

/** Roughly the seconds that a wave takes to close in and be fought. */
const APPROACH = 25;

/** A rest goes on, for up to its own length again, while pressure is above this share of high. */
const CALM = 0.5;

/** Decides when enemies come, and how many. It has no clock: only `tick` passes time. */
export class Director {
  private readonly field: Population;

  constructor(bundle: Bundle, level: Level, { state, ...placement }: DirectorOptions) {
    if (state) checkState(state, level);
    const plan = planFor(bundle, level);
    this.field = new Population(plan, level, tuningOf(plan, level, placement), state);
  }

  get phase(): Phase {
    return this.field.state.phase;
  }

  /** In points of threat near the players, smoothed. */
  get pressure(): number {
    return this.field.state.pressure;
  }

  /** The pressure at which a build-up peaks, for the present number of players. */
  get high(): number {
    return this.field.tuning.pressure.high * this.scale;
  }

  get cap(): number {
    return this.field.tuning.placement.cap;
  }

  /** By id. */
  get living(): ReadonlyMap<string, Readonly<Enemy>> {
    return this.field.living;
  }

  /** Passes time, with the living players where they now are. With none, nobody comes or goes. */
  tick(seconds: number, players: Positions): DirectorReport[] {
    checkSeconds(seconds);
    const { field } = this;
    const { state, tuning } = field;
    field.access.follow(playersIn(field.level, players));
    if (!state.begun) this.begin();
    state.time += seconds;
    if (!state.players.length) return field.reports.splice(0);

    const threat = field.survey();
    state.pressure += ((threat - state.pressure) * seconds) / (seconds + (threat > state.pressure ? RISE : FALL));
    const income = tuning.budget * this.scale;
    state.bank = Math.min(state.bank + (income * seconds) / 60, Math.max(state.bank, income * SAVINGS));
    this.pace();
    if (state.phase !== 'rest' && state.time >= state.nextWave) this.sendWave();
    if (state.phase === 'build' && state.time >= state.nextPatrol) this.sendPatrol();
    runSpawners(field);
    for (const { cause, from, units } of field.deploy()) {
      if (cause === 'spawner') endWave(field, from!);
      else if (cause !== 'reinforcement') state.bank += this.costOf(units);
    }
    return field.reports.splice(0);
  }

  /** Takes the game's events, and a mission's reports. */
  send(event: GameEvent): DirectorReport[] {
    checkEvent(event);
    // Each level has a director of its own.
    if (event.behind?.length) return [];
    const { field } = this;
    const { type, id = '', signal } = event;
    const at = event.at && pointIn(field.level, event.at);
    if (type === 'killed' || type === 'destroyed') {
      if (!field.living.delete(id) && !field.asleep.delete(id)) destroySpawner(field, id);
    } else if (type === 'moved') this.move(id, at!);
    else if (type === 'opened') field.access.open(event.link!);
    else if (type === 'hurt') field.state.pressure += (event.amount! * this.high) / 2;
    else if (at && (type === 'alarm' || (type === 'signal' && signal === 'alarm'))) this.answer(at);
    else if (type === 'signal') signalSpawners(field, signal!);
    return field.reports.splice(0);
  }

  /** Tells it where an enemy now is. One that it does not know, perhaps just killed, is passed over. */
  move(id: string, position: Coordinates): void {
    const enemy = this.field.living.get(id) ?? this.field.asleep.get(id);
    if (enemy) enemy.at = pointIn(this.field.level, position);
  }

  /** Plain JSON. */
  save(): DirectorState {
    return this.field.save();
  }

  private get scale(): number {
    const { tuning, state } = this.field;
    return tuning.difficulty * (1 + tuning.perPlayer * Math.max(0, state.players.length - 1));
  }

  private costOf(units: string[]): number {
    return sum(units.map((actor) => this.field.threatOf(actor)));
  }

  private begin(): void {
    const { state, random, tuning } = this.field;
    state.begun = true;
    state.bank = tuning.reserve * this.scale;
    state.nextPatrol = random.between(tuning.patrols.every) / 2;
    signalSpawners(this.field, 'start');
    this.enter('build');
    state.nextWave = random.between(tuning.waves.every);
  }

  private enter(phase: Phase): void {
    const { state, random, tuning } = this.field;
    const length = phase === 'build' ? tuning.pressure.build : random.between(tuning.pressure[phase]);
    Object.assign(state, {
      phase,
      phaseBegan: state.time,
      phaseEnds: state.time + length + (phase === 'peak' ? tuning.arrival.warning : 0),
      nextWave: state.time,
    });
    this.field.report({ type: 'phase', phase });
    signalSpawners(this.field, phase);
  }

  private pace(): void {
    const { phase, time, phaseBegan, phaseEnds, pressure } = this.field.state;
    if (phase === 'build' && (time >= phaseEnds || pressure >= this.high)) this.enter('peak');
    else if (phase === 'peak' && time >= phaseEnds) this.enter('rest');
    else if (phase === 'rest' && time >= (pressure > CALM * this.high ? 2 * phaseEnds - phaseBegan : phaseEnds))
      this.enter('build');
  }

  /** Orders squads worth up to `points` against a place, in the faction's way. Gives what they cost. */
  private attack(cause: 'wave' | 'reinforcement', to: Vec, points: number): number {
    const { field } = this;
    const { plan, level, random, tuning } = field;
    const { name, warning, fromSpawners } = tuning.arrival;
    let spent = 0;
    for (const { squad, units: all } of drawUpTo(plan, poolFor(plan, level.faction, `${cause}s`), random, points)) {
      const units = all.slice(0, Math.max(0, field.room));
      if (!units.length) break;
      const from = fromSpawners ? field.spawnerNear(to) : undefined;
      const spawner = level.spawners?.[from!];
      const at = spawner?.at ?? field.landing(to, tuning.waves.distance);
      if (!at) continue;
      spent += this.costOf(units);
      field.order({ squad, units }, { cause, arrival: spawner?.spawner ?? name, at, to, from }, warning);
    }
    return spent;
  }

  private sendWave(): void {
    const { state, random, tuning } = this.field;
    const along = (state.time - state.phaseBegan) / tuning.pressure.build;
    const points =
      state.phase === 'peak'
        ? Math.min(state.bank, CREST * this.high - state.pressure)
        : state.bank * lerp(FIRST_SHARE, LAST_SHARE, along);
    state.nextWave = state.time + random.between(tuning.waves.every);
    // A wave that came at the end of a peak would be fought during the rest.
    if (state.phase === 'peak' && state.phaseEnds - state.nextWave < tuning.arrival.warning + APPROACH)
      state.nextWave = state.phaseEnds;
    state.bank -= this.attack('wave', random.pick(state.players).at, points);
  }

  /** A patrol is not sent at the players: it crosses their surroundings. */
  private sendPatrol(): void {
    const { field } = this;
    const { plan, level, state, random, tuning } = field;
    const { every, distance, most } = tuning.patrols;
    state.nextPatrol = state.time + random.between(every);
    const about = [...field.living.values(), ...state.orders].filter(({ cause }) => cause === 'patrol');
    if (new Set(about.map(({ group }) => group)).size >= most) return;
    const roster = drawSquad(plan, poolFor(plan, level.faction, 'patrols'), random);
    if (!roster?.units.length || roster.units.length > field.room || this.costOf(roster.units) > state.bank) return;
    const { at: centre } = random.pick(state.players);
    const [at, to] = [field.landing(centre, distance), field.landing(centre, [distance[0] / 4, distance[0] / 2])];
    if (!at) return;
    state.bank -= this.costOf(roster.units);
    field.order(roster, { cause: 'patrol', arrival: 'ground', at, to: to ?? centre });
  }

  /** Reinforcements come in any phase, and on top of the budget. */
  private answer(at: Vec): void {
    const { field } = this;
    const { threat, cooldown } = field.tuning.reinforcements;
    signalSpawners(field, 'alarm', at);
    if (field.state.time < field.state.nextAnswer) return;
    if (!this.attack('reinforcement', at, threat * this.scale)) return;
    field.state.nextAnswer = field.state.time + cooldown;
    field.report({ type: 'alarm', at });
  }
}

export const createDirector = (bundle: Bundle, level: Level, options: DirectorOptions = {}) =>
  new Director(bundle, level, options);
