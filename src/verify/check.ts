import { type Diagnostic, invalid, type Place } from '../core/diagnostics.ts';
import type { Range } from '../core/random.ts';
import type { Scene } from './scene.ts';

/** One thing that a finished level must obey. It finds nothing in a level that it does not concern. */
export type Check = (scene: Scene) => Faults;

/** Made one at a time, so that a level that is wrong everywhere costs no more than a sound one. */
export type Faults = Iterable<Diagnostic>;

/** How many faults of one check are told. */
export const TOLD = 20;

export const fault = (code: string, message: string, place: Place = {}) =>
  invalid(code, message, { ...place, help: 'generate the level again from this recipe' });

export const within = (value: number, [low, high]: Range) => value >= low && value <= high;
