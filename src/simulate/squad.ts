import { distance, type Vec } from '../core/geometry.ts';
import { lerp } from '../core/maths.ts';
import { extracts, isPlaceless } from '../features/missions/rules.ts';
import type { Level } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';
import { hasOneWays, leadsTo } from '../play/progress/one-way.ts';
import type { GameEvent } from '../runtime/events.ts';
import type { ObjectiveProgress } from '../runtime/mission/progress.ts';
import type { Prompt } from '../runtime/mission/terminal.ts';
import { Navigator } from './ways.ts';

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
  at: Vec;
  walked = 0;
  /** The objective that it is on, and whether it has found no way there. */
  task?: string;
  isStuck = false;
  private readonly level: Level;
  private readonly ways: Navigator;
  private aim?: Vec;
  /** Backwards, so that the next point is the last. */
  private way: Vec[] = [];
  private busy = 0;

  constructor(plan: Plan, level: Level) {
    this.level = level;
    this.ways = new Navigator(plan, level);
    this.at = level.start ?? level.objectives?.[0]?.at ?? [level.size[0] / 2, level.size[1] / 2, 0];
  }

  /** Walks up to `stride` cells, or works, and gives what it did. */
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
    const isThere = this.walkTo(stray?.at ?? (stage.type === 'interact' && target ? target.at : at), radius, stride);
    const following = followers.map(({ id }): GameEvent => ({ type: 'moved', id, at: this.at }));
    if (!isThere || (this.busy += seconds) < (stage.type === 'destroy' ? DEMOLITION : HANDLING)) return following;
    this.busy = 0;
    return [...following, ...this.deed(objective, stray ?? target)];
  }

  /** True when it has arrived. */
  walkTo(aim: Vec, reach: number, stride: number): boolean {
    if (!this.aim || distance(aim, this.aim) > 0) {
      const way = this.ways.between(this.at, aim, reach);
      [this.aim, this.way, this.isStuck, this.busy] = [aim, way?.reverse() ?? [], !way, 0];
    }
    while (this.way.length && stride > 0) {
      const step = Math.min(stride, distance(this.at, this.way.at(-1)!));
      this.at = step < stride ? this.way.pop()! : toward(this.at, this.way.at(-1)!, step);
      this.walked += step;
      stride -= step;
    }
    return !this.way.length && !this.isStuck;
  }

  /** It keeps to a task until that is over, leaves deliveries for last, and takes no one-way link too early. */
  private choose(objectives: ObjectiveProgress[]): ObjectiveProgress | undefined {
    const { level, ways, at: here } = this;
    const leads = (from: Vec, to: Vec) => !hasOneWays(level) || leadsTo(level, ways.pieceOf(from), ways.pieceOf(to));
    const open = objectives.filter(
      ({ status, blocked, slot, at }) => status === 'active' && !blocked && (slot !== 'support' || leads(here, at)),
    );
    const placed = open.filter(({ stage }) => !isPlaceless(stage));
    const cutsOff = (task: ObjectiveProgress) =>
      placed.includes(task) ? placed.filter((other) => !leads(task.at, other.at)).length : 0;
    const turnOf = ({ id, slot }: ObjectiveProgress) => {
      if (id === this.task) return -1;
      return extracts(level.objectives!.find((each) => each.id === id)!) ? 2 : Number(slot === 'delivery');
    };
    const [next] = open.sort(
      (a, b) => cutsOff(a) - cutsOff(b) || turnOf(a) - turnOf(b) || distance(a.at, here) - distance(b.at, here),
    );
    this.task = next?.id;
    return next;
  }

  private deed(
    { id: objective, stage }: ObjectiveProgress,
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
        return [{ type: 'call-in', at: this.at, with: used }];
      default:
        // A game's own stage is taken to last ten seconds. The built-in ones pay this no heed.
        return [{ type: 'progress', objective, amount: 0.1 }];
    }
  }
}
