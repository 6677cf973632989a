// A loop that took whatever closes it would take the pieces with many doors, whatever their weights. So each is dealt
// its pieces by weight beforehand, like a hand of cards, and the search looks for an order and a place for those.
import { entryOf, memo } from '../../../core/memo.ts';
import type { Plan } from '../../../model/plan.ts';
import { depthModuleOf } from '../../shared/taste.ts';
import type { Node } from '../node.ts';
import type { Offers, Pool } from '../pool.ts';
import type { Search } from '../search.ts';
import type { Strand } from './roll.ts';

/** A longer loop is free for most of its way, and keeps to the weights as a path does. */
const LONGEST = 12;
/** Each time that a loop has been grown by so many pieces in vain, one more of them may be from outside its hand. */
const PATIENCE = 2000;

/** The weights of the pieces that are dealt. Dead ends are not, nor pieces that a `min` or `max` decides on. None if all are alike. */
const deckOf = memo(({ pieces, weights, templates }: Pool) => {
  const deck = pieces.map((piece, choice) => {
    const leadsOn = templates.some((template) => template.piece === piece && template.ports.length > 1);
    return leadsOn && !piece.min && piece.max === undefined ? weights[choice] : 0;
  });
  return new Set(deck.filter(Boolean)).size > 1 ? deck : undefined;
});

export function isDealt({ role, pins, size, counter }: Strand, plan: Plan): boolean {
  return role === 'loop' && !pins && size / counter.pace <= LONGEST && !depthModuleOf(plan) && !!deckOf(counter.pool);
}

interface Hand {
  /** A card is a weight, and stands for any piece that has it. */
  cards: number[];
  tries: number;
}

/** They are kept across restarts, so that those cannot favour easy pieces. */
export class Hands {
  private readonly search: Search;
  private readonly byLoop = new Map<Strand, Hand>();

  constructor(search: Search) {
    this.search = search;
  }

  /** Those of the offers that a loop still holds a card for, after the piece `last`. */
  narrow(offers: Offers | undefined, loop: Strand, last: Node): Offers | undefined {
    const { quick, problem, random } = this.search;
    const { pool, pace } = loop.counter;
    if (!offers || !quick || problem.lean || !isDealt(loop, problem.plan)) return offers;
    const [deck, count] = [deckOf(pool)!, Math.ceil(loop.size / pace)];
    const deal = () => Array.from({ length: count }, () => deck[pool.choiceAt(random.float(), deck)]);
    const hand = entryOf(this.byLoop, loop, () => ({ cards: deal(), tries: 0 }));
    const cards = [...hand.cards];
    let strays = Math.floor(hand.tries++ / PATIENCE);
    for (let node = last; node.site === loop; node = node.parent!) {
      const card = deck[pool.kitIndexes.indexOf(node.template.kitIndex)];
      if (cards.includes(card)) cards.splice(cards.indexOf(card), 1);
      else if (card) strays--;
    }
    if (strays > 0 || !cards.length) return offers;
    return offers.map((offer, choice) => (!deck[choice] || cards.includes(deck[choice]) ? offer : undefined));
  }
}
