import type { Vec } from '../core/geometry.ts';
import { Hasher } from '../core/hash.ts';
import { runToEnd, type Stepper } from '../core/stepper.ts';
import type { Actor, Level, LevelDoor, Link, Placement } from './level.ts';

// The long lists are hashed field by field: walking their keys took longer than laying them out.
class LevelHasher extends Hasher {
  vec(vec: Vec): void {
    this.number(vec[0]);
    this.number(vec[1]);
    this.number(vec[2]);
  }

  maybe(slot: number, value: unknown): void {
    if (value === undefined) return;
    this.word(0x6f700000 + slot);
    this.value(value);
  }

  placement(placement: Placement): void {
    this.text(placement.piece ?? '');
    this.vec(placement.at);
    this.number(placement.mirror ? -1 - placement.turn : placement.turn);
    this.text(placement.role);
    this.maybe(0, placement.area);
    this.maybe(1, placement.rule);
    this.maybe(2, placement.chain);
    this.maybe(3, placement.parent);
    this.maybe(4, placement.mood);
    this.maybe(5, placement.data);
    this.maybe(6, placement.map);
    this.maybe(7, placement.inner);
  }

  opening({ at, facing, width }: Link | LevelDoor): void {
    this.vec(at);
    this.vec(facing);
    this.number(width);
  }

  link(link: Link): void {
    this.word(link.from);
    this.word(link.to);
    this.opening(link);
    this.maybe(0, link.lock);
    this.maybe(1, link.oneWay);
    this.maybe(2, link.secret);
  }

  door(door: LevelDoor): void {
    this.word(door.piece);
    this.word(door.link ?? -1);
    this.opening(door);
    this.maybe(0, door.type);
    this.maybe(1, door.depth);
  }

  actor(actor: Actor): void {
    this.text(actor.id);
    this.text(actor.actor);
    this.vec(actor.at);
    this.number(actor.turn);
    this.word(actor.in ?? -1);
    this.maybe(0, actor.scale);
    this.maybe(1, actor.normal);
    this.maybe(2, actor.opens);
    this.maybe(3, actor.source);
    this.maybe(4, actor.name);
    this.maybe(5, actor.size);
    this.maybe(6, actor.mirror);
    this.maybe(7, actor.data);
    this.maybe(8, actor.gives);
  }

  /** The millions of samples of a planet go in by pairs. */
  heights(heights: Uint16Array): void {
    for (let i = 0; i < heights.length; i += 2)
      this.word(heights[i] | (i + 1 < heights.length ? heights[i + 1] << 16 : 0));
  }

  protected override list(list: unknown[]): void {
    if (list instanceof Uint16Array) this.heights(list);
    else super.list(list);
  }
}

/** `fingerprintOf`, with pauses for a terrain. */
export function* fingerprintSteps(level: Level): Stepper<string> {
  const {
    format,
    revision,
    bundle,
    seed,
    seeds,
    pins,
    spare,
    options,
    fingerprint,
    pieces,
    links,
    doors,
    actors,
    portals,
    ...rest
  } = level;
  const hasher = new LevelHasher();
  for (const list of [pieces, links, doors, actors]) hasher.word(list.length);
  for (const placement of pieces) hasher.placement(placement);
  for (const link of links) hasher.link(link);
  for (const door of doors) hasher.door(door);
  for (const actor of actors) hasher.actor(actor);
  for (const key of Object.keys(rest).sort() as (keyof typeof rest)[]) {
    hasher.entry(key, rest[key]);
    if (level.terrain) yield { stage: 'fingerprint', share: 0 };
  }
  hasher.endRecord();
  // Those behind its portals have their own, so that it is the same whether or not they are made yet.
  for (const { level: _, origin, ...portal } of portals ?? []) hasher.value(portal);
  return hasher.hex();
}

/** A hash of what a level holds, and not of how it was asked for. */
export const fingerprintOf = (level: Level) => runToEnd(fingerprintSteps(level));
