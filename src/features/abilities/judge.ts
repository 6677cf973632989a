// Every door in use is labelled with what the player holds there. A piece whose doors have different labels is a gate.
import { entryOf, memo } from '../../core/memo.ts';
import type { Pool } from '../../layouts/assemble/pool.ts';
import { clash, type LoopDoor, type Port, type Template } from '../../layouts/assemble/template.ts';
import { type Crossings, crossingsOf } from '../../play/crossings.ts';
import { mightGetThrough } from '../../play/progress/gates.ts';
import type { Variant } from '../../space/variants.ts';
import { type FindingOrder, type Held, holdsAll } from './order.ts';

export interface Label {
  /** What all who come in by the door hold. */
  has: Held;
  /** What all who go out by it must hold. */
  wants: Held;
}

export interface LabelledDoor extends Label {
  port: Port;
  loop?: LoopDoor;
}

export const labelFor = (held: Held): Label => ({ has: held, wants: held });

/** A door that the player must be able to get to from anywhere in its piece, when they hold this besides. */
export type DoorNeeded = [door: LabelledDoor, held: Held];

/** Whether some piece of a pool, by two of its doors, is as `test` asks. */
export const someWay = ({ templates }: Pool, test: (template: Template, from: Port, to: Port) => boolean) =>
  templates.some((template) =>
    template.ports.some((from) => template.ports.some((to) => !clash(from, to) && test(template, from, to))),
  );

/** Judges pieces for players who hold more and more. */
export class PieceJudge {
  private readonly order: FindingOrder;
  /**
   * The sets that pieces are tried with. There are a few for each ability, so that baking does not grow with their
   * combinations. The other sets are tried on the whole level.
   */
  private readonly sets: Held[];
  private readonly crossings = memo((_: Variant) => new Map<Held, Crossings>());

  constructor(order: FindingOrder, labels: Held[]) {
    this.order = order;
    this.sets = [...new Set([0, ...labels, ...order.bits.map(order.without), order.all])].sort((a, b) => a - b);
  }

  private crossingsFor(variant: Variant, held: Held): Crossings {
    return entryOf(this.crossings(variant), held, () => crossingsOf(this.order.planOf(held), variant));
  }

  /** A higher jump is slower over a gap, so who holds more is tried too, unless they hold all of `unless`. */
  private can(test: 'reaches' | 'safe', variant: Variant, from: Port, to: Port, least: Held, unless = -1): boolean {
    const passes = (held: Held) => this.crossingsFor(variant, held)[test](from.index, to.index);
    return passes(least) && this.sets.every((held) => !holdsAll(held, least) || holdsAll(held, unless) || passes(held));
  }

  /** Whether no player who holds `has`, and lacks one ability, gets through. */
  private stops(variant: Variant, from: Port, to: Port, has: Held, bit: Held): boolean {
    const most = this.order.without(bit);
    const passes = (held: Held) => mightGetThrough(this.order.planOf(held, 'stronger'), variant, from.index, to.index);
    return !passes(most) && !this.sets.some((held) => holdsAll(most, held) && holdsAll(held, has) && passes(held));
  }

  /** Whether a piece suits these doors, when the player first comes to it by `entry`. */
  suits(variant: Variant, doors: LabelledDoor[], entry: LabelledDoor | undefined, targets: DoorNeeded[]): boolean {
    const isOutlet = ({ loop, port, has }: LabelledDoor) =>
      loop === 'out' && this.can('safe', variant, port, port, has);
    const isSound = (door: LabelledDoor) =>
      (!entry ||
        door === entry ||
        door.loop === 'in' ||
        this.can('reaches', variant, entry.port, door.port, entry.has | door.wants)) &&
      (isOutlet(door) ||
        targets.every(
          ([{ port, wants }, held]) =>
            this.can('safe', variant, door.port, port, door.has | wants | held) &&
            // Who is stopped must be able to go back.
            (holdsAll(door.has, wants) || this.can('safe', variant, door.port, door.port, door.has, wants)),
        ));
    const isShut = (from: LabelledDoor, to: LabelledDoor) =>
      from === to ||
      this.order.bitsOf(to.wants & ~from.has).every((bit) => this.stops(variant, from.port, to.port, from.has, bit));
    return doors.every(isSound) && doors.every((from) => doors.every((to) => isShut(from, to)));
  }

  /** What the player must hold already, if the best piece of a pool is to be a gate from `has` to `wants` at so many `exits`. */
  leftBy({ templates }: Pool, has: Held, wants: Held, exits = 1): Held {
    const { bitsOf, implied } = this.order;
    const bySize = (a: Held, b: Held) => bitsOf(a).length - bitsOf(b).length;
    const leftAt = (variant: Variant, from: Port, to: Port) =>
      clash(from, to) || !this.can('safe', variant, from, to, wants)
        ? wants
        : bitsOf(wants & ~has).reduce(
            (left, bit) => (this.stops(variant, from, to, has, bit) ? left : left | bit),
            has,
          );
    let least = wants;
    for (const { variant, ports } of templates) {
      for (const from of ports) {
        const best = ports
          .map((to) => leftAt(variant, from, to))
          .sort(bySize)
          .slice(0, exits);
        const left = implied(best.reduce((all, each) => all | each));
        if (bySize(left, least) < 0 && this.can('safe', variant, from, from, left, wants)) least = left;
        if (least === has) return least;
      }
    }
    return least;
  }
}
