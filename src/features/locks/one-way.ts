import { type Diagnostic, outOfBudget } from '../../core/diagnostics.ts';
import { at } from '../../layouts/shared/faults.ts';
import type { Level } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { linkPassages, listsBy, type Passage, soonest } from '../../play/progress/passages.ts';
import { groundOf } from '../../space/spots/ground.ts';
import { waysOf } from './ways.ts';

/**
 * The survey of a level takes every link both ways, and counting takes every piece to be crossed both ways. So neither
 * sees a ledge and a one-way link that cut off part of a loop between them. Abilities have a survey that does.
 */
export function oneWayMisfit(plan: Plan, level: Level): Diagnostic | undefined {
  if (!plan.player || plan.abilities || !level.links.some(({ oneWay }) => oneWay)) return undefined;
  const { places, passages, start, goals, nooks } = waysOf(groundOf(plan, level), linkPassages(level));
  const flooded = (ways: Passage[], from: number[]) => soonest(listsBy(places, ways, 'from'), from);
  const backwards = passages.map(({ from, to }) => ({ from: to, to: from }));
  const firsts = nooks.filter(({ piece }) => piece === level.path[0]).map(({ place }) => place);
  const [reached, leading] = [flooded(passages, [start, ...firsts]), flooded(backwards, goals)];
  const visited = nooks.filter(({ place }) => reached.has(place));
  const entered = new Set(visited.map(({ piece }) => piece));
  const lost = nooks.find(({ piece }) => !entered.has(piece));
  const nook = lost ?? visited.find(({ place }) => !leading.has(place) && !firsts.includes(place));
  if (!nook) return undefined;
  const piece = pieceOf(plan, level.pieces[nook.piece]);
  const message = `in the last layout tried, the player can ${lost ? 'get into' : 'leave'} \`${piece.id}\` only against a one-way link`;
  const help = 'let the pieces of that loop be crossed both ways, or remove `oneWay`';
  return outOfBudget(lost ? 'piece-out-of-reach' : 'trap', message, at(piece, '', help));
}
