import type { Actor, Level } from '../../model/level.ts';

/** How the keys of a level behave. */
export type KeyRules = Pick<Level, 'usedUp'>;

/** What may bar the way: a link of the level, or a passage. The two passages of a link are one gate. */
export interface Gate {
  lock?: string;
  link?: number;
  /** Abilities, without which it cannot be passed. */
  needs?: string[];
}

/** An ability is held as a key is, under a name that no lock can have. */
export const keyOfAbility = (name: string) => `+${name}`;

/** What a player holds and has opened. It alone says what lets them through a gate, and at what cost. */
export class Inventory {
  private readonly rules: KeyRules;
  private readonly held = new Map<string, number>();
  /** The gates that have used a key up, and stay open. */
  private readonly paid = new Set<Gate | number>();

  constructor(rules: KeyRules = {}) {
    this.rules = rules;
  }

  /** Picks up a key, by the name of its lock. */
  take(name: string): void {
    this.held.set(name, this.count(name) + 1);
  }

  /** Picks up the actor of a key or an ability. */
  pickUp({ opens, gives }: Actor): void {
    this.take(opens ?? keyOfAbility(gives!));
  }

  /** The key of the first ability that a gate needs and the player lacks. */
  lacks({ needs }: Gate): string | undefined {
    return needs?.map(keyOfAbility).find((name) => !this.count(name));
  }

  count(name: string): number {
    return this.held.get(name) ?? 0;
  }

  usesUp(name: string): boolean {
    return this.rules.usedUp?.includes(name) ?? false;
  }

  /** Whether the player passes at no cost. */
  isOpen = (gate: Gate): boolean =>
    !this.lacks(gate) &&
    (gate.lock === undefined ||
      (this.usesUp(gate.lock) ? this.paid.has(gate.link ?? gate) : this.count(gate.lock) > 0));

  /** Whether they pass, if need be by spending a key. */
  canOpen = (gate: Gate): boolean => this.isOpen(gate) || (!this.lacks(gate) && this.count(gate.lock!) > 0);

  /** Spends what it takes to pass. When a play is replayed, the key may be taken afterwards. */
  open(gate: Gate): void {
    if (this.isOpen(gate) || !this.usesUp(gate.lock!)) return;
    this.paid.add(gate.link ?? gate);
    this.held.set(gate.lock!, this.count(gate.lock!) - 1);
  }
}
