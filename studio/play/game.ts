// One play of a level, whatever draws it: keys, doors, what is awake, who comes, and the way to the goal.
import { type Actor, type Link, playerWith, type Vec } from 'levelwright';
import { diagram } from 'levelwright/formats';
import { createCulling, createRespawner, type Culling, Inventory, type Respawner } from 'levelwright/runtime';
import { boundsIn, middleOf, type Scene } from '../map/scene.ts';
import { groupBy, own } from '../small.ts';
import { Operation } from './operation.ts';
import { type Body, type Intent, type Segment, TICK } from './body.ts';

/** How near, in cells, the body must come to a key, a locked door or the goal. */
const TOUCH = 0.9;
const LONGEST_FRAME = 0.1;
/** The mission is played once in so many ticks, and while the player waits, this many times as fast. */
const [TURN, HASTE] = [12, 10];

/** A key or an ability. */
export const isPickUp = ({ opens, gives }: Actor) => (opens ?? gives) !== undefined;

/** The actor that the recipe spawns most, which is the likeliest to be an enemy. */
function commonest({ level, plan }: Scene): string | undefined {
  const spawned = level.actors.filter((each) => !each.source && !isPickUp(each) && own(plan.actors, each.actor));
  return [...groupBy(spawned, ({ actor }) => actor)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

export class Game {
  readonly scene: Scene;
  readonly body: Body;
  readonly culling: Culling;
  /** Links that are still locked, or that go one way. */
  gates: Link[];
  /** Keys and abilities that still lie about. */
  keys: Actor[];
  /** The abilities that have been found. */
  readonly held: string[] = [];
  readonly operation?: Operation;
  seconds = 0;
  falls = 0;
  ending?: 'won' | 'lost';
  /** Counts changes to what is awake or alive, so that a view knows when to look again. */
  changes = 0;
  private readonly inventory: Inventory;
  private readonly respawner?: Respawner;
  private readonly respawned = new Map<string, Actor>();
  private ticks = 0;
  private hasActed = false;
  private safe: Vec;
  private owed = 0;

  constructor(scene: Scene, body: Body) {
    const { bundle, level, plan } = (this.scene = scene);
    this.body = body;
    this.gates = level.links.filter(({ lock, oneWay }) => lock !== undefined || oneWay);
    this.keys = level.actors.filter(isPickUp);
    this.inventory = new Inventory(level);
    this.culling = createCulling(bundle, level, { depth: 2 });
    this.operation = level.objectives?.length || plan.squads ? new Operation(scene) : undefined;
    const enemy = level.terrain || plan.squads ? undefined : commonest(scene);
    this.respawner = enemy === undefined ? undefined : createRespawner(this.culling, { actors: enemy });
    body.place(
      (this.safe = level.start ?? (middleOf(boundsIn(scene)[0] ?? { min: [0, 0, 0], max: level.size }) as Vec)),
    );
    this.wake();
  }

  /** Those that came while playing. */
  get arrivals(): Actor[] {
    return [...this.respawned.values(), ...(this.operation?.sent.map((enemy) => ({ ...enemy, turn: 0 })) ?? [])];
  }

  /** Whether one of the level's own actors is awake, and still there. */
  shows(id: string): boolean {
    const isAwake = this.culling.actor(id) && (this.scene.level.terrain || this.culling.isActorAwake(id));
    return Boolean(isAwake) && !this.operation?.gone.has(id);
  }

  /** From the body's skin to a point. */
  gapTo([x, y, z]: readonly number[]): number {
    const { at, radius, height } = this.body;
    const isSide = this.scene.level.view === 'side';
    const above = isSide ? at[1] - y : z - at[2];
    return Math.hypot(x - at[0], isSide ? 0 : y - at[1], Math.max(0, -above, above - height)) - radius;
  }

  private unlock(gate: Link): void {
    if (!this.inventory.canOpen(gate)) return;
    this.inventory.open(gate);
    this.gates = this.gates.flatMap((each) => (each !== gate ? each : gate.oneWay ? { ...gate, lock: undefined } : []));
    this.changes++;
  }

  private barsNear(): Segment[] {
    const { at, height } = this.body;
    const isAtHand = (gate: Link) =>
      this.gapTo(gate.at) < gate.width / 2 + TOUCH && Math.abs(gate.at[2] - at[2]) < height;
    const isPast = ({ at: door, facing }: Link) => (at[0] - door[0]) * facing[0] + (at[1] - door[1]) * facing[1] > 0;
    for (const gate of this.gates.filter(isAtHand)) if (gate.lock !== undefined) this.unlock(gate);
    return this.gates.filter((gate) => isAtHand(gate) && (gate.lock !== undefined || isPast(gate))).map(diagram.endsOf);
  }

  private tick(intent: Intent): void {
    const { body, scene } = this;
    body.step(intent, this.barsNear());
    if (body.isSafe) this.safe = [...body.at];
    if (body.isHurt || (scene.level.view === 'side' && body.at[1] > scene.level.size[1] + 10)) {
      this.falls++;
      body.place(this.safe);
    }
    for (const key of this.keys.filter(({ at }) => this.gapTo(at) < TOUCH)) {
      this.inventory.pickUp(key);
      if (key.gives !== undefined) {
        this.held.push(key.gives);
        body.become?.(playerWith(scene.plan, this.held));
      }
      this.keys = this.keys.filter((each) => each !== key);
      this.culling.removeActor(key.id);
      this.changes++;
    }
    this.seconds += TICK;
    this.hasActed ||= intent.acts === true;
    if (this.operation && ++this.ticks % TURN === 0) this.playMission(this.operation, intent);
    this.ending = this.endingNow();
  }

  private playMission(operation: Operation, { waits }: Intent): void {
    const gone = operation.gone.size;
    operation.pass(TURN * TICK * (waits ? HASTE : 1), [...this.body.at], this.hasActed);
    this.hasActed = false;
    this.seconds = Math.max(this.seconds, operation.mission.time);
    if (operation.gone.size > gone) this.changes++;
  }

  private endingNow(): Game['ending'] {
    const { goal, terrain, objectives } = this.scene.level;
    if (objectives?.length)
      return ({ active: undefined, complete: 'won', failed: 'lost' } as const)[this.operation!.mission.status];
    return goal !== undefined && this.gapTo(goal) < (terrain ? 6 : TOUCH) ? 'won' : undefined;
  }

  private wake(): void {
    const change = this.culling.update(this.body.at);
    const { spawned = [], despawned = [] } = this.respawner?.update(change) ?? {};
    for (const actor of spawned) this.respawned.set(actor.id, actor);
    for (const id of despawned) this.respawned.delete(id);
    if (change.woke.pieces.length || change.slept.pieces.length) this.changes++;
  }

  /** Time goes in ticks of one length, so that a jump is the same at any frame rate. */
  advance(seconds: number, intent: Intent): void {
    for (this.owed += Math.min(seconds, LONGEST_FRAME); this.owed >= TICK && !this.ending; this.owed -= TICK)
      this.tick(intent);
    this.wake();
  }
}
