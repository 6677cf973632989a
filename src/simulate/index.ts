import { refuseInput } from '../core/diagnostics.ts';
import type { Vec } from '../core/geometry.ts';
import { sum } from '../core/maths.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import { planFor } from '../model/plan.ts';
import { createDirector } from '../runtime/director/index.ts';
import type { DirectorReport, Phase } from '../runtime/director/state.ts';
import { type GameEvent, rangeScale } from '../runtime/events.ts';
import { createMission } from '../runtime/mission/index.ts';
import type { MissionReport } from '../runtime/mission/state.ts';
import { Skirmish } from './skirmish.ts';
import { Squad } from './squad.ts';

export interface SimulationOptions {
  /** 4 by default. */
  players?: number;
  /** The most that it plays; 40 by default. */
  minutes?: number;
  /** Metres a second; 4 by default. */
  speed?: number;
  /** Points of threat that one player kills in a minute; 22 by default. */
  firepower?: number;
}

export interface Moment {
  time: number;
  at: Vec;
  pressure: number;
  living: number;
  phase: Phase;
  /** The objective that the squad was on. */
  task?: string;
}

export interface Simulation {
  /** `stuck`: the squad found no way to its task. `unfinished`: its minutes ran out. */
  outcome: 'complete' | 'failed' | 'stuck' | 'unfinished';
  players: number;
  seconds: number;
  metres: number;
  spawned: number;
  killed: number;
  meanPressure: number;
  peakPressure: number;
  mostLiving: number;
  high: number;
  cap: number;
  /** One for each tick. */
  moments: Moment[];
  log: (MissionReport | DirectorReport)[];
}

const TICK = 0.5;

/** The share of its speed that the squad keeps with enemies upon it. */
const UNDER_FIRE = 0.5;

function checkOptions(options: Required<SimulationOptions>): void {
  const limits = { players: [1, 64], minutes: [0.1, 600], speed: [0.1, 100], firepower: [0, 10_000] };
  for (const [name, [low, high]] of Object.entries(limits)) {
    const value = options[name as keyof SimulationOptions];
    if (value >= low && value <= high && (name !== 'players' || Number.isInteger(value))) continue;
    refuseInput('bad-setting', `\`${name}\` is ${value}`, `make it from ${low} to ${high}`);
  }
}

/** Sends a simple squad through a level's mission, or where it has none, to its goal. */
export function simulate(bundle: Bundle, level: Level, options: SimulationOptions = {}): Simulation {
  const { players = 4, minutes = 40, speed = 4, firepower = 22 } = options;
  checkOptions({ players, minutes, speed, firepower });
  const plan = planFor(bundle, level);
  const [mission, director] = [createMission(bundle, level), createDirector(bundle, level)];
  const [squad, skirmish] = [new Squad(plan, level), new Skirmish(plan, level, director)];
  const [log, moments]: [Simulation['log'], Moment[]] = [[], []];
  const hear = (reports: MissionReport[]) => {
    for (const report of reports) log.push(report, ...director.send(report));
  };
  const tell = (event: GameEvent) => {
    hear(mission.send(event));
    log.push(...director.send(event));
  };

  let [outcome, killed]: [Simulation['outcome'] | undefined, number] = [undefined, 0];
  for (let time = TICK; !outcome; time += TICK) {
    const positions = new Array<Vec>(players).fill(squad.at);
    hear(mission.tick(TICK, positions));
    for (const report of director.tick(TICK, positions)) {
      log.push(report);
      if (report.type === 'spawn') skirmish.headings.set(report.group, report.to);
    }
    const { pressure, living, phase } = director;
    moments.push({ time, at: squad.at, pressure, living: living.size, phase, task: squad.task });

    const objectives = mission.progress();
    const weapon = objectives.find(({ id }) => id === squad.task)?.stage.requires?.[0];
    for (const event of skirmish.fight(squad.at, TICK, (players * firepower * TICK) / 60)) {
      tell(event.type === 'killed' ? { ...event, with: weapon } : event);
      if (event.type === 'killed') killed++;
    }
    const stride = (speed * TICK * (skirmish.contact ? UNDER_FIRE : 1)) / level.unit;
    if (objectives.length) squad.act(mission.progress(), TICK, stride).forEach(tell);
    else if (level.goal && squad.walkTo(level.goal, 8 * rangeScale(level), stride)) outcome = 'complete';

    if (mission.status !== 'active') outcome = mission.status;
    else if (squad.isStuck) outcome = 'stuck';
    else if (time >= minutes * 60) outcome ??= 'unfinished';
  }
  const most = (key: 'pressure' | 'living') => moments.reduce((best, moment) => Math.max(best, moment[key]), 0);
  return {
    outcome,
    players,
    seconds: moments.at(-1)!.time,
    metres: squad.walked * level.unit,
    spawned: log.filter(({ type }) => type === 'spawn').length,
    killed,
    meanPressure: sum(moments.map(({ pressure }) => pressure)) / moments.length,
    peakPressure: most('pressure'),
    mostLiving: most('living'),
    high: director.high,
    cap: director.cap,
    moments,
    log,
  };
}
