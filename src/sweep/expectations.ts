import { type Diagnostic, invalid, type Place } from '../core/diagnostics.ts';
import type { Range } from '../core/random.ts';
import { counted, grouped, rangeText } from '../core/words.ts';
import type { Bundle } from '../model/bundle.ts';
import { placeOf } from '../model/origin.ts';
import { piecesFor, type Plan, planOf } from '../model/plan.ts';
import type { Expectations } from '../schema/sweep.ts';
import { sweepRulesOf } from './content.ts';
import { type Figures, sharesAmong } from './figures.ts';
import { SEEDS_KEPT, type Summary } from './summary.ts';

export interface Verdict extends Place {
  holds: boolean;
  expected: string;
  found: string;
  seeds: number[];
}

export const percent = (share: number) => `${Number((share * 100).toPrecision(3))}%`;

const within = (value: number, [low, high]: Range) => value >= low && value <= high;

function failureVerdicts(expect: Expectations, { seeds, failed, failures }: Figures): Verdict[] {
  if (expect.failed === undefined) return [];
  return [
    {
      ...placeOf(expect, 'failed'),
      holds: failed <= expect.failed * seeds,
      expected: expect.failed ? `at most ${percent(expect.failed)} of seeds fail` : 'no seed fails',
      found: `${grouped(failed)} of ${grouped(seeds)} fail`,
      seeds: failures.flatMap((each) => each.seeds),
    },
  ];
}

function distinctVerdicts(expect: Expectations, summary: Summary, figures: Figures): Verdict[] {
  return (['distinct', 'flows'] as const).flatMap((key) => {
    const [least, share, list] = [expect[key], figures[key]?.share ?? 0, key === 'flows' ? key : 'layouts'] as const;
    if (least === undefined) return [];
    return {
      ...placeOf(expect, key),
      holds: share >= least,
      expected: `at least ${percent(least)} of ${list} differ`,
      found: `${percent(share)} do`,
      seeds: (summary[list] ?? []).flatMap(([, levels, ...seeds]) => (levels > 1 ? seeds : [])).slice(0, SEEDS_KEPT),
    };
  });
}

function* metricVerdicts(expect: Expectations, { marks }: Summary, { metrics }: Figures): Generator<Verdict> {
  for (const [name, rule] of Object.entries(expect.metrics ?? {})) {
    if (!metrics[name]) {
      yield {
        ...placeOf(rule),
        holds: false,
        expected: `\`${name}\` is measured`,
        found: 'no level has it',
        seeds: [],
      };
      continue;
    }
    const { min, max, mean, minSeed, maxSeed } = metrics[name];
    const outside = marks.outside?.[name];
    if (rule.each)
      yield {
        ...placeOf(rule, 'each'),
        holds: !outside,
        expected: `\`${name}\` is always ${rangeText(rule.each)}`,
        found: `it is ${rangeText([min, max])}${outside ? `, and outside in ${counted(outside.levels, 'level')}` : ''}`,
        seeds: outside?.seeds ?? [...new Set([minSeed, maxSeed])],
      };
    if (rule.mean)
      yield {
        ...placeOf(rule, 'mean'),
        holds: within(mean, rule.mean),
        expected: `the mean of \`${name}\` is ${rangeText(rule.mean)}`,
        found: `it is ${mean}`,
        seeds: [],
      };
  }
}

function shareVerdicts(expect: Expectations, plan: Plan, { pieces }: Figures): Verdict[] {
  const shareOf = sharesAmong(pieces);
  return Object.entries(expect.shares ?? {}).map(([name, range]) => {
    const ids = new Set([name, ...piecesFor(plan, { use: [name] }).map(({ id }) => id)]);
    const share = shareOf(pieces.filter(({ id }) => ids.has(id)));
    return {
      ...placeOf(expect, 'shares'),
      holds: within(share, range),
      expected: `\`${name}\` makes up ${range.map(percent).join(' to ')} of the pieces`,
      found: `it makes up ${percent(share)}`,
      seeds: [],
    };
  });
}

/** Each of the recipe's expectations, against what a sweep found. */
export function verdictsOf(bundle: Bundle, summary: Summary, figures: Figures): Verdict[] {
  const { expect } = sweepRulesOf(bundle, summary.options);
  if (!expect) return [];
  return [
    ...failureVerdicts(expect, figures),
    ...distinctVerdicts(expect, summary, figures),
    ...metricVerdicts(expect, summary, figures),
    ...shareVerdicts(expect, planOf(bundle, '1', summary.options), figures),
  ];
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
          ? `look at seeds ${examples.slice(0, SEEDS_KEPT).join(', ')}`
          : 'change the recipe, or the expectation',
      }),
    );
  return [...causes, ...broken];
}
