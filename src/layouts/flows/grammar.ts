// The patterns of a plan, in the form in which growth counts with them.
import { flood } from '../../core/flood.ts';
import { sum } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import type { GraphPlan } from '../assemble/graph/network.ts';
import { hasDoorsFor } from '../assemble/graph/sites.ts';
import type { GraphLink, GraphRoom, Pattern } from '../assemble/schema.ts';
import { ENDS, isWithin, locksOf, mayBecome, patternsOf } from './rules.ts';
import type { Lies, PatternTrial, Trials } from './trials.ts';

/** A link as it is written, with its rooms by their indexes. */
export interface WrittenLink {
  from: number;
  to: number;
  /** Among the links of its pattern or recipe. */
  index: number;
  /** What it may grow into, by their indexes in the grammar, and the weight of each. */
  weights: (number | undefined)[];
  options: Production[];
}

/** Rooms and links. In a pattern, the first two rooms are `in` and `out`. */
export interface Fragment {
  names: string[];
  links: WrittenLink[];
  /** By room, how many more links it could have. For `in` and `out`, how many fewer than before. */
  spare: number[];
}

export interface Production extends Fragment {
  index: number;
  id: string;
  rules: Pattern;
  /** How many rooms it adds. */
  rooms: number;
  locks: string[];
  fits: PatternTrial['fits'];
  min: number;
  max: number;
}

/** What can still be grown, once some patterns are used up. */
export interface Outlook {
  /** By production, the most rooms that it and all that grows from it can add. */
  most: number[];
  /** By production, all that can grow from it, and itself. */
  leadsTo: Set<Production>[];
  /** By a number of rooms, whether some patterns add up to it. */
  addsUp: boolean[];
}

/** No layout fits more links than this round one room, so its doors are counted no further. */
const MOST_LINKS = 64;

export class Grammar {
  readonly root: Fragment;
  /** Of the root's links. */
  readonly lies: Lies;
  readonly productions: Production[];
  private readonly plan: GraphPlan;
  private readonly outlooks = new Map<string, Outlook>();
  private readonly doors = new Map<string, number>();

  constructor(plan: GraphPlan, trials: Trials) {
    const { rooms, links, size } = plan.layout;
    this.plan = plan;
    this.lies = trials.root;
    const patterns = patternsOf(plan.layout).filter(([id]) => trials.patterns.get(id)?.fits.size);
    this.productions = patterns.map(([id, rules], index) => {
      const { min, max, rooms = {} } = rules;
      const count = Object.keys(rooms).length;
      // One that adds no room could otherwise replace its own link for ever.
      const limit = max ?? (count ? Infinity : Math.max(min, size![1]));
      const { fits } = trials.patterns.get(id)!;
      return { index, id, rules, fits, rooms: count, locks: locksOf(rules), min, max: limit } as Production;
    });
    for (const production of this.productions) {
      const { rules } = production;
      Object.assign(
        production,
        this.read(ENDS, rules.rooms ?? {}, rules.links, (link) => isWithin(rules, link)),
      );
    }
    this.root = this.read([], rooms, links, ({ from, to }) => Object.hasOwn(rooms, from) && Object.hasOwn(rooms, to));
  }

  private read(
    ends: string[],
    rooms: Record<string, GraphRoom>,
    all: GraphLink[],
    isKept: (link: GraphLink) => boolean,
  ) {
    const names = [...ends, ...Object.keys(rooms)];
    const indexes = new Map(names.map((name, index) => [name, index]));
    const spare = [...ends.map(() => 1), ...Object.values(rooms).map((room) => this.mostLinks(room))];
    const links = all.flatMap((link, index): WrittenLink[] => {
      if (!isKept(link)) return [];
      const [from, to] = [indexes.get(link.from)!, indexes.get(link.to)!];
      spare[from]--;
      spare[to]--;
      const options = this.productions.filter(({ id }) => mayBecome(link, id));
      // As with pieces, a weight of 0 counts only where nothing else is named.
      const isWeightless = !link.grow?.includes('any') && options.every(({ rules }) => !rules.weight);
      const weights: WrittenLink['weights'] = [];
      for (const { index, rules } of options) weights[index] = isWeightless ? 1 : rules.weight;
      return [{ from, to, index, options, weights }];
    });
    return { names, links, spare };
  }

  private mostLinks(room: GraphRoom): number {
    return entryOf(this.doors, JSON.stringify([room.use, room.except]), () => {
      let count = 0;
      while (count < MOST_LINKS && hasDoorsFor(this.plan, room, count + 1)) count++;
      return count < MOST_LINKS ? count : Infinity;
    });
  }

  outlook(uses: number[]): Outlook {
    const left = this.productions.filter(({ index, max }) => uses[index] < max);
    return entryOf(this.outlooks, left.map(({ index }) => index).join(), () => this.lookAhead(new Set(left)), 4096);
  }

  private lookAhead(left: Set<Production>): Outlook {
    const optionsOf = ({ options }: WrittenLink) => options.filter((option) => left.has(option));
    const most: number[] = [];
    const mostOf = ({ index, rooms, links }: Production): number => {
      if (most[index] !== undefined) return most[index];
      // Whatever meets it again on the way can go round and round.
      most[index] = Infinity;
      return (most[index] = rooms + sum(links.map((link) => Math.max(0, ...optionsOf(link).map(mostOf)))));
    };
    const sizes = [...new Set([...left].map(({ rooms }) => rooms))];
    const addsUp = [true];
    for (let rooms = 1; rooms <= this.plan.layout.size![1]; rooms++)
      addsUp.push(sizes.some((size) => addsUp[rooms - size]));
    return {
      most: this.productions.map((production) => (left.has(production) ? mostOf(production) : 0)),
      leadsTo: this.productions.map((production) =>
        flood(left.has(production) ? [production] : [], ({ links }) => links.flatMap(optionsOf)),
      ),
      addsUp,
    };
  }
}
