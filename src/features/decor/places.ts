// What props and lights have in common: rules of the recipe and of a piece, rolled for each placed copy.
import { type Diagnostic, invalid } from '../../core/diagnostics.ts';
import { memo } from '../../core/memo.ts';
import { at } from '../../layouts/shared/faults.ts';
import type { Level, Placement } from '../../model/level.ts';
import type { Piece } from '../../model/piece.ts';
import { memoByStem, allows, pieceOf, type Plan } from '../../model/plan.ts';
import type { Socket } from '../../model/shape.ts';
import type { DecorRule } from './schema.ts';

type Kind = 'props' | 'lights';
type RuleOf<Key extends Kind> = NonNullable<Plan[Key]>[number];

/** A rule, and the points of one piece that it names. Undefined where it names none. */
export interface RulePlaces<Rule> {
  rule: Rule;
  places?: Socket[];
}

export function decorPlacesOf({ at, tags }: DecorRule, { shape }: Piece): Socket[] | undefined {
  return at
    ? [{ at, tags: [] }]
    : tags && shape.sockets.filter((socket) => tags.every((tag) => socket.tags.includes(tag)));
}

export const rulesOf = <Key extends Kind>(plan: Plan, kind: Key) =>
  [plan, ...plan.pieces].flatMap((holder): RuleOf<Key>[] => holder[kind] ?? []);

/** Gives a function that visits each placed piece that has rules of a kind: its own first, then the recipe's. */
export function decorating<Key extends Kind>(kind: Key) {
  const isUsed = memoByStem((plan: Plan) => rulesOf(plan, kind).length > 0);
  const fittingsOf = memoByStem((plan: Plan) =>
    memo((piece: Piece) => {
      const rules: RuleOf<Key>[] = [
        ...(piece[kind] ?? []),
        ...(plan[kind] ?? []).filter((rule) => allows(plan, rule, piece)),
      ];
      return rules
        .map((rule) => ({ rule, places: decorPlacesOf(rule, piece) }))
        .filter(({ places }) => places?.length !== 0);
    }),
  );
  return (
    plan: Plan,
    level: Level,
    visit: (fittings: RulePlaces<RuleOf<Key>>[], placement: Placement, index: number) => void,
  ) => {
    if (!isUsed(plan)) return;
    level.pieces.forEach((placement, index) => {
      if (placement.inner) return;
      const fittings = fittingsOf(plan)(pieceOf(plan, placement)).filter(
        ({ rule }) => rule.area?.includes(placement.area!) ?? true,
      );
      if (fittings.length) visit(fittings, placement, index);
    });
  };
}

export const badRule = (rule: DecorRule, key: string, message: string, help: string) =>
  invalid('bad-decor', message, at(rule, key, help));

export const checkPlaces = (plan: Plan, kind: Kind): Diagnostic[] =>
  rulesOf(plan, kind)
    .filter(({ at, tags }) => at && tags)
    .map((rule) => badRule(rule, 'tags', `a rule of \`${kind}\` has both \`at\` and \`tags\``, 'keep one of the two'));
