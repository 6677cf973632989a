// One level of a game, as the player has left it: its keys, doors and blockers, what is awake, and who has come.
import { type Actor, blockedCells, type Link, type NestedLevel, type Vec } from 'levelwright';
import { createCulling, createRespawner, type Culling, Inventory, type Respawner } from 'levelwright/runtime';
import { boundsIn, isModular, middleOf, type Scene, sceneOf } from '../map/scene.ts';
import { groupBy, own } from '../small.ts';
import { cornersOf, ringSegments, type Segment, Walls } from './body.ts';
import { Forces } from './forces.ts';

export type PickUp = Pick<Actor, 'opens' | 'gives'>;

/** A key or an ability. */
export const isPickUp = ({ opens, gives }: Actor) => (opens ?? gives) !== undefined;

/** A portal, or the way back through one. */
export interface Exit {
  id: string;
  at: Vec;
  back?: true;
  /** The portals that lead to the level that it opens on, and where the player comes out there. */
  way: string[];
  to?: Vec;
}

function exitsOf({ level, way, portal }: NestedLevel): Exit[] {
  const onward = (level.portals ?? []).map(({ id, at }) => ({ id, at, way: [...way, id] }));
  return portal
    ? [...onward, { id: portal.id, at: level.start!, back: true, way: way.slice(0, -1), to: portal.at }]
    : onward;
}

/** The actor that the recipe spawns most, which is the likeliest to be an enemy. */
function commonest({ level, plan }: Scene): string | undefined {
  const spawned = level.actors.filter(
    (each) => !each.source && !isPickUp(each) && own(plan.actors, each.actor) && !plan.actors[each.actor].blocks,
  );
  return [...groupBy(spawned, ({ actor }) => actor)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

/** The cells that a blocker fills. Modules lie on no grid, so there it fills a square round itself. */
function outlineOf({ plan }: Scene, actor: Actor, hasCells: boolean): Segment[] {
  const [x, y, z] = actor.at;
  const side = actor.size ? Math.min(...actor.size) : (own(plan.actors, actor.actor)!.needs?.width ?? 1);
  const corners = hasCells ? blockedCells(plan, [actor]) : [[x - side / 2, y - side / 2]];
  const width = hasCells ? 1 : side;
  return corners.flatMap(([left, top]) =>
    ringSegments(cornersOf({ x: left, y: top, width, height: width }).map((corner) => [...corner, z])),
  );
}

/** In cells. No body is wider or taller. */
const BLOCKERS_REACH = 8;

export class Floor {
  readonly way: string[];
  readonly scene: Scene;
  readonly start: Vec;
  readonly exits: Exit[];
  readonly culling: Culling;
  readonly forces?: Forces;
  /** Links that are still locked, or that go one way. */
  gates: Link[];
  /** Keys and abilities that still lie about. */
  keys: Actor[];
  /** Actors that still block. */
  blockers: Actor[];
  /** The abilities that count here, of those that have been found. */
  readonly held: string[] = [];
  /** The ids of what was killed, destroyed, opened or picked up. */
  readonly gone = new Set<string>();
  /** Counts changes to what is awake or alive, so that a view knows when to look again. */
  changes = 0;
  private readonly inventory: Inventory;
  private readonly respawner?: Respawner;
  private readonly respawned = new Map<string, Actor>();
  private outlines?: Walls;

  constructor(nested: NestedLevel) {
    const scene = (this.scene = sceneOf(nested.bundle, nested.level));
    const { bundle, level, plan } = scene;
    this.way = nested.way;
    this.start = level.start ?? (middleOf(boundsIn(scene)[0] ?? { min: [0, 0, 0], max: level.size }) as Vec);
    this.exits = exitsOf(nested);
    this.gates = level.links.filter(({ lock, oneWay }) => lock !== undefined || oneWay);
    this.keys = level.actors.filter(isPickUp);
    this.blockers = level.actors.filter(({ actor }) => own(plan.actors, actor)?.blocks);
    this.inventory = new Inventory(level);
    this.culling = createCulling(bundle, level, { depth: 2 });
    this.forces = plan.squads ? new Forces(scene) : undefined;
    const enemy = level.terrain || plan.squads ? undefined : commonest(scene);
    this.respawner = enemy === undefined ? undefined : createRespawner(this.culling, { actors: enemy });
  }

  /** Those that came while playing. */
  get arrivals(): Actor[] {
    return [...this.respawned.values(), ...(this.forces?.sent.map((enemy) => ({ ...enemy, turn: 0 })) ?? [])];
  }

  /** Whether one of the level's own actors is awake, and still there. */
  shows(id: string): boolean {
    return !this.gone.has(id) && (this.scene.level.terrain !== undefined || this.culling.isActorAwake(id));
  }

  /** The first step to the level that lies behind these portals, unless this is it. */
  exitToward(behind: string[] = []): Exit | undefined {
    const isBeyond = this.way.every((id, step) => id === behind[step]);
    return this.exits.find(({ id, back }) => (isBeyond ? !back && id === behind[this.way.length] : back));
  }

  /** The player has this key or ability from now on, wherever it was found. */
  grant(pickUp: PickUp): void {
    this.inventory.pickUp(pickUp as Actor);
    if (pickUp.gives !== undefined) this.held.push(pickUp.gives);
  }

  /** Whether the player has one of the level's keys or abilities, or of those that lie `elsewhere`. */
  hasFound({ id, opens, gives }: Actor): boolean {
    if (this.keys.some((key) => key.id === id)) return false;
    return this.gone.has(id) || (gives === undefined ? this.inventory.count(opens!) > 0 : this.held.includes(gives));
  }

  remove(id: string): void {
    this.gone.add(id);
    this.culling.removeActor(id);
    this.keys = this.keys.filter((key) => key.id !== id);
    if (this.blockers.some((blocker) => blocker.id === id)) this.outlines = undefined;
    this.blockers = this.blockers.filter((blocker) => blocker.id !== id);
    this.changes++;
  }

  unlock(gate: Link): void {
    if (gate.lock === undefined || !this.inventory.canOpen(gate)) return;
    this.inventory.open(gate);
    this.forces?.send({ type: 'opened', link: this.scene.level.links.indexOf(gate) });
    this.gates = this.gates.flatMap((each) => (each !== gate ? each : gate.oneWay ? { ...gate, lock: undefined } : []));
    this.changes++;
  }

  /** The sides of the blockers near a point, on any storey. */
  blockersNear(at: Vec): Segment[] {
    if (!this.outlines) {
      const hasCells = !this.scene.level.terrain && !isModular(this.scene);
      const sides = this.blockers.flatMap((actor) => outlineOf(this.scene, actor, hasCells));
      this.outlines = new Walls(sides, BLOCKERS_REACH);
    }
    return this.outlines.near(at);
  }

  /** Whether doors lead from one piece to another, as the gates now are. */
  leads(first: number, last: number): boolean {
    const reached = new Set([first]);
    for (const piece of reached) {
      if (piece === last) return true;
      for (const link of this.scene.level.links) {
        if (link.from === piece && !(link.lock !== undefined && this.gates.includes(link))) reached.add(link.to);
        if (link.to === piece && !link.oneWay && !this.gates.includes(link)) reached.add(link.from);
      }
    }
    return false;
  }

  wake(at: Vec): void {
    const change = this.culling.update(at);
    const { spawned = [], despawned = [] } = this.respawner?.update(change) ?? {};
    for (const actor of spawned) this.respawned.set(actor.id, actor);
    for (const id of despawned) this.respawned.delete(id);
    if (change.woke.pieces.length || change.slept.pieces.length) this.changes++;
  }
}
