import { type Diagnostic, warning } from '../../core/diagnostics.ts';
import { entryOf } from '../../core/memo.ts';
import { listed, suggest } from '../../core/words.ts';
import { at } from '../../layouts/shared/faults.ts';
import type { Piece } from '../../model/piece.ts';
import { allows, type Plan } from '../../model/plan.ts';
import { scopesOf } from '../../model/scopes.ts';
import { decorPlacesOf, rulesOf } from './places.ts';
import type { DecorRule } from './schema.ts';

function unusedRules(plan: Plan, kind: 'props' | 'lights'): Diagnostic[] {
  const check = (rule: DecorRule, pieces: Piece[]) => {
    if (!rule.tags || pieces.some((piece) => decorPlacesOf(rule, piece)!.length)) return [];
    const known = pieces.flatMap(({ shape }) => shape.sockets.flatMap((socket) => socket.tags));
    const missing = rule.tags.find((tag) => !known.includes(tag));
    const help = missing ? suggest(missing, known, 'add sockets to the pieces') : 'a socket needs all of the tags';
    const message = `no socket is tagged ${listed(rule.tags)}, so this adds no ${kind}`;
    return warning('unused-decor', message, at(rule, 'tags', help));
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
        warning(
          'unused-decor',
          `there is no section, room or site \`${area}\``,
          at(rule, 'area', suggest(area, areas)),
        ),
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

export const adviseOnDecor = (plan: Plan) => [...unusedRules(plan, 'props'), ...unusedRules(plan, 'lights')];
