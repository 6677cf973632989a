import type { Range } from '../core/random.ts';
import type { Bundle, FORMAT } from './bundle.ts';
import type { Undecided } from './choices.ts';
import type { Options } from './options.ts';
import type { Located } from './origin.ts';

/** One entry of a campaign: a story level, or a run of generated missions. */
export interface Chapter extends Located {
  id: string;
  /** Indexes into the campaign's `bundles`. Each mission takes one of them. */
  bundles: number[];
  /** A story level has a seed of its own, so that it is the same in every campaign. */
  storySeed?: string;
  count: Range;
  /** The values that each option passes through, from the first mission of the run to the last. */
  options: Record<string, string[]>;
  data?: unknown;
}

/** A campaign's file and all its recipes, checked and baked into one JSON value. */
export interface Campaign {
  format: typeof FORMAT;
  hash: string;
  name: string;
  /** The player's options: the values of each, of which the first is the default. */
  options: Record<string, string[]>;
  campaign: Undecided<Chapter[]>;
  bundles: Bundle[];
}

/** All that `generate` needs to make one level of a campaign. */
export interface Mission {
  /** Its place in the campaign, from 1. */
  number: number;
  /** The id of its entry. */
  id: string;
  story: boolean;
  bundle: Bundle;
  seed: string;
  options: Options;
  data?: unknown;
}

export const MOST_MISSIONS = 10_000;

export const bundlesOf = (baked: Bundle | Campaign) => ('bundles' in baked ? baked.bundles : [baked]);
