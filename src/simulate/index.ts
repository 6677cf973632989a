import { refuseInput } from '../core/diagnostics.ts';
import type { Vec } from '../core/geometry.ts';
import { sum } from '../core/maths.ts';
import { memo } from '../core/memo.ts';
import { levelsOf, type NestedLevel } from '../features/portals/rules/whole.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import { planFor } from '../model/plan.ts';
import { createDirector } from '../runtime/director/index.ts';
import type { DirectorReport, Phase } from '../runtime/director/state.ts';
import { type GameEvent, isSameWay, rangeScale } from '../runtime/events.ts';
import { createMission } from '../runtime/mission/index.ts';
import { idBehind, objectivesOfWhole } from '../runtime/mission/objectives.ts';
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
  /** The ids of the portals that the squad had gone through. */
  behind?: string[];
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
  log: ((MissionReport | DirectorReport) & Pick<Moment, 'behind'>)[];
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

/** Sends a simple squad through the mission of a level and those behind it, or where there is none, to the last goal. */
export function simulate(bundle: Bundle, level: Level, options: SimulationOptions = {}): Simulation {
  const { players = 4, minutes = 40, speed = 4, firepower = 22 } = options;
  checkOptions({ players, minutes, speed, firepower });
  const levels = levelsOf(bundle, level);
  const last = levels.reduce((end, each) => (each.from === end && each.portal!.onward ? each : end));
  const [mission, squad] = [createMission(bundle, level), new Squad(levels, objectivesOfWhole(bundle, level))];
  // The enemies of a level wait while the squad is in another.
  const frontOf = memo((home: NestedLevel) => {
    const director = createDirector(home.bundle, home.level);
    return { director, skirmish: new Skirmish(planFor(home.bundle, home.level), home.level, director), seconds: 0 };
  });
  const [log, moments]: [Simulation['log'], Moment[]] = [[], []];
  let [outcome, killed, time]: [Simulation['outcome'] | undefined, number, number] = [undefined, 0, 0];
  const note = (home: NestedLevel, reports: DirectorReport[]) => {
    const lag = time - frontOf(home).seconds;
    for (const report of reports)
      log.push({ ...report, time: report.time + lag, ...(home.from && { behind: home.way }) });
  };
  const direct = (home: NestedLevel, { behind, ...event }: GameEvent) => note(home, frontOf(home).director.send(event));
  const hear = (reports: MissionReport[]) => {
    for (const report of reports) {
      log.push(report);
      direct(
        levels.find(({ way }) => isSameWay(way, (report as GameEvent).behind))!,
        report,
      );
    }
  };
  /** The mission knows a target by the portals that lead to it, and a director does not. */
  const tell = (home: NestedLevel, event: GameEvent) => {
    hear(mission.send(event));
    const prefix = idBehind(home.way, '');
    direct(home, event.id?.startsWith(prefix) ? { ...event, id: event.id.slice(prefix.length) } : event);
  };

  while (!outcome) {
    const { home, at } = squad;
    const front = frontOf(home);
    const { director, skirmish } = front;
    hear(mission.tick(TICK, new Array(players).fill({ at, behind: home.way })));
    time += TICK;
    front.seconds += TICK;
    const reports = director.tick(TICK, new Array<Vec>(players).fill(at));
    note(home, reports);
    for (const report of reports) if (report.type === 'spawn') skirmish.headings.set(report.group, report.to);
    const { pressure, living, phase } = director;
    moments.push({
      time,
      at,
      ...(home.from && { behind: home.way }),
      pressure,
      living: living.size,
      phase,
      task: squad.task,
    });

    const objectives = mission.progress();
    const weapon = objectives.find(({ id }) => id === squad.task)?.stage.requires?.[0];
    for (const event of skirmish.fight(at, TICK, (players * firepower * TICK) / 60)) {
      tell(home, event.type === 'killed' ? { ...event, id: idBehind(home.way, event.id!), with: weapon } : event);
      if (event.type === 'killed') killed++;
    }
    const stride = speed * TICK * (skirmish.contact ? UNDER_FIRE : 1);
    const { goal } = last.level;
    if (objectives.length) for (const event of squad.act(mission.progress(), TICK, stride)) tell(squad.home, event);
    else if (goal && squad.walkTo(last, goal, 8 * rangeScale(last.level), stride)) outcome = 'complete';

    if (mission.status !== 'active') outcome = mission.status;
    else if (squad.isStuck) outcome = 'stuck';
    else if (time >= minutes * 60) outcome ??= 'unfinished';
  }
  const { director } = frontOf(levels[0]);
  const most = (key: 'pressure' | 'living') => moments.reduce((best, moment) => Math.max(best, moment[key]), 0);
  return {
    outcome,
    players,
    seconds: moments.at(-1)!.time,
    metres: squad.walked,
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
