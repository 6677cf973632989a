import { copyOf } from '../../core/copy.ts';
import type { Vec } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import { entryOf, own } from '../../core/memo.ts';
import { streamOf } from '../../core/random.ts';
import { extracts, type Objective, type ObjectiveStage, TERMINALS } from '../../features/missions/rules.ts';
import { levelsOf } from '../../features/portals/rules/whole.ts';
import type { Bundle } from '../../model/bundle.ts';
import type { Level } from '../../model/level.ts';
import { type Plan, planFor, seedOf } from '../../model/plan.ts';
import { checkEvent, type GameEvent, isSameWay, playersOfWhole, pointBehind, rangeScale } from '../events.ts';
import { checkSeconds, checkState, type Positions } from '../settings.ts';
import { type HeldObjective, idBehind, objectivesOfWhole } from './objectives.ts';
import { type ObjectiveProgress, progressOf, whereOf } from './progress.ts';
import { BUILT_IN, REPORTED, type StagePlay, type StageType } from './stages.ts';
import { emptyMemory, type FailureReason, type MissionReport, type MissionState, type TargetState } from './state.ts';
import { type TerminalStep, terminalStepsOf } from './terminal.ts';

export interface MissionOptions {
  /** What the squad starts with. The recipe's `mission.equipment` by default. */
  equipment?: string[];
  /** Code for the game's own stage types, or in place of a built-in one. */
  stageTypes?: Record<string, StageType>;
  /** From `save`. */
  state?: MissionState;
}

type Untimed<Report> = Report extends unknown ? Omit<Report, 'time'> : never;

/** In metres on open land. */
const RADIUS = 14;

/** The types of stage that each event on a target is meant for. */
const ACTS_ON = new Map([
  ['destroyed', ['destroy', 'kill']],
  ['killed', ['destroy', 'kill']],
  ['interact', ['interact']],
  ['pickup', ['collect', 'deliver']],
]);
const NEED_TARGETS = ['interact', 'collect', 'deliver', 'escort'];

/** Follows a level's objectives through the game's events. It has no clock: only `tick` passes time. */
export class MissionTracker {
  private readonly plan: Plan;
  private readonly level: Level;
  private readonly objectives: HeldObjective[];
  private readonly types: Record<string, StageType>;
  private readonly state: MissionState;
  private readonly targets: Map<string, TargetState>;
  /** By a target's id, the portals that lead to it. */
  private readonly ways: Map<string, string[]>;
  private readonly terminals = new Map<string, TerminalStep[]>();
  private reports: MissionReport[] = [];

  constructor(bundle: Bundle, level: Level, { equipment, stageTypes, state }: MissionOptions) {
    this.plan = planFor(bundle, level);
    this.level = level;
    this.objectives = objectivesOfWhole(bundle, level);
    const homes = new Set([level, ...this.objectives.map(({ home }) => home.level)]);
    const fingerprint = [...homes].map((home) => home.fingerprint).join('/');
    if (state) checkState(state, { fingerprint });
    this.ways = new Map(this.objectives.flatMap(({ targets, home }) => targets.map(({ id }) => [id, home.way])));
    this.types = { ...BUILT_IN, ...stageTypes };
    this.state = copyOf(
      state ?? {
        fingerprint,
        time: 0,
        status: 'active',
        equipment: equipment ?? [
          ...new Set(
            levelsOf(bundle, level).flatMap((each) => planFor(each.bundle, each.level).mission?.equipment ?? []),
          ),
        ],
        players: [],
        objectives: this.objectives.map(() => ({
          status: 'waiting',
          stage: 0,
          clock: 0,
          memory: emptyMemory(),
          told: 0,
        })),
        targets: this.objectives.flatMap(({ targets }) => targets.map(({ id, at }) => ({ id, at }))),
      },
    );
    this.targets = new Map(this.state.targets.map((target) => [target.id, target]));
  }

  get status(): MissionState['status'] {
    return this.state.status;
  }

  get time(): number {
    return this.state.time;
  }

  /** Passes time, with the living players where they now are. */
  tick(seconds: number, players: Positions): MissionReport[] {
    checkSeconds(seconds);
    const { state } = this;
    if (state.status !== 'active') return [];
    const standing = playersOfWhole(this.level, players);
    this.settle();
    state.players = standing;
    state.time += seconds;
    for (const target of state.targets) {
      const carrier = state.players.find(({ id }) => id === target.carrier);
      // A target stays in its own level.
      if (carrier && isSameWay(carrier.behind, this.ways.get(target.id))) target.at = carrier.at;
      else delete target.carrier;
    }
    for (const index of this.playing()) {
      state.objectives[index].clock += seconds;
      const play = this.playOf(index);
      this.typeOf(play).tick?.(play, seconds);
    }
    return this.flush();
  }

  send(given: GameEvent): MissionReport[] {
    checkEvent(given);
    if (this.state.status !== 'active') return [];
    const event = given.at
      ? { ...given, at: pointBehind(this.level, given.at, given.behind ?? this.ways.get(given.id!)) }
      : given;
    this.settle();
    if (!this.refuses(event)) {
      this.note(event);
      for (const play of this.playing().map((index) => this.playOf(index))) this.typeOf(play).event?.(play, event);
    }
    return this.flush();
  }

  progress(): ObjectiveProgress[] {
    return this.state.objectives.map((state, index) => progressOf(this.playOf(index), state, this.isBlocked(index)));
  }

  /** Plain JSON. */
  save(): MissionState {
    return copyOf(this.state);
  }

  private typeOf({ stage }: StagePlay): StageType {
    return own(this.types, stage.type) ?? REPORTED;
  }

  private targetsOf({ targets }: Objective, name?: string): TargetState[] {
    return targets.filter(({ role }) => role === name).map(({ id }) => this.targets.get(id)!);
  }

  private playOf(index: number, number = this.state.objectives[index].stage): StagePlay {
    const objective = this.objectives[index];
    const { bundle, level, way } = objective.home;
    const plan = planFor(bundle, level);
    const players = this.state.players.filter(({ behind }) => isSameWay(behind, way));
    const stage = objective.stages[number];
    const pointsOf = (name?: string) => {
      const points = this.targetsOf(objective, name).map(({ at }) => at);
      return points.length ? points : [((name === 'start' || name === 'goal') && level[name]) || objective.at];
    };
    const targets = this.targetsOf(objective, stage.target);
    const name = stage.terminal ?? '';
    return {
      objective,
      stage,
      memory: this.state.objectives[index].memory,
      behind: way,
      players,
      away: this.state.players.length - players.length,
      targets,
      count: stage.count ?? (targets.length || 1),
      places: pointsOf(stage.target),
      destinations: stage.to === undefined ? [] : pointsOf(stage.to),
      radius: stage.radius ?? RADIUS * rangeScale(level),
      terminalOf: (id) =>
        entryOf(this.terminals, `${index} ${number} ${id}`, () =>
          terminalStepsOf(
            { ...own(TERMINALS, name), ...own(plan.terminals, name) },
            streamOf(seedOf(level, 'objectives'), 'terminal', id, number),
          ),
        ),
    };
  }

  private areComplete(which: (objective: Objective) => boolean): boolean {
    return this.objectives.every((each, i) => !which(each) || this.state.objectives[i].status === 'complete');
  }

  private lacks({ requires = [] }: ObjectiveStage): boolean {
    return requires.some((item) => !this.state.equipment.includes(item));
  }

  private isBlocked(index: number): boolean {
    const stage = this.objectives[index].stages[this.state.objectives[index].stage];
    if (this.lacks(stage)) return true;
    return stage.type === 'extract' && !this.areComplete((each) => each.slot !== 'support' && !extracts(each));
  }

  private playing(): number[] {
    return [...this.objectives.keys()].filter(
      (i) => this.state.objectives[i].status === 'active' && !this.isBlocked(i),
    );
  }

  /** An act on a target needs the equipment of the stage that it is meant for, even before that stage begins. */
  private refuses({ type, id, with: used = '' }: GameEvent): boolean {
    return this.objectives.some((objective, index) => {
      const { status, stage: present } = this.state.objectives[index];
      const role = objective.targets.find((target) => target.id === id)?.role;
      if (role === undefined || status === 'complete' || status === 'failed') return false;
      const stage = objective.stages
        .slice(present)
        .find((each) => each.target === role && ACTS_ON.get(type)?.includes(each.type));
      if (!stage?.requires?.length) return false;
      if (!this.lacks(stage) && (NEED_TARGETS.includes(stage.type) || stage.requires.includes(used))) return false;
      this.report({ type: 'refused', objective: objective.id, id, requires: [...stage.requires] });
      return true;
    });
  }

  /** What happens to a target holds whichever stage is being played, so that nothing done early is lost. */
  private note({ type, id, at, player, with: item }: GameEvent): void {
    const { state } = this;
    if (type === 'equip' || type === 'unequip') state.equipment = state.equipment.filter((held) => held !== item);
    if (type === 'equip') state.equipment.push(item!);
    const target = this.targets.get(id!);
    if (!target || target.destroyed) return;
    if (type === 'pickup') Object.assign(target, { moved: true, taken: true, carrier: String(player) });
    if (type === 'moved') target.moved = true;
    if (at && (type === 'moved' || type === 'drop')) target.at = at as Vec;
    if (type === 'destroyed' || type === 'killed') target.destroyed = true;
    if (type === 'drop' || target.destroyed) delete target.carrier;
  }

  private whyFailed(index: number): { reason: FailureReason; id?: string } | undefined {
    const { targets, stages } = this.objectives[index];
    const { stage: present, clock, memory } = this.state.objectives[index];
    const ruined = targets.filter(({ id }) => this.targets.get(id)!.destroyed);
    const id = ruined.find((target) => target.protected)?.id;
    if (id !== undefined) return { reason: 'protected', id };
    if (clock > (stages[present].timeLimit ?? Infinity)) return { reason: 'time' };
    for (let number = present; ruined.length && number < stages.length; number++) {
      const play = this.playOf(index, number);
      const left = play.targets.filter(
        (each) =>
          !each.destroyed ||
          (play.stage.type === 'collect' && each.taken) ||
          (number === present && memory.done.includes(each.id)),
      );
      if (NEED_TARGETS.includes(play.stage.type) && left.length < play.count) return { reason: 'lost' };
    }
  }

  /** Moves an objective on by one step, if it can go on. */
  private advance(index: number): boolean {
    const { id: objective, slot, stages } = this.objectives[index];
    const state = this.state.objectives[index];
    if (state.status === 'complete' || state.status === 'failed') return false;
    const failure = this.whyFailed(index);
    if (failure) {
      state.status = 'failed';
      return this.report({ type: 'failed', objective, ...failure });
    }
    if (state.status === 'waiting') {
      if (slot === 'delivery' && !this.areComplete((each) => each.slot === 'core' && !extracts(each))) return false;
      state.status = 'active';
      return this.report({ type: 'stage', objective, stage: 0 });
    }
    if (this.isBlocked(index)) return false;
    const play = this.playOf(index);
    const told = Math.floor(clamp(this.typeOf(play).progress(play) || 0, 0, 1) * 100);
    if (told !== state.told) this.report({ type: 'progress', objective, stage: state.stage, progress: told / 100 });
    if ((state.told = told) < 100) return false;

    const { gives = [], signal = [] } = play.stage;
    const isLast = state.stage === stages.length - 1;
    this.state.equipment = [...new Set([...this.state.equipment, ...gives])];
    for (const each of isLast ? [...signal, objective.slice(idBehind(play.behind, '').length)] : signal)
      this.report({
        type: 'signal',
        signal: each,
        at: [...(play.destinations[0] ?? play.places[0])],
        ...whereOf(play),
      });
    if (isLast) state.status = 'complete';
    else Object.assign(state, { stage: state.stage + 1, clock: 0, memory: emptyMemory(), told: 0 });
    return this.report(isLast ? { type: 'complete', objective } : { type: 'stage', objective, stage: state.stage });
  }

  private settle(): void {
    while (this.objectives.filter((_, index) => this.advance(index)).length);
  }

  private flush(): MissionReport[] {
    this.settle();
    const { state } = this;
    const required = state.objectives.filter((_, index) => this.objectives[index].slot !== 'support');
    const deciding = required.length ? required : state.objectives;
    const isOver = deciding.length > 0 && deciding.every(({ status }) => status === 'complete' || status === 'failed');
    const isLate = !isOver && state.time > (this.plan.mission?.timeLimit ?? Infinity);
    if (isLate || required.some(({ status }) => status === 'failed')) {
      state.status = 'failed';
      this.report({ type: 'mission-failed', reason: isLate ? 'time' : 'objective' });
    } else if (isOver) {
      state.status = 'complete';
      this.report({ type: 'mission-complete' });
    }
    return this.reports.splice(0);
  }

  private report(report: Untimed<MissionReport>): true {
    this.reports.push({ time: this.state.time, ...report });
    return true;
  }
}

export const createMission = (bundle: Bundle, level: Level, options: MissionOptions = {}) =>
  new MissionTracker(bundle, level, options);
