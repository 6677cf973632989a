import { entryOf } from '../../core/memo.ts';
import type { Plan } from '../../model/plan.ts';
import { givenIn } from './region.ts';
import { withAbilities } from './rules.ts';

/** A set of abilities, with a bit for each. */
export type Held = number;

export const holdsAll = (held: Held, wanted: Held) => (wanted & ~held) === 0;

export const heldOf = (plan: Plan, names: string[] = []): Held =>
  givenIn(plan).reduce((held, name, bit) => (names.includes(name) ? held | (1 << bit) : held), 0);

/** In what order the recipe lets abilities be found, whatever the pieces. */
export class FindingOrder {
  readonly plan: Plan;
  readonly names: string[];
  /** Each ability alone. */
  readonly bits: Held[];
  /** Those that can be found, each after all that lead to it. */
  readonly found: Held[] = [];
  readonly all: Held;
  /** What can be found by one who holds so much. */
  readonly within: (held: Held) => Held;
  private readonly rest = new Map<Held, Held>();
  private readonly plans = new Map<number, Plan>();

  constructor(plan: Plan, within: (held: Held) => Held) {
    [this.plan, this.within, this.names] = [plan, within, givenIn(plan)];
    this.bits = this.names.map((_, bit) => 1 << bit);
    this.all = this.gather(0, this.found);
  }

  private gather(shunned: Held, found: Held[] = []): Held {
    for (let held = 0; ;) {
      const more = this.within(held) & ~held & ~shunned;
      if (!more) return held;
      found.push(...this.bitsOf(more));
      held |= more;
    }
  }

  bitsOf = (held: Held) => this.bits.filter((bit) => bit & held);
  namesOf = (held: Held) => this.names.filter((_, bit) => held & (1 << bit));

  /** All that a player can come to hold who never takes this ability. */
  without = (bit: Held) => entryOf(this.rest, bit, () => this.gather(bit));

  /** The abilities without which a thing cannot be done. */
  neededFor(can: (held: Held) => boolean): Held {
    return this.bits.reduce((needed, bit) => (can(this.without(bit)) ? needed : needed | bit), 0);
  }

  /** With all that must have been found on the way to them. */
  implied = (wanted: Held) => this.neededFor((held) => holdsAll(held, wanted));

  planOf(held: Held, bound?: 'stronger'): Plan {
    return entryOf(this.plans, bound ? ~held : held, () => withAbilities(this.plan, this.namesOf(held), bound));
  }
}
