import { sum } from '../core/maths.ts';
import { own } from '../core/memo.ts';
import { byText } from '../core/words.ts';
import type { Bundle } from '../model/bundle.ts';
import { placeableIn } from './content.ts';
import { type Keyed, LAYOUTS_KEPT, type Tally, type Summary } from './summary.ts';

interface Distribution {
  levels: number;
  min: number;
  max: number;
  mean: number;
  /** These three are to three digits. */
  median: number;
  low: number;
  high: number;
  minSeed: number;
  maxSeed: number;
}

export const marksIn = (summary: Summary, table: string): [string, Tally][] =>
  Object.entries(summary.marks[table] ?? {});

/** A metric's bins, from low to high. */
export const binsOf = (summary: Summary, metric: string) =>
  marksIn(summary, `metric ${metric}`)
    .map(([value, mark]) => ({ value: Number(value), ...mark }))
    .sort((a, b) => a.value - b.value);

const rounded = (value: number, digits = 4) => Number(value.toFixed(digits));

/** `low` and `high` leave out a twentieth of the levels each. */
function spreadOf(summary: Summary, metric: string): Distribution | undefined {
  const bins = binsOf(summary, metric);
  if (!bins.length) return undefined;
  const levels = sum(bins.map((bin) => bin.levels));
  const [[min, minSeed], [max, maxSeed]] = summary.extremes[metric];
  const at = (share: number) => {
    let passed = 0;
    return Math.min(max, Math.max(min, bins.find((bin) => (passed += bin.levels) >= share * levels)!.value));
  };
  return {
    levels,
    min,
    max,
    mean: rounded(sum(bins.map((bin) => bin.total)) / 100 / levels),
    median: at(0.5),
    low: at(0.05),
    high: at(0.95),
    minSeed,
    maxSeed,
  };
}

/** Three standard errors of an estimate from the spacing of the keys that are kept. */
const SPACING_ERROR = 3 / Math.sqrt(LAYOUTS_KEPT);

function distinctIn(layouts: Keyed[], levels: number) {
  const sampled = sum(layouts.map(([, count]) => count));
  const exact = sampled === levels;
  // The lowest keys are an even sample of all. Their repeats give the closer estimate, but can miss one very common
  // layout; their spacing cannot, and is believed where the two disagree.
  const byRepeats = (levels * layouts.length) / sampled;
  const bySpacing = ((LAYOUTS_KEPT - 1) * 0x10000000000000) / (layouts.at(-1)?.[0] ?? 1);
  const agree = Math.abs(byRepeats - bySpacing) <= bySpacing * SPACING_ERROR;
  const count = exact ? layouts.length : Math.min(levels, Math.round(agree ? byRepeats : bySpacing));
  return { count, share: levels ? rounded(count / levels) : 0, exact };
}

function pieceUse(bundle: Bundle, summary: Summary) {
  const pieces = placeableIn(bundle, summary.options).map((id) => {
    const { total = 0, levels = 0, seeds = [] } = summary.marks.uses?.[id] ?? {};
    const due = summary.marks.due?.[id]?.total;
    const byWeight = due === undefined ? undefined : rounded(due / 10_000, 1);
    // No rule of the layout places it, so it is a part or a scene.
    return { id, uses: total / 100, levels, isPart: total > 0 && due === undefined, byWeight, seeds };
  });
  const shareOf = sharesAmong(pieces);
  return pieces.map((piece) => ({ ...piece, share: rounded(shareOf([piece])) }));
}

function patternUse({ marks }: Summary) {
  return Object.keys({ ...marks.patterns, ...marks['idle patterns'] })
    .sort(byText)
    .map((id) => {
      const { total = 0, levels = 0, seeds = [] } = own(marks.patterns, id) ?? {};
      return { id, uses: total / 100, levels, seeds };
    });
}

type Use = { uses: number; isPart: boolean };

/** Parts far outnumber the pieces that hold them, so each kind has its share among its own. */
export function sharesAmong(all: Use[]): (some: Use[]) => number {
  const usesOf = (pieces: Use[], ofParts: boolean) =>
    sum(pieces.map(({ uses, isPart }) => (isPart === ofParts ? uses : 0)));
  const [placed, parts] = [usesOf(all, false), usesOf(all, true)];
  return (some) => usesOf(some, false) / (placed || 1) || usesOf(some, true) / (parts || 1);
}

/** What a summary comes to. */
export function figuresOf(bundle: Bundle, summary: Summary) {
  const seeds = sum(summary.ranges.map(([first, last]) => last - first + 1));
  const levels = summary.marks.outcome?.ok?.levels ?? 0;
  const spreads = (prefix: string) =>
    Object.fromEntries(
      summary.columns.flatMap((name) =>
        summary.extremes[prefix + name] ? [[name, spreadOf(summary, prefix + name)!]] : [],
      ),
    );
  const failures = marksIn(summary, 'outcome')
    .filter(([cause]) => cause !== 'ok')
    .map(([cause, mark]) => ({
      cause,
      count: mark.levels,
      seeds: mark.seeds,
      diagnostic: summary.causes[cause].diagnostic,
    }))
    .sort((a, b) => b.count - a.count);
  const pieces = pieceUse(bundle, summary);
  const changes = marksIn(summary, 'change');
  const compared = sum(changes.map(([, mark]) => mark.levels));
  const changed = changes.filter(([stage]) => stage !== 'unchanged');
  return {
    seeds,
    failed: seeds - levels,
    ranges: summary.ranges,
    options: summary.options,
    failures,
    distinct: distinctIn(summary.layouts, levels),
    flows: summary.flows && { ...distinctIn(summary.flows, levels), patterns: patternUse(summary) },
    metrics: spreads(''),
    pieces,
    neverUsed: levels ? pieces.filter(({ uses }) => !uses).map(({ id }) => id) : [],
    against: compared
      ? {
          compared,
          changed: rounded(sum(changed.map(([, mark]) => mark.levels)) / compared),
          stages: Object.fromEntries(
            changed.map(([stage, mark]) => [stage, { count: mark.levels, seeds: mark.seeds }]),
          ),
          before: spreads('old '),
        }
      : undefined,
  };
}

export type Figures = ReturnType<typeof figuresOf>;
