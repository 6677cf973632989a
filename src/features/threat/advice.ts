import { type Diagnostic, warning } from '../../core/diagnostics.ts';
import { sum } from '../../core/maths.ts';
import { own } from '../../core/memo.ts';
import { at, namesOf } from '../../layouts/shared/faults.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import { capacityOf } from '../../space/spots/capacity.ts';
import { NO_NEEDS } from '../../space/spots/index.ts';
import { piecesIn } from '../spawn/capacity.ts';
import { actorCostOf, rosterOf, ROUNDING, threatsOf } from './rules.ts';

/** Threat never fails a level, so a budget that a piece has no room for would go unspent without a word. */
export function adviseOnThreat(plan: Plan): Diagnostic[] {
  return (regionOf(plan).areas ?? []).flatMap((scope) => {
    const rule = threatsOf(plan).get(scope.key);
    const roster = rule ? rosterOf(plan, rule) : [];
    if (!rule || !roster.length) return [];
    const least = Math.min(...('byDepth' in rule.budget ? rule.budget.byDepth : rule.budget));
    const spotsFor = (piece: Piece, actor: string) =>
      capacityOf(plan, piece, own(plan.actors, actor)?.needs ?? NO_NEEDS);
    const mostIn = (piece: Piece) => sum(roster.map(({ actor }) => actorCostOf(plan, actor) * spotsFor(piece, actor)));
    const cramped = piecesIn(plan, scope).filter(
      (piece) => piece.shape.doors.length && mostIn(piece) + ROUNDING < least,
    );
    if (!cramped.length) return [];
    const message = `in ${scope.title}, there are too few spots in ${namesOf(cramped)} to spend a \`budget\` of ${least}`;
    return warning('threat-unspent', message, at(rule, 'budget', 'lower it, add dearer actors, or ease their `needs`'));
  });
}
