// The cells of drawn pieces as examples: which tiles go with which walls and floor around them.
import { entryOf, memo } from '../../core/memo.ts';
import { costBetween, statesIn } from './patterns.ts';
import { pointOfCell, type Stack, stackAt, type Study } from './study.ts';
import { commonest, type Votes, tallyOf } from './tally.ts';

/** A variant that is this much rarer than the commonest was put there for a reason that we cannot see. */
const RAREST = 0.15;

/** One example may be a slip or a special case, so others that are nearly as near are asked until there are this many. */
const QUORUM = 5;
/** Less than a corner that shows. */
const LEEWAY = 6;

export interface Example {
  study: Study;
  cell: number;
}

/** The examples that are nearest to a pattern. */
export interface Nearest {
  examples: Example[];
  cost: number;
}

/** The IntGrid values of a cell, so that water stays water. */
export function valuesIn({ painting }: Study, stackOf: (key: string) => Stack): string {
  let values = '';
  for (const { key, layer } of painting.layers)
    if (layer.kind === 'tiles' && layer.values) values += stackOf(key)[0]?.gid ?? '';
  return values;
}

/** The cells of some pieces, by their patterns. */
export class Examples {
  readonly studies: Study[];
  private readonly faces: number;
  /** By the state and values of the centre. */
  private index?: Map<string, Map<number, { states: number[]; examples: Example[] }>>;
  private readonly found = new Map<string, Map<number, Nearest>>();

  constructor(studies: Study[], faces: number) {
    this.studies = studies;
    this.faces = faces;
  }

  /** Each pattern that a cell has, with those cells. */
  *patterns(): Generator<{ states: number[]; examples: Example[] }> {
    for (const patterns of this.indexed().values()) yield* patterns.values();
  }

  nearest(pattern: number, values: string): Nearest {
    return entryOf(
      entryOf(this.found, values, () => new Map<number, Nearest>()),
      pattern,
      () => {
        const wanted = statesIn(pattern);
        const alike = this.indexed().get(`${wanted[0]} ${values}`)?.values() ?? [];
        const costs = Array.from(alike, ({ states, examples }) => ({ examples, cost: costBetween(wanted, states) }));
        const best: Nearest = {
          examples: [],
          cost: costs.reduce((least, { cost }) => Math.min(least, cost), Infinity),
        };
        let last = best.cost;
        for (const { examples, cost } of costs
          .filter((each) => each.cost <= best.cost + LEEWAY)
          .sort((a, b) => a.cost - b.cost)) {
          if (cost > last && best.examples.length >= QUORUM) break;
          [best.examples, last] = [best.examples.concat(examples), cost];
        }
        return best;
      },
    );
  }

  private indexed() {
    if (this.index) return this.index;
    this.index = new Map();
    for (const study of this.studies) {
      for (const cell of study.cells) {
        const pattern = study.field.patternAt(...pointOfCell(study, cell), this.faces);
        const states = statesIn(pattern);
        const alike = entryOf(
          this.index,
          `${states[0]} ${valuesIn(study, (key) => stackAt(study, key, cell))}`,
          () => new Map(),
        );
        entryOf(alike, pattern, () => ({ states, examples: [] })).examples.push({ study, cell });
      }
    }
    return this.index;
  }
}

/** Leaves out what is rare, and what one example has where several agree. */
function usual<Item>(tally: Votes<Item>): Votes<Item> {
  const most = tally.get(commonest(tally)!) ?? 0;
  return new Map([...tally].filter(([, times]) => times >= Math.max(RAREST * most, Math.min(2, most))));
}

const choicesByLayer = memo((_: Nearest) => new Map<string, Votes<Stack>>());

/** What the examples usually have in one layer. */
export const usualStacksIn = (nearest: Nearest, key: string) =>
  entryOf(choicesByLayer(nearest), key, () =>
    usual(tallyOf(nearest.examples.map(({ study, cell }) => stackAt(study, key, cell)))),
  );
