import { distance, type Vec } from '../core/geometry.ts';
import { lerp } from '../core/maths.ts';
import { extracts, isPlaceless } from '../features/missions/rules.ts';
import type { NestedLevel } from '../features/portals/rules/whole.ts';
import { hasOneWays, leadsTo } from '../play/progress/one-way.ts';
import { type GameEvent, isSameWay } from '../runtime/events.ts';
import type { HeldObjective } from '../runtime/mission/objectives.ts';
import type { ObjectiveProgress } from '../runtime/mission/progress.ts';
import type { Prompt } from '../runtime/mission/terminal.ts';
import { Journey, type Waypoint } from './journey.ts';

/** Seconds that it takes to destroy a target, and to do anything else. */
const [DEMOLITION, HANDLING] = [6, 1];

/** The stages that act on their targets one by one. The others take place at a point. */
const HANDLED = ['destroy', 'kill', 'interact', 'deliver', 'escort', 'collect'];

export function toward(from: Vec, to: Vec, step: number): Vec {
  const share = Math.min(1, step / (distance(from, to) || 1));
  return [lerp(from[0], to[0], share), lerp(from[1], to[1], share), lerp(from[2], to[2], share)];
}

function answerTo(prompt?: Prompt): GameEvent['input'] {
  if (prompt?.asks === 'code') return prompt.code[prompt.amount];
  return prompt?.asks === 'dial' ? prompt.bearing : undefined;
}

/** Players who keep together, take the nearest objective, and do what its stage asks. */
export class Squad {
  home: NestedLevel;
  at: Vec;
  /** In metres. */
  walked = 0;
  /** The objective that it is on, and whether it has found no way there. */
  task?: string;
  isStuck = false;
  private readonly objectives: Map<string, HeldObjective>;
  private readonly journey: Journey;
  private readonly levels: NestedLevel[];
  private aim?: Waypoint;
  /** Backwards, so that the next point is the last. */
  private way: Waypoint[] = [];
  private busy = 0;

  constructor(levels: NestedLevel[], objectives: HeldObjective[]) {
    const [{ level }] = levels;
    [this.levels, this.home, this.journey] = [levels, levels[0], new Journey(levels)];
    this.objectives = new Map(objectives.map((objective) => [objective.id, objective]));
    this.at = level.start ?? level.objectives?.[0]?.at ?? [level.size[0] / 2, level.size[1] / 2, 0];
  }

  /** Walks up to `stride` metres, or works, and gives what it did. */
  act(objectives: ObjectiveProgress[], seconds: number, stride: number): GameEvent[] {
    const objective = this.choose(objectives);
    if (!objective) return [];
    const { stage, at, radius, targets } = objective;
    if (isPlaceless(stage)) return [];
    // It moves on from a terminal that is working alone to one that wants a hand.
    const target = HANDLED.includes(stage.type)
      ? (targets.find(({ carrier }) => carrier) ??
        targets.find(({ prompt }) => prompt?.asks !== 'nothing' || prompt.attended) ??
        targets.at(0))
      : undefined;
    const followers = stage.type === 'escort' ? targets.filter(({ moved }) => moved) : [];
    const stray = stage.type === 'escort' ? targets.find(({ moved }) => !moved) : undefined;
    const isThere = this.walkTo(
      this.homeOf(objective),
      stray?.at ?? (stage.type === 'interact' && target ? target.at : at),
      radius,
      stride,
    );
    const following = (this.home === this.homeOf(objective) ? followers : []).map(({ id }): GameEvent => ({
      type: 'moved',
      id,
      at: this.at,
    }));
    if (!isThere || (this.busy += seconds) < (stage.type === 'destroy' ? DEMOLITION : HANDLING)) return following;
    this.busy = 0;
    return [...following, ...this.deed(objective, stray ?? target)];
  }

  /** True when it has arrived. */
  walkTo(home: NestedLevel, at: Vec, reach: number, stride: number): boolean {
    if (this.aim?.home !== home || distance(at, this.aim.at) > 0) {
      const way = this.journey.between({ home: this.home, at: this.at }, { home, at }, reach);
      [this.aim, this.way, this.isStuck, this.busy] = [{ home, at }, way?.reverse() ?? [], !way, 0];
    }
    while (this.way.length && stride > 0) {
      const [next, { unit }] = [this.way.at(-1)!, this.home.level];
      const step = next.home === this.home ? Math.min(stride, distance(this.at, next.at) * unit) : 0;
      if (step < stride) [this.home, this.at] = [next.home, this.way.pop()!.at];
      else this.at = toward(this.at, next.at, step / unit);
      this.walked += step;
      stride -= step;
    }
    return !this.way.length && !this.isStuck;
  }

  private homeOf({ behind }: Pick<ObjectiveProgress, 'behind'>): NestedLevel {
    return this.levels.find(({ way }) => isSameWay(way, behind))!;
  }

  /** It keeps to a task until that is over, does those of its level first, leaves deliveries for last, and takes no one-way link too early. */
  private choose(objectives: ObjectiveProgress[]): ObjectiveProgress | undefined {
    const here = { at: this.at, behind: this.home.way };
    type Place = Pick<ObjectiveProgress, 'at' | 'behind'>;
    const leads = (from: Place, to: Place) => {
      const home = this.homeOf(from);
      if (home !== this.homeOf(to) || !hasOneWays(home.level)) return true;
      const ways = this.journey.navigatorOf(home);
      return leadsTo(home.level, ways.pieceOf(from.at), ways.pieceOf(to.at));
    };
    const isAway = (task: ObjectiveProgress) => Number(this.homeOf(task) !== this.home);
    const open = objectives.filter(
      (task) => task.status === 'active' && !task.blocked && (task.slot !== 'support' || leads(here, task)),
    );
    const placed = open.filter(({ stage }) => !isPlaceless(stage));
    const cutsOff = (task: ObjectiveProgress) =>
      placed.includes(task) ? placed.filter((other) => !leads(task, other)).length : 0;
    const turnOf = ({ id, slot }: ObjectiveProgress) => {
      if (id === this.task) return -1;
      return extracts(this.objectives.get(id)!) ? 2 : Number(slot === 'delivery');
    };
    const [next] = open.sort(
      (a, b) =>
        cutsOff(a) - cutsOff(b) ||
        turnOf(a) - turnOf(b) ||
        isAway(a) - isAway(b) ||
        distance(a.at, here.at) - distance(b.at, here.at),
    );
    this.task = next?.id;
    return next;
  }

  private deed(
    { id: objective, stage, behind }: ObjectiveProgress,
    target?: ObjectiveProgress['targets'][number],
  ): GameEvent[] {
    const { id, prompt } = target ?? {};
    const used = stage.requires?.[0];
    switch (stage.type) {
      case 'destroy':
      case 'kill':
        return id === undefined ? [] : [{ type: 'destroyed', id, with: used }];
      case 'interact':
        return [{ type: 'interact', id, input: answerTo(prompt) }];
      case 'deliver':
      case 'collect':
        return [{ type: 'pickup', id, player: 0 }];
      case 'escort':
        return [{ type: 'moved', id, at: this.at }];
      case 'call-in':
        return [{ type: 'call-in', at: this.at, behind, with: used }];
      default:
        // A game's own stage is taken to last ten seconds. The built-in ones pay this no heed.
        return [{ type: 'progress', objective, amount: 0.1 }];
    }
  }
}
