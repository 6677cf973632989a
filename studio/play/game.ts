// One play of a level and those behind its portals, whatever draws it: what the player touches, and how it ends.
import { type Link, type NestedLevel, pieceAt, playerWith, type Vec } from 'levelwright';
import { diagram } from 'levelwright/formats';
import { isModular, type Scene } from '../map/scene.ts';
import { entryOf, own } from '../small.ts';
import { type Body, crosses, distance, type Intent, type Segment, TICK } from './body.ts';
import { type Exit, Floor, type PickUp } from './floor.ts';
import { Operation } from './operation.ts';

/** How near, in cells, the body must come to a key, a locked door, a portal or the goal. */
const TOUCH = 0.9;
/** On land, where the nav grid may keep the body some way off, this near will do for a portal or the goal. */
const LAND_TOUCH = 6;
const LONGEST_FRAME = 0.1;
/** The mission is played once in so many ticks, and while the player waits, this many times as fast. */
const [TURN, HASTE] = [12, 10];

const isAmong = (list: PickUp[] = [], { opens, gives }: PickUp) =>
  list.some((each) => each.opens === opens && each.gives === gives);

export class Game {
  /** The one that the player is on. */
  floor: Floor;
  /** Whoever shows a floor brings the body that can move on it. Until then, time stands still. */
  body!: Body;
  isEmbodied = false;
  readonly operation?: Operation;
  /** The first, and then those behind it. */
  readonly levels: NestedLevel[];
  /** The level whose goal ends the game, unless there are objectives. */
  readonly last: NestedLevel;
  readonly hasMission: boolean;
  /** What a press of the key for acts would do to a portal or a gate that is at hand. */
  errand?: { label: string; run(): void };
  seconds = 0;
  falls = 0;
  ending?: 'won' | 'lost';
  private readonly floors = new Map<NestedLevel, Floor>();
  private safe: Vec;
  /** Among modules, the piece that the body is in. */
  private piece?: number;
  private hasModules = false;
  private ticks = 0;
  private owed = 0;
  private key = { isDown: false, hasActed: false };

  /** A game that begins behind portals begins with what is carried there. */
  constructor(levels: NestedLevel[], way: string[] = []) {
    this.levels = levels;
    const first = this.levelAt(way) ?? levels[0];
    this.floor = this.floorOf(first);
    this.safe = this.floor.start;
    this.last = this.lastFrom(first);
    for (const pickUp of first.level.entrance?.carry ?? []) this.grant(pickUp, first);
    this.hasMission = levels.some(({ level }) => level.objectives?.length);
    const hasSquads = levels.some(({ bundle }) => 'squads' in bundle.recipe);
    if (this.hasMission || hasSquads)
      this.operation = new Operation(levels[0], (to) => this.floorOf(this.levelAt(to)!));
  }

  get scene(): Scene {
    return this.floor.scene;
  }

  get isOnLastFloor(): boolean {
    return this.scene.level === this.last.level;
  }

  /** What the key for acts would do now. */
  get deed(): string | undefined {
    return (this.errand ?? this.operation?.deed)?.label;
  }

  embody(body: Body): void {
    const { scene, held, gone } = this.floor;
    Object.assign(this, { body, isEmbodied: true, piece: undefined, hasModules: isModular(scene) });
    if (held.length) body.become?.(playerWith(scene.plan, held));
    for (const { id, at } of scene.level.actors) if (gone.has(id)) body.unblock?.(at);
    body.place(this.safe);
    this.floor.wake(body.at);
  }

  /** From the body's skin to a point. */
  gapTo(point: readonly number[]): number {
    const { at, radius, height } = this.body;
    const isSide = this.scene.level.view === 'side';
    const above = isSide ? at[1] - point[1] : point[2] - at[2];
    const aside = Math.hypot(point[0] - at[0], isSide ? 0 : point[1] - at[1]);
    return Math.hypot(Math.max(0, aside - radius), Math.max(0, -above, above - height));
  }

  /** Time goes in ticks of one length, so that a jump is the same at any frame rate. */
  advance(seconds: number, intent: Intent): void {
    this.owed = Math.min(this.owed, TICK) + Math.min(seconds, LONGEST_FRAME);
    for (; this.owed >= TICK && this.isEmbodied && !this.ending; this.owed -= TICK) this.tick(intent);
    if (this.isEmbodied) this.floor.wake(this.body.at);
  }

  private levelAt(way: string[]): NestedLevel | undefined {
    return this.levels.find((each) => each.way.join('/') === way.join('/'));
  }

  private floorOf(level: NestedLevel): Floor {
    return entryOf(this.floors, level, () => new Floor(level));
  }

  private lastFrom(from: NestedLevel): NestedLevel {
    const onward = from.level.portals?.find((portal) => portal.onward);
    return onward ? this.lastFrom(this.levelAt([...from.way, onward.id])!) : from;
  }

  /** A key or ability counts where it is found, and beyond each portal that carries or fetches it. */
  private grant(pickUp: PickUp, where: NestedLevel): void {
    const reached = new Set([where]);
    for (const each of reached) {
      this.floorOf(each).grant(pickUp);
      if (isAmong(each.level.entrance?.fetch, pickUp)) reached.add(this.levelAt(each.way.slice(0, -1))!);
      for (const { id, level } of each.level.portals ?? [])
        if (isAmong(level!.entrance?.carry, pickUp)) reached.add(this.levelAt([...each.way, id])!);
    }
  }

  private isOnStorey(z: number): boolean {
    return this.scene.level.view === 'side' || Math.abs(z - this.body.at[2]) < this.body.height;
  }

  /** The doorways at hand that are shut to the player, once any that they have a key to is opened. */
  private shutDoors(): Segment[] {
    const { floor, body } = this;
    const isAtHand = (gate: Link) => this.gapTo(gate.at) < gate.width / 2 + TOUCH && this.isOnStorey(gate.at[2]);
    const isPast = ({ at, facing }: Link) => (body.at[0] - at[0]) * facing[0] + (body.at[1] - at[1]) * facing[1] > 0;
    for (const gate of floor.gates.filter(isAtHand)) floor.unlock(gate);
    return floor.gates
      .filter((gate) => isAtHand(gate) && (gate.lock !== undefined || isPast(gate)))
      .map(diagram.endsOf);
  }

  /** Whether a thing is in reach, with no floor, wall or shut door between. */
  private touches({ at, normal }: { at: Vec; normal?: Vec }, doors: Segment[], reach = TOUCH): boolean {
    const { level } = this.scene;
    const middle = [...diagram.lifted(level, at, normal).slice(0, 2), at[2]];
    if (this.gapTo(middle) >= reach) return false;
    const hand = diagram.lifted(level, this.body.at);
    return this.body.sees(middle) && !doors.some((door) => crosses(door, [hand, middle]));
  }

  /** From above, an objective's target may be a solid thing or stand behind one, so only floors hide it. */
  private readonly isWithin = (point: Vec, radius: number): boolean => {
    const { body, scene } = this;
    const seen = scene.level.view === 'side' ? diagram.lifted(scene.level, point) : body.at.with(2, point[2]);
    return distance(point, body.at) <= radius && body.sees(seen);
  };

  /** Modules may have no roof, and furniture to climb. Over the walls, the player gets no further than by the doors. */
  private isTrespassing(): boolean {
    const { floor, body, piece: before } = this;
    const { bundle, level } = floor.scene;
    if (!this.hasModules || !floor.gates.length) return false;
    const [x, y, z] = body.at;
    const middle = level.view === 'side' ? [x, y - body.height / 2, z] : [x, y, z + body.height / 2];
    const piece = pieceAt(bundle, level, middle) ?? before;
    if (before !== undefined && piece !== before && !floor.leads(before, piece!)) return true;
    this.piece = piece;
    return false;
  }

  private move(intent: Intent, doors: Segment[]): void {
    const { body, floor } = this;
    const { view, size } = floor.scene.level;
    body.step(intent, [...doors, ...floor.blockersNear(body.at).filter(([end]) => this.isOnStorey(end[2]))]);
    const hasFallen = body.isHurt || (view === 'side' && body.at[1] > size[1] + 10);
    if (hasFallen) this.falls++;
    if (hasFallen || this.isTrespassing()) {
      body.place(this.safe);
      this.piece = undefined;
    } else if (body.isSafe) this.safe = [...body.at];
  }

  private pickUp(doors: Segment[]): void {
    const { floor } = this;
    for (const key of floor.keys.filter((each) => this.touches(each, doors))) {
      this.grant(key, this.levelAt(floor.way)!);
      floor.remove(key.id);
      if (key.gives !== undefined) this.body.become?.(playerWith(floor.scene.plan, floor.held));
    }
  }

  private goThrough({ way, to }: Exit): void {
    this.floor = this.floorOf(this.levelAt(way)!);
    Object.assign(this, { safe: to ?? this.floor.start, isEmbodied: false, errand: undefined });
    if (this.operation) this.operation.deed = undefined;
  }

  private errandAtHand(doors: Segment[]): Game['errand'] {
    const { floor } = this;
    const { plan, level } = floor.scene;
    const exit = floor.exits.find((each) => this.touches(each, doors, level.terrain ? LAND_TOUCH : TOUCH));
    if (exit) return { label: `go ${exit.back ? 'back' : 'through'} (${exit.id})`, run: () => this.goThrough(exit) };
    const gate = floor.blockers.find((each) => {
      const { blocks, needs } = own(plan.actors, each.actor)!;
      if (blocks !== 'gate') return false;
      const half = Math.max(needs?.width ?? 1, ...(each.size ?? [])) / 2;
      return this.touches(each, doors, level.terrain ? LAND_TOUCH : half + TOUCH);
    });
    const open = () => {
      floor.remove(gate!.id);
      this.body.unblock?.(gate!.at);
    };
    return gate && { label: `open the ${gate.actor}`, run: open };
  }

  private playMission(operation: Operation, { waits }: Intent): void {
    const { floor, body, key } = this;
    const standing = floor.blockers;
    operation.pass(TURN * TICK * (waits ? HASTE : 1), floor, [...body.at], key.hasActed, this.isWithin);
    if (floor.blockers !== standing) for (const { id, at } of standing) if (floor.gone.has(id)) body.unblock?.(at);
    key.hasActed = false;
    this.seconds = Math.max(this.seconds, operation.mission.time);
  }

  private endingNow(doors: Segment[]): Game['ending'] {
    const { goal, terrain } = this.scene.level;
    if (this.hasMission)
      return ({ active: undefined, complete: 'won', failed: 'lost' } as const)[this.operation!.mission.status];
    const isThere = goal && this.isOnLastFloor && this.touches({ at: goal }, doors, terrain ? LAND_TOUCH : TOUCH);
    return isThere ? 'won' : undefined;
  }

  private tick(intent: Intent): void {
    const { acts = false } = intent;
    const doors = this.shutDoors();
    this.move(intent, doors);
    this.pickUp(doors);
    this.seconds += TICK;
    this.errand = this.errandAtHand(doors);
    // An errand takes a press of its own, or a key that is held would send the player to and fro.
    const errand = acts && !this.key.isDown ? this.errand : undefined;
    this.key = { isDown: acts, hasActed: !errand && (this.key.hasActed || acts) };
    if (this.operation && ++this.ticks % TURN === 0) this.playMission(this.operation, intent);
    this.ending = this.endingNow(doors);
    if (!this.ending) errand?.run();
  }
}
