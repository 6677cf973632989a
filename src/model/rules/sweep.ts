import type { Range } from '../../core/random.ts';
import type { Located } from '../origin.ts';

export interface MetricExpectation extends Located {
  /** Every level's value lies within. */
  each?: Range;
  mean?: Range;
}

export interface Expectations extends Located {
  /** The greatest share of seeds that may fail. */
  failed?: number;
  /** The least share of layouts that differ. */
  distinct?: number;
  metrics?: Record<string, MetricExpectation>;
  /** By id or tag, the share of all placed pieces. */
  shares?: Record<string, Range>;
}

/** What only a sweep reads. It is no part of the bundle's hash. */
export interface SweepRules {
  expect?: Expectations;
  /** What each actor is worth to the charts of pacing. */
  pacing?: { threat?: Record<string, number>; reward?: Record<string, number> };
}
