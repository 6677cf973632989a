// What props and lights have in common: rules of the recipe and of a piece, rolled for each placed copy.
import { type Diagnostic, invalid, warning } from '../core/diagnostics.ts';
import { entryOf, memo } from '../core/memo.ts';
import { listed, suggest } from '../core/words.ts';
import type { Level, Placement } from '../model/level.ts';
import { placeOf } from '../model/origin.ts';
import type { Piece } from '../model/piece.ts';
import { allows, pieceOf, type Plan } from '../model/plan.ts';
import type { DecorRecipeKeys, DecorRule } from '../model/rules/decor.ts';
import { scopesOf } from '../model/scopes.ts';
import type { Socket } from '../model/shape.ts';

type Kind = keyof DecorRecipeKeys;
type RuleOf<Key extends Kind> = NonNullable<DecorRecipeKeys[Key]>[number];

/** A rule, and the points of one piece that it names. Undefined where it names none. */
export interface Fitting<Rule> {
  rule: Rule;
  places?: Socket[];
}

function placesOf({ at, tags }: DecorRule, { shape }: Piece): Socket[] | undefined {
  return at
    ? [{ at, tags: [] }]
    : tags && shape.sockets.filter((socket) => tags.every((tag) => socket.tags.includes(tag)));
}

export const rulesOf = <Key extends Kind>(plan: Plan, kind: Key) =>
  [plan, ...plan.pieces].flatMap((holder): RuleOf<Key>[] => holder[kind] ?? []);

/** Gives a function that visits each placed piece that has rules of a kind: its own first, then the recipe's. */
export function decorating<Key extends Kind>(kind: Key) {
  const isUsed = memo((plan: Plan) => rulesOf(plan, kind).length > 0);
  const fittingsOf = memo((plan: Plan) =>
    memo((piece: Piece) => {
      const rules: RuleOf<Key>[] = [
        ...(piece[kind] ?? []),
        ...(plan[kind] ?? []).filter((rule) => allows(plan, rule, piece)),
      ];
      return rules
        .map((rule) => ({ rule, places: placesOf(rule, piece) }))
        .filter(({ places }) => places?.length !== 0);
    }),
  );
  return (
    plan: Plan,
    level: Level,
    visit: (fittings: Fitting<RuleOf<Key>>[], placement: Placement, index: number) => void,
  ) => {
    if (!isUsed(plan)) return;
    level.pieces.forEach((placement, index) => {
      const fittings = fittingsOf(plan)(pieceOf(plan, placement.piece)).filter(
        ({ rule }) => rule.area?.includes(placement.area!) ?? true,
      );
      if (fittings.length) visit(fittings, placement, index);
    });
  };
}

export const badRule = (rule: DecorRule, key: string, message: string, help: string) =>
  invalid('bad-decor', message, { ...placeOf(rule, key), help });

/** What is wrong with where the rules of a kind go. */
export function checkPlaces(plan: Plan, kind: Kind): Diagnostic[] {
  const check = (rule: DecorRule, pieces: Piece[]) => {
    if (rule.at && rule.tags)
      return badRule(rule, 'tags', `a rule of \`${kind}\` has both \`at\` and \`tags\``, 'keep one of the two');
    if (!rule.tags || pieces.some((piece) => placesOf(rule, piece)!.length)) return [];
    const known = pieces.flatMap(({ shape }) => shape.sockets.flatMap((socket) => socket.tags));
    const missing = rule.tags.find((tag) => !known.includes(tag));
    const help = missing ? suggest(missing, known, 'add sockets to the pieces') : 'a socket needs all of the tags';
    return warning('unused-decor', `no socket is tagged ${listed(rule.tags)}, so this adds no ${kind}`, {
      ...placeOf(rule, 'tags'),
      help,
    });
  };
  // The pieces of one glob share their rules, and need not each have the sockets.
  const holders = new Map<string, [DecorRule, Piece[]]>();
  for (const piece of plan.pieces) {
    for (const rule of (piece[kind] ?? []).filter(({ tags }) => tags))
      entryOf(holders, JSON.stringify(rule), () => [rule, []] as [DecorRule, Piece[]])[1].push(piece);
  }
  const areas = scopesOf(plan)
    .filter((scope) => ['section', 'room', 'site'].includes(scope.kind))
    .map(({ key }) => key);
  const checkAreas = (rule: DecorRule) =>
    (rule.area ?? [])
      .filter((area) => !areas.includes(area))
      .map((area) =>
        warning('unused-decor', `there is no section, room or site \`${area}\``, {
          ...placeOf(rule, 'area'),
          help: suggest(area, areas),
        }),
      );
  return [
    ...rulesOf(plan, kind).flatMap(checkAreas),
    ...[...holders.values()].flatMap(([rule, pieces]) => check(rule, pieces)),
    ...(plan[kind] ?? []).flatMap((rule) =>
      check(
        rule,
        plan.pieces.filter((piece) => allows(plan, rule, piece)),
      ),
    ),
  ];
}
