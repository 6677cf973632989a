import { invalid, LevelError } from '../core/diagnostics.ts';
import { suggest } from '../core/words.ts';
import type { Bundle } from '../model/bundle.ts';
import { possibleEntries } from '../model/choices.ts';
import { LIMITS } from '../model/limits.ts';
import { metricNames } from '../model/metric-names.ts';
import type { Piece } from '../model/piece.ts';
import { planOf } from '../model/plan.ts';
import { metricIn, type Metrics } from './metrics.ts';

export interface Condition {
  holds(metrics: Metrics): boolean;
  /** The metrics that it reads. */
  names: string[];
}

type Test = Condition['holds'];

const COMPARISONS = new Map<string, (a: number, b: number) => boolean>([
  ['<', (a, b) => a < b],
  ['<=', (a, b) => a <= b],
  ['>', (a, b) => a > b],
  ['>=', (a, b) => a >= b],
  ['=', (a, b) => a === b],
  ['==', (a, b) => a === b],
  ['!=', (a, b) => a !== b],
]);

const TOKEN = /\s*("[^"]*"|[<>=!]=?|&&|\|\||\.\.|[(),]|-?\d*\.?\d+|\p{L}[^\s<>=!(),&|]*|\S)/gu;

/** Reads a condition such as `loops >= 2 and (pathLength in 10..14 or uses.shrine > 0)`. It is parsed, and never run as code. */
export function parseWhere(bundle: Bundle, text: string, options?: Record<string, string>): Condition {
  const pieces = possibleEntries((bundle.recipe as { pieces?: unknown }).pieces) as Piece[];
  const drawn = pieces.flatMap(({ shape }) => shape.objects.map(({ actor }) => actor));
  const known = metricNames(
    [...Object.keys(planOf(bundle, '1', options).actors), ...drawn, 'key'],
    pieces.map(({ id }) => id),
  );
  const tokens = [...text.matchAll(TOKEN)].map(([, token]) => token).reverse();
  const names = new Set<string>();

  const refusal = (message: string, help = 'write comparisons such as `loops >= 2`, joined by `and`, `or` and `not`') =>
    new LevelError(invalid('bad-condition', message, { help }));
  const missing = (what: string) =>
    refusal(`the condition has ${tokens.length ? `\`${tokens.at(-1)}\`` : 'nothing'} where ${what} should be`);
  const take = (...words: string[]) => words.includes(tokens.at(-1)!) && tokens.pop();

  function value(): (metrics: Metrics) => number {
    const token = tokens.at(-1) ?? '';
    if (!/^(-?\.?\d|\p{L}|")/u.test(token)) throw missing('a metric or a number');
    const name = tokens.pop()!.replaceAll('"', '');
    if (/^-?\.?\d/.test(token)) return () => Number(token);
    if (!known.includes(name)) throw refusal(`there is no metric \`${name}\``, suggest(name, known));
    names.add(name);
    return (metrics) => metricIn(metrics, name) ?? NaN;
  }

  function comparison(depth: number): Test {
    if (depth > LIMITS.nesting) throw refusal(`the condition nests deeper than the limit of ${LIMITS.nesting}`);
    if (take('not', '!')) {
      const inner = comparison(depth + 1);
      return (metrics) => !inner(metrics);
    }
    if (take('(')) {
      const inner = any(depth + 1);
      if (!take(')')) throw missing('`)`');
      return inner;
    }
    const left = value();
    if (take('in')) {
      const low = value();
      if (!take('..')) throw missing('`..`');
      const high = value();
      return (metrics) => left(metrics) >= low(metrics) && left(metrics) <= high(metrics);
    }
    const compare = COMPARISONS.get(tokens.at(-1)!);
    if (!compare) throw missing('`<`, `<=`, `=`, `!=`, `>=`, `>` or `in`');
    tokens.pop();
    const right = value();
    return (metrics) => !Number.isNaN(left(metrics) + right(metrics)) && compare(left(metrics), right(metrics));
  }

  function joined(words: string[], part: () => Test): Test[] {
    const parts = [part()];
    while (take(...words)) parts.push(part());
    return parts;
  }

  function any(depth: number): Test {
    const ways = joined(['or', '||'], () => {
      const parts = joined(['and', '&&', ','], () => comparison(depth));
      return (metrics) => parts.every((test) => test(metrics));
    });
    return (metrics) => ways.some((test) => test(metrics));
  }

  const holds = any(0);
  if (tokens.length) throw missing('`and`, `or` or the end');
  return { holds, names: [...names] };
}
