import { type Diagnostic, invalid, type Place } from '../core/diagnostics.ts';
import { sum } from '../core/maths.ts';
import type { Range } from '../core/random.ts';
import { counted, grouped, rangeText } from '../core/words.ts';
import type { Bundle } from '../model/bundle.ts';
import { placeOf } from '../model/origin.ts';
import { allows, planOf } from '../model/plan.ts';
import type { Figures } from './figures.ts';
import { sweepRulesOf } from './metrics.ts';
import type { Summary } from './summary.ts';

export interface Verdict extends Place {
  holds: boolean;
  expected: string;
  found: string;
  seeds: number[];
}

export const percent = (share: number) => `${Number((share * 100).toPrecision(3))}%`;

const within = (value: number, [low, high]: Range) => value >= low && value <= high;

/** Each of the recipe's expectations, against what a sweep found. */
export function verdictsOf(bundle: Bundle, summary: Summary, figures: Figures): Verdict[] {
  const { expect } = sweepRulesOf(bundle, summary.options);
  if (!expect) return [];
  const { seeds, failed, distinct, failures } = figures;
  const verdicts: Verdict[] = [];
  const judge = (place: Place, holds: boolean, expected: string, found: string, examples: number[] = []) =>
    verdicts.push({ ...place, holds, expected, found, seeds: examples });

  if (expect.failed !== undefined) {
    const expected = expect.failed ? `at most ${percent(expect.failed)} of seeds fail` : 'no seed fails';
    judge(
      placeOf(expect, 'failed'),
      failed <= expect.failed * seeds,
      expected,
      `${grouped(failed)} of ${grouped(seeds)} fail`,
      failures.flatMap((each) => each.seeds),
    );
  }
  if (expect.distinct !== undefined) {
    const twins = summary.layouts.filter(([, levels]) => levels > 1).flatMap((entry) => entry.slice(2));
    judge(
      placeOf(expect, 'distinct'),
      distinct.share >= expect.distinct,
      `at least ${percent(expect.distinct)} of layouts differ`,
      `${percent(distinct.share)} do`,
      twins.slice(0, 8),
    );
  }
  for (const [name, rule] of Object.entries(expect.metrics ?? {})) {
    const spread = figures.metrics[name];
    const outside = summary.marks.outside?.[name];
    if (!spread) judge(placeOf(rule), false, `\`${name}\` is measured`, 'no level has it');
    if (spread && rule.each) {
      const found = `it spans ${rangeText([spread.min, spread.max])}${outside ? `, and is outside in ${counted(outside.levels, 'level')}` : ''}`;
      judge(placeOf(rule, 'each'), !outside, `\`${name}\` is always ${rangeText(rule.each)}`, found, outside?.seeds);
    }
    if (spread && rule.mean)
      judge(
        placeOf(rule, 'mean'),
        within(spread.mean, rule.mean),
        `the mean of \`${name}\` is ${rangeText(rule.mean)}`,
        `it is ${spread.mean}`,
      );
  }
  const plan = planOf(bundle, '1', summary.options);
  for (const [name, range] of Object.entries(expect.shares ?? {})) {
    const ids = new Set([
      name,
      ...plan.pieces.filter((piece) => allows(plan, { use: [name] }, piece)).map(({ id }) => id),
    ]);
    const share =
      sum(figures.pieces.map(({ id, uses }) => (ids.has(id) ? uses : 0))) /
      (sum(figures.pieces.map(({ uses }) => uses)) || 1);
    judge(
      placeOf(expect, 'shares'),
      within(share, range),
      `\`${name}\` makes up ${range.map(percent).join(' to ')} of the pieces`,
      `it makes up ${percent(share)}`,
    );
  }
  return verdicts;
}

/** A sweep fails when an expectation breaks, when a level is unsound, or when no seed gives one. Other failed seeds are warnings. */
export function sweepDiagnostics({ failures, failed, seeds }: Figures, verdicts: Verdict[]): Diagnostic[] {
  const causes = failures.map(({ cause, count, seeds: examples, diagnostic }): Diagnostic => {
    const notes = [
      ...(diagnostic.notes ?? []),
      { message: `in ${counted(count, 'seed')}: ${examples.join(', ')}${count > examples.length ? ', …' : ''}` },
    ];
    return failed === seeds || cause.startsWith('unsound')
      ? { ...diagnostic, notes }
      : { ...diagnostic, notes, kind: 'warning' };
  });
  const broken = verdicts
    .filter(({ holds }) => !holds)
    .map(({ file, line, expected, found, seeds: examples }) =>
      invalid('broken-expectation', `expected that ${expected}, but ${found}`, {
        file,
        line,
        help: examples.length
          ? `look at seeds ${examples.slice(0, 8).join(', ')}`
          : 'change the recipe, or the expectation',
      }),
    );
  return [...causes, ...broken];
}
