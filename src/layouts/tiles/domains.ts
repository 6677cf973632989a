import { log } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { SIDE_INDEXES } from '../../core/sides.ts';
import type { State, TileKit } from './tileset.ts';

/**
 * A set of states, by its number. Each distinct set is stored once, so a square is one integer however large the kit,
 * and all that is worked out for a set is looked up the next time. `NONE` is empty, and state `n` alone is `n + 1`.
 * Other numbers depend on what was generated before, so nothing may be decided by their order.
 */
export type Domain = number;
export const NONE: Domain = 0;

/** How many grades of uncertainty there are. */
export const RANKS = 255;

/** These bound memory: 384 kB of remembered intersections, and 16 MB of domains. */
const CACHE_BITS = 15;
const WORDS_KEPT = 1 << 22;

export function grown<List extends Int32Array | Float64Array | Uint8Array>(list: List, length: number): List {
  const longer = new (list.constructor as new (length: number) => List)(length);
  longer.set(list);
  return longer;
}

const lowestBit = (bits: number) => 31 - Math.clz32(bits & -bits);

/** The states that may lie against one side of a state, as bits from `word` on. `turn` marks it as already counted. */
interface Facing {
  word: number;
  bits: Int32Array;
  turn: number;
}

function facingsOf({ states, partners }: TileKit, side: number, words: number): Facing[] {
  const byLabel = new Map<string, Facing>();
  return states.map(({ sides: { [side]: facing } }) => {
    if (typeof facing !== 'string') return { word: facing.index >> 5, bits: Int32Array.of(1 << facing.index), turn: 0 };
    return entryOf(byLabel, facing, () => {
      const fitting = new Set<unknown>(partners(facing));
      const bits = new Int32Array(words);
      for (const { index, sides } of states) if (fitting.has(sides[side ^ 2])) bits[index >> 5] |= 1 << index;
      return { word: 0, bits, turn: 0 };
    });
  });
}

export class Domains {
  readonly set: TileKit;
  count = 0;
  /** For each domain, the entropy of its states, from 0 up to `RANKS`. */
  ranks = new Uint8Array(0);
  private readonly words: number;
  private readonly scratch: Int32Array;
  private readonly weights: Float64Array;
  private readonly information: Float64Array;
  private readonly facings: Facing[][];
  private turn = 0;
  private readonly overlaps = new Int32Array(3 << CACHE_BITS);
  private bits = new Int32Array(0);
  private totals = new Float64Array(0);
  /** Four for each domain, one more than the domain beside it; 0 until known. */
  private supports = new Int32Array(0);
  private slots = new Int32Array(0);

  constructor(set: TileKit) {
    this.set = set;
    this.words = (set.states.length + 31) >> 5;
    this.scratch = new Int32Array(this.words);
    // A large tile is offered by several of its squares at once, though seldom by all.
    this.weights = Float64Array.from(set.states, ({ tile }) => tile.weight / Math.sqrt(tile.states.length));
    this.information = this.weights.map((weight) => weight * log(weight));
    this.facings = SIDE_INDEXES.map((side) => facingsOf(set, side, this.words));
    this.of([]);
    for (const state of set.states) this.of([state]);
  }

  /** Too many sets have piled up, and it is time to move to a `fresh` store. */
  get crowded(): boolean {
    return this.count * (this.words + 8) > WORDS_KEPT;
  }

  /** A store with only the first `count` domains, under the same numbers. */
  fresh(count: number): Domains {
    const store = new Domains(this.set);
    for (let domain = store.count; domain < count; domain++) store.copy(this, domain);
    return store;
  }

  copy(from: Domains, domain: Domain): Domain {
    this.scratch.set(from.bits.subarray(domain * this.words, (domain + 1) * this.words));
    return this.intern();
  }

  of(states: State[]): Domain {
    this.scratch.fill(0);
    for (const { index } of states) this.scratch[index >> 5] |= 1 << index;
    return this.intern();
  }

  where(test: (state: State) => boolean): Domain {
    return this.of(this.set.states.filter(test));
  }

  statesOf(domain: Domain): State[] {
    const states: State[] = [];
    for (let word = 0; word < this.words; word++) {
      for (let bits = this.bits[domain * this.words + word]; bits; bits &= bits - 1)
        states.push(this.set.states[word * 32 + lowestBit(bits)]);
    }
    return states;
  }

  both(a: Domain, b: Domain): Domain {
    const { overlaps } = this;
    const slot = 3 * (Math.imul(Math.imul(a, 0x2c1b3c6d) + b, 0x9e3779b1) >>> (32 - CACHE_BITS));
    if (overlaps[slot] === a && overlaps[slot + 1] === b) return overlaps[slot + 2];
    overlaps[slot] = a;
    overlaps[slot + 1] = b;
    return (overlaps[slot + 2] = this.combine(a, b, 0));
  }

  without(a: Domain, b: Domain): Domain {
    return this.combine(a, b, -1);
  }

  /** The states that may lie on one side of some state of the domain. */
  beside(domain: Domain, side: number): Domain {
    return (this.supports[domain * 4 + side] || this.findSupport(domain, side)) - 1;
  }

  /** One state, by weight. `share` is from 0 up to 1. */
  draw(domain: Domain, share: number): Domain {
    const { words, weights } = this;
    let left = share * this.totals[domain];
    let state = -1;
    for (let word = 0; word < words; word++) {
      for (let bits = this.bits[domain * words + word]; bits; bits &= bits - 1) {
        state = word * 32 + lowestBit(bits);
        if ((left -= weights[state]) < 0) return state + 1;
      }
    }
    return state + 1;
  }

  private combine(a: Domain, b: Domain, flip: number): Domain {
    const { bits, words, scratch } = this;
    for (let word = 0; word < words; word++) scratch[word] = bits[a * words + word] & (bits[b * words + word] ^ flip);
    return this.intern();
  }

  private findSupport(domain: Domain, side: number): number {
    const { scratch, bits, words } = this;
    const facings = this.facings[side];
    const turn = ++this.turn;
    scratch.fill(0);
    for (let word = 0; word < words; word++) {
      for (let left = bits[domain * words + word]; left; left &= left - 1) {
        const facing = facings[word * 32 + lowestBit(left)];
        if (facing.turn === turn) continue;
        facing.turn = turn;
        for (let i = 0; i < facing.bits.length; i++) scratch[facing.word + i] |= facing.bits[i];
      }
    }
    const support = this.intern() + 1;
    return (this.supports[domain * 4 + side] = support);
  }

  /** Where the words from `start` belong in `slots`: at their own domain, or at the first gap. */
  private slotOf(source: Int32Array, start: number): number {
    const { bits, words, slots } = this;
    let hash = 0;
    for (let word = 0; word < words; word++) hash = Math.imul(hash ^ (hash >>> 15) ^ source[start + word], 0x9e3779b1);
    for (let slot = hash >>> (Math.clz32(slots.length) + 1); ; slot = (slot + 1) & (slots.length - 1)) {
      if (!slots[slot]) return slot;
      let word = 0;
      while (word < words && bits[(slots[slot] - 1) * words + word] === source[start + word]) word++;
      if (word === words) return slot;
    }
  }

  private grow(): void {
    const room = Math.max(256, this.count * 2);
    this.bits = grown(this.bits, room * this.words);
    this.totals = grown(this.totals, room);
    this.ranks = grown(this.ranks, room);
    this.supports = grown(this.supports, room * 4);
    this.slots = new Int32Array(room * 2);
    for (let domain = 0; domain < this.count; domain++)
      this.slots[this.slotOf(this.bits, domain * this.words)] = domain + 1;
  }

  /** The domain of what `scratch` holds. */
  private intern(): Domain {
    if (this.count === this.ranks.length) this.grow();
    const slot = this.slotOf(this.scratch, 0);
    if (this.slots[slot]) return this.slots[slot] - 1;
    const domain = this.count++;
    this.slots[slot] = domain + 1;
    this.bits.set(this.scratch, domain * this.words);
    let total = 0;
    let information = 0;
    for (let word = 0; word < this.words; word++) {
      for (let left = this.scratch[word]; left; left &= left - 1) {
        total += this.weights[word * 32 + lowestBit(left)];
        information += this.information[word * 32 + lowestBit(left)];
      }
    }
    this.totals[domain] = total;
    this.ranks[domain] = total && Math.min(RANKS, Math.round((log(total) - information / total) * 32));
    return domain;
  }
}
