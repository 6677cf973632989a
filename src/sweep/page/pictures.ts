import { type Diagnostic, isFailure } from '../../core/diagnostics.ts';
import { sum } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { diagramOf } from '../../formats/diagram/index.ts';
import { generate, GenerationError } from '../../generate/index.ts';
import type { Bundle } from '../../model/bundle.ts';
import type { Level } from '../../model/level.ts';
import type { Figures } from '../figures.ts';
import { glanceAt, likeness } from '../likeness.ts';
import type { Summary } from '../summary.ts';
import { element, leadingTo, text } from './markup.ts';

/** With more pieces than this, a picture would swell the page and show nothing. */
const MOST_PIECES_DRAWN = 3000;

/** A sweep keeps no levels, so the page makes again the few that it shows. */
export class Gallery {
  private readonly pictures = new Map<number, string>();
  private readonly bundle: Bundle;
  private readonly summary: Summary;

  constructor(bundle: Bundle, summary: Summary) {
    this.bundle = bundle;
    this.summary = summary;
  }

  /** The level of a seed, or its best try; with `explain`, why it failed. */
  attempt(seed: number, explain = false): { level?: Level; reason?: Diagnostic } {
    try {
      return { level: generate(this.bundle, { seed, options: this.summary.options, explain, spares: false }) };
    } catch (error) {
      if (!(error instanceof GenerationError)) throw error;
      return { level: error.bestTry, reason: error.diagnostics.find(isFailure) };
    }
  }

  picture(seed: number, about: string): string {
    const image = entryOf(this.pictures, seed, () => {
      const { level } = this.attempt(seed);
      if (!level || level.pieces.length > MOST_PIECES_DRAWN) return '';
      const svg = diagramOf(this.bundle, level, { size: 200, thumbnail: true });
      return `<img alt="seed ${seed}" src="data:image/svg+xml,${svg.replace(/[%#&"<>\n]/g, encodeURIComponent)}">`;
    });
    return element(
      'figure',
      leadingTo([seed], `seed ${seed}${about && `: ${about}`}`),
      image,
      text('figcaption', `seed ${seed}${about && ` · ${about}`}`),
    );
  }

  /** The pairs that look most alike among the first few levels of the sample. */
  closestPairs(levels: number, pairs: number): { seeds: [number, number]; score: number }[] {
    const glances = this.summary.sample
      .slice(0, levels)
      .map(([seed]) => ({ seed, glance: glanceAt(this.bundle, this.attempt(seed).level!) }));
    const all = glances.flatMap((a, i) =>
      glances
        .slice(0, i)
        .map((b) => ({ seeds: [b.seed, a.seed] as [number, number], score: likeness(a.glance, b.glance) })),
    );
    return all.sort((a, b) => b.score - a.score).slice(0, pairs);
  }
}

/** The seeds of the sample whose figures lie nearest to the medians. */
export function typicalSeeds({ sample, columns }: Summary, { metrics }: Figures, count: number): number[] {
  const offMedian = (value: number, { median, low, high }: Figures['metrics'][string]) =>
    Math.abs(value - median) / (high - low || Infinity);
  const oddness = ([, ...values]: Summary['sample'][number]) =>
    sum(values.map((value, i) => (value === null ? 0 : offMedian(value, metrics[columns[i]]))));
  return sample
    .map((row) => [oddness(row), row[0]])
    .sort(([a], [b]) => a - b)
    .slice(0, count)
    .map(([, seed]) => seed);
}
