import { type Diagnostic, invalid, warning } from '../../core/diagnostics.ts';
import { entryOf, own } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import { at } from '../../layouts/shared/faults.ts';
import type { Stage } from '../../model/job.ts';
import type { Actor, Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { scopeKeyOf } from '../../model/scopes.ts';
import { placeActors } from '../../space/spots/index.ts';
import { gradedIn } from '../depth/rules.ts';
import { actorCostOf, budgetIn, rosterOf, ROUNDING, threatIn, threatsOf } from './rules.ts';
import type { ThreatRule } from './schema.ts';

function checkRule(plan: Plan, rule: ThreatRule): Diagnostic | [] {
  const roster = rosterOf(plan, rule).map(({ actor }) => actor);
  const absent = roster.find((actor) => !own(plan.actors, actor));
  if (absent) {
    const help = 'put the same condition on this entry of `actors`';
    return invalid('unknown-name', `\`threat\` buys \`${absent}\`, which is left out`, at(rule, 'actors', help));
  }
  if (!roster.length)
    return invalid(
      'bad-threat',
      '`threat` has nothing to buy',
      at(rule, '', 'give some actors a `cost`, or list `actors`'),
    );
  const most = Math.max(...('byDepth' in rule.budget ? rule.budget.byDepth : rule.budget));
  const dear = most > 0 && (rule.actors ? roster : [roster[0]]).find((actor) => actorCostOf(plan, actor) > most);
  if (!dear || (!rule.actors && roster.some((actor) => actorCostOf(plan, actor) <= most))) return [];
  const message = `\`${dear}\` costs ${actorCostOf(plan, dear)}, and the \`budget\` of a piece is at most ${most}`;
  return warning('too-dear', message, at(rule, 'budget', 'raise `budget`, or lower that `cost`'));
}

/** Buys actors by weight until none is left that can be afforded and has a spot. */
function spend(plan: Plan, level: Level, piece: number, rule: ThreatRule, random: Random): Actor[] {
  const [low, high] = budgetIn(level, piece, rule);
  let left = Number.isInteger(low) && Number.isInteger(high) ? random.roll([low, high]) : random.between([low, high]);
  const [roster, full, bought] = [rosterOf(plan, rule), new Set<string>(), [] as Actor[]];
  for (;;) {
    const isOpen = (actor: string) => !full.has(actor) && actorCostOf(plan, actor) <= left + ROUNDING;
    const entry = random.weighted(roster, ({ actor, weight }) => (isOpen(actor) ? gradedIn(level, piece, weight) : 0));
    if (!entry) return bought;
    const placed = placeActors(plan, level, random, { actor: entry.actor, pieces: [piece], choosy: true });
    if (placed.length) left -= actorCostOf(plan, entry.actor);
    else full.add(entry.actor);
    bought.push(...placed);
  }
}

/** It takes the room that counted actors have left, and never fails a level. */
const stage: Stage = {
  name: 'threat',
  phase: 'actors',
  after: ['spawners', 'objectives', 'garrisons', 'spawn', 'creatures'],
  check: (plan) => [...new Set(threatsOf(plan).values())].flatMap((rule) => (rule ? checkRule(plan, rule) : [])),
  *run({ plan, stream, isCold }, level) {
    const counts = new Map<string, { pieces: number; actors: number }>();
    for (const [piece, placement] of level.pieces.entries()) {
      const key = scopeKeyOf(placement);
      if (key === undefined) continue;
      const [rule, count] = [threatIn(plan, level, piece), entryOf(counts, key, () => ({ pieces: 0, actors: 0 }))];
      const nth = count.pieces++;
      for (const actor of rule ? spend(plan, level, piece, rule, stream('actors', 'threat', key, nth)) : [])
        Object.assign(actor, { id: `${actor.actor}:${key}:${count.actors++}`, source: 'threat' });
      if (isCold && rule) yield { stage: 'threat', share: piece / level.pieces.length };
    }
  },
};

export const threat = { stages: [stage] };
