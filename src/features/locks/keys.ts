import { unplacePoint, type Vec } from '../../core/geometry.ts';
import { memo } from '../../core/memo.ts';
import { byWeight, type Random } from '../../core/random.ts';
import type { AssemblyPlan } from '../../layouts/assemble/kit.ts';
import type { Level } from '../../model/level.ts';
import { allows, pieceOf } from '../../model/plan.ts';
import { isBarring } from '../../model/shape.ts';
import { regionOf } from '../../model/region.ts';
import { canTouch } from '../../play/crossings.ts';
import type { Maze } from '../../play/progress/maze.ts';
import { listsBy, type Passage, soonest } from '../../play/progress/passages.ts';
import { IN_HAND, type Key } from '../../play/progress/play-through.ts';
import { seatOf } from '../../space/blockers.ts';
import type { Ground } from '../../space/spots/ground.ts';
import { placeActors } from '../../space/spots/index.ts';
import { isInDoor } from '../../space/spots/interior.ts';
import { spotsOf } from '../../space/spots/table.ts';
import { planIn } from '../abilities/rules.ts';
import type { Hiding } from './hide.ts';
import { isKeyless } from './rules.ts';
import type { Nook } from './ways.ts';
import { type FullKeyRule, keyRuleOf } from './written.ts';

/** In choosing a zone, each piece of a detour, up to a long one, makes up for so many steps of distance from the lock. */
const WORTH_OF_DETOUR = 0.5;
const LONG_DETOUR = 4;

/** Past so many pieces, it pays to look at a zone's path only if its detours take no key. */
const LARGE_ZONE = 40;

/** For each piece, how many the player enters to get there from the path. A corridor counts for half. */
function detoursOf(level: Level, passages: Passage[]): number[] {
  const detours = level.pieces.map(() => 0);
  for (const [piece, way] of soonest(listsBy(level.pieces.length, passages, 'from'), level.path))
    if (way) detours[piece] = detours[way.from] + (level.pieces[piece].role === 'corridor' ? 0.5 : 1);
  return detours;
}

export const keyElsewhere = ({ elsewhere }: Level, lock: string) => elsewhere?.find(({ opens }) => opens === lock);

/** Says where in a level keys can lie, and puts them there. */
export class Caches {
  private readonly ground: Ground;
  private readonly plan: AssemblyPlan;
  private readonly onPath: Set<number>;
  private readonly detours: number[];
  private readonly withKeys = new Set<number>();
  private readonly counts = new Map<string, number>();

  constructor(ground: Ground, plan: AssemblyPlan, passages: Passage[]) {
    this.ground = ground;
    this.plan = plan;
    this.onPath = new Set(ground.level.path);
    this.detours = detoursOf(ground.level, passages);
  }

  /** The doorway of a niche is no place to go looking. */
  private isDetour = (rule: FullKeyRule, piece: number) =>
    !this.onPath.has(piece) && spotsOf(this.ground.room(piece).interior, rule.needs).some((spot) => !spot.lastResort);

  private suits(rule: FullKeyRule, { piece, door }: Nook): boolean {
    const placement = this.ground.level.pieces[piece];
    if (rule.in?.includes(placement.area!) === false || !allows(this.plan, rule, pieceOf(this.plan, placement)))
      return false;
    if (!this.mayHold(piece)) return false;
    const { interior } = this.ground.room(piece);
    return spotsOf(interior, rule.needs).some(
      ({ at }) =>
        door === undefined || canTouch(planIn(this.plan, this.ground.level, [piece]), interior.variant, door, at),
    );
  }

  /** The first steps of the path by which a key can have been found: off the path, and anywhere. */
  earliest(nooks: Nook[], firstStep: Int32Array): (lock: string) => [number, number] {
    const inOrder = [...nooks].sort((a, b) => firstStep[a.piece] - firstStep[b.piece]);
    const stepOf = (nook?: Nook) => (nook ? firstStep[nook.piece] : Infinity);
    const steps = memo((rule: FullKeyRule): [number, number] => [
      stepOf(inOrder.find((nook) => this.isDetour(rule, nook.piece) && this.suits(rule, nook))),
      stepOf(inOrder.find((nook) => this.suits(rule, nook))),
    ]);
    return (lock) => {
      const home = keyElsewhere(this.ground.level, lock)?.in;
      return home === undefined ? steps(keyRuleOf(this.plan, lock)) : [Math.max(1, firstStep[home]), firstStep[home]];
    };
  }

  private readonly longestDetour = memo((nooks: Nook[]) =>
    Math.min(
      LONG_DETOUR,
      nooks.reduce((most, { piece }) => Math.max(most, this.mayHold(piece) ? this.detours[piece] : 0), 0),
    ),
  );

  private mayHold = (piece: number) => !isKeyless(regionOf(this.plan), this.ground.level, piece);

  /** Zones with a detour come first: one that has no key yet, and the longer and the nearer the lock the better. */
  hiding(maze: Maze, nooksIn: Map<number, Nook[]>, lock: string, doorstep: number, random: Random): Hiding {
    const rule = keyRuleOf(this.plan, lock);
    const scores = new Map<number, number>();
    for (const [zone, way] of soonest(nearness(maze), [doorstep]))
      scores.set(zone, way ? scores.get(way.from)! + 1 : 0);
    // Enough chance to swap a zone with a like one a step further, and never with one two steps further.
    for (const [zone, score] of scores)
      scores.set(zone, score + 1.5 * random.float() - WORTH_OF_DETOUR * this.longestDetour(nooksIn.get(zone) ?? []));
    const zones = [...scores.keys()].sort((a, b) => scores.get(a)! - scores.get(b)!);
    const detoursIn = (zone: number, most: number) => {
      let count = 0;
      for (const nook of nooksIn.get(zone) ?? [])
        if (this.isDetour(rule, nook.piece) && this.suits(rule, nook) && ++count >= most) break;
      return count;
    };
    const suitsSome = (zone: number) => nooksIn.get(zone)?.some((nook) => this.suits(rule, nook));
    return {
      lock,
      *zones(placed: Key[], isReached) {
        const counts = new Map<number, number>();
        for (const { zone } of placed) counts.set(zone, (counts.get(zone) ?? 0) + 1);
        const keysIn = (zone: number) => counts.get(zone) ?? 0;
        const left = new Set([...zones.filter(isReached), IN_HAND]);
        const tests = [
          (zone: number) => detoursIn(zone, keysIn(zone) + 1) > keysIn(zone),
          (zone: number) => detoursIn(zone, 1),
          suitsSome,
        ];
        for (const test of tests) for (const zone of left) if (test(zone) && left.delete(zone)) yield zone;
      },
    };
  }

  /** The end of a side way is best, then any other detour, and the path last. A piece gets a second key only if it must. */
  private rankOf(rule: FullKeyRule, piece: number): number {
    const { pieces, links, path } = this.ground.level;
    const { role } = pieces[piece];
    const taken = this.withKeys.has(piece) ? 3 : 0;
    if (!this.isDetour(rule, piece)) return taken + (piece === path[0] ? 7 : 6);
    const ways = [...this.ground.room(piece).doors.keys()].filter((link) => pieces[links[link].to].role !== 'cap');
    if (role !== 'cap' && ways.length === 1) return taken;
    return taken + (role === 'corridor' ? 2 : 1);
  }

  /** Whether a point of a piece's interior lies on a hazard, or in the doorway of a locked link. */
  private isUnfit(piece: number, at: Vec): boolean {
    const { interior, doors } = this.ground.room(piece);
    const [x, y] = seatOf(this.plan.view, at).map(Math.floor);
    if (isBarring(interior.variant.cells?.[y]?.[x])) return true;
    return [...doors].some(([link, door]) => this.ground.level.links[link].lock && isInDoor(interior, door, at));
  }

  place(nooks: Nook[], lock: string, random: Random): boolean {
    const rule = keyRuleOf(this.plan, lock);
    const detours = nooks.length > LARGE_ZONE ? nooks.filter(({ piece }) => this.isDetour(rule, piece)) : [];
    return this.placeAmong(detours, lock, random) || this.placeAmong(nooks, lock, random);
  }

  private placeAmong(nooks: Nook[], lock: string, random: Random): boolean {
    const { ground, plan } = this;
    const { level } = ground;
    const rule = keyRuleOf(plan, lock);
    const doors = new Map<number, number | undefined>();
    for (const nook of nooks) if (this.suits(rule, nook)) doors.set(nook.piece, nook.door);
    const ranks: number[][] = [];
    for (const piece of doors.keys()) (ranks[this.rankOf(rule, piece)] ??= []).push(piece);
    const accept = (at: Vec, piece: number) => {
      const [door, { interior, pose }] = [doors.get(piece), ground.room(piece)];
      const inside = unplacePoint(pose, at);
      if (this.isUnfit(piece, inside)) return false;
      return door === undefined || canTouch(planIn(plan, level, [piece]), interior.variant, door, inside);
    };
    // Cubed, so that a way twice as long is all but sure to win, and yet the seed has a say.
    const odds = (piece: number, cost = this.detours[piece] || 1) => cost * cost * cost;
    const inOrder = ranks.flatMap((pieces) => byWeight(pieces, odds, random));
    for (const choosy of [true, false]) {
      for (const piece of inOrder) {
        const [key] = placeActors(plan, level, random, {
          actor: rule.actor,
          needs: rule.needs,
          pieces: [piece],
          choosy,
          accept,
        });
        if (!key) continue;
        this.withKeys.add(key.in!);
        const number = this.counts.get(lock) ?? 0;
        this.counts.set(lock, number + 1);
        Object.assign(key, { id: `${key.actor}!${lock}#${number}`, opens: lock });
        return true;
      }
    }
    return false;
  }
}

/** Which zones lie side by side, whichever way the passage between them leads. */
const nearness = memo(({ exits }: Maze) =>
  listsBy(
    exits.length,
    exits.flat().flatMap((exit) => [exit, { from: exit.to, to: exit.from }]),
    'from',
  ),
);
