// A level has one biome and one faction. Each is chosen by the option of its name, or else rolled.
import { type Diagnostic, invalid } from '../core/diagnostics.ts';
import { own } from '../core/memo.ts';
import type { Random } from '../core/random.ts';
import { byText, suggest } from '../core/words.ts';
import type { Level } from './level.ts';
import { placeOf } from './origin.ts';
import type { Piece } from './piece.ts';
import { derivePlan, type Plan } from './plan.ts';

/** What is settled before the objectives are. */
export type Setting = Pick<Level, 'biome' | 'faction'>;

/** The value of either option that leaves the choice to the seed. */
export const ANY = 'any';

/** The ids that the option leaves open: the one that it names, or with `any` or no such option, all with some weight. */
export function leftOpen(plan: Plan, kind: keyof Setting): string[] {
  const rules = plan[`${kind}s`] ?? {};
  const chosen = own(plan.options, kind) ?? ANY;
  if (Object.hasOwn(rules, chosen)) return [chosen];
  return Object.keys(rules)
    .filter((id) => chosen === ANY && rules[id].weight > 0)
    .sort(byText);
}

export function rollOpen(plan: Plan, kind: keyof Setting, random: Random): string | undefined {
  // One that an option names may have no weight.
  return random.weighted(leftOpen(plan, kind), (id) => plan[`${kind}s`]![id].weight || 1);
}

export function checkOpen(plan: Plan, kind: keyof Setting): Diagnostic[] {
  const ids = Object.keys(plan[`${kind}s`] ?? {});
  if (!ids.length || leftOpen(plan, kind).length) return [];
  const chosen = own(plan.options, kind) ?? ANY;
  const [key, message, help] =
    chosen === ANY
      ? [`${kind}s`, `every ${kind} has a \`weight\` of 0, so none can be rolled`, 'give one of them a weight']
      : [
          'options',
          `the option \`${kind}\` is \`${chosen}\`, and there is no such ${kind}`,
          suggest(chosen, [...ids, ANY]),
        ];
  return [invalid(kind === 'biome' ? 'unknown-biome' : 'unknown-faction', message, { ...placeOf(plan, key), help })];
}

/** The plan with a `min` and `max` of 0 on every other piece. Equal keys must allow the same pieces. */
export const withOnly = <P extends Plan>(plan: P, key: string, isAllowed: (piece: Piece) => boolean): P =>
  derivePlan(plan, key, () => {
    const pieces = plan.pieces.map((piece) => (isAllowed(piece) ? piece : { ...piece, min: 0, max: 0 }));
    return { pieces } as Partial<P>;
  });
