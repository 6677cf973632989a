import { type Diagnostic, impossible, invalid, warning } from '../../core/diagnostics.ts';
import { counted, grouped } from '../../core/words.ts';
import { placeOf } from '../../model/origin.ts';
import type { Plan } from '../../model/plan.ts';
import { joinsByDoors } from '../../model/region.ts';
import { describeMiss } from '../../space/spots/capacity.ts';
import { mostFor, piecesIn, standsOnLand } from './capacity.ts';
import { ordersOf, type SpawnOrder } from './orders.ts';

function checkWording(plan: Plan, order: SpawnOrder): Diagnostic | undefined {
  const { rule, actor, scope, needs } = order;
  const refuse = (message: string, help: string) => invalid('bad-spawn', message, { ...placeOf(rule), help });
  if (rule.count && rule.density !== undefined)
    return refuse(`\`${actor}\` has both a \`count\` and a \`density\` in ${scope.title}`, 'keep one of them');
  if (rule.spread === 'even' && typeof rule.density === 'object')
    return refuse(`\`${actor}\` is spread both evenly and \`byDepth\` in ${scope.title}`, 'remove `spread`');
  const pathless = ['room', 'site'].includes(scope.kind) || !joinsByDoors(plan);
  if (rule.spread === 'even' && pathless)
    return refuse(
      `${scope.title} has no path to spread \`${actor}\` along`,
      'remove `spread`; `needs.apart` keeps actors apart',
    );
  const { surface = 'floor', ribbon = 'player', width, clearance, fromDoors } = needs;
  if (standsOnLand(plan, needs) && (surface !== 'floor' || ribbon !== 'player' || (width ?? clearance ?? fromDoors)))
    return refuse(
      `\`${actor}\` stands on open land, which has no walls, ceilings or doors`,
      'keep only `apart` of its needs, or give it `tags` to stand at a socket',
    );
}

function checkRoom(plan: Plan, order: SpawnOrder): Diagnostic | undefined {
  const { actor, scope, count, rule, needs } = order;
  const most = mostFor(plan)(order);
  const unwanted = !count[1] && !rule.density;
  if (unwanted || (most > 0 && most >= count[0])) return undefined;
  const say = scope.certain && count[0] > 0 ? impossible : warning;
  if (most > 0) {
    return say('too-many-actors', `${scope.title} cannot hold ${grouped(count[0])} of \`${actor}\``, {
      ...placeOf(rule),
      notes: [{ message: `at best it has ${counted(most, 'spot')} for it` }],
      help: 'ask for fewer, or give it more or larger pieces',
    });
  }
  const { note, help } = describeMiss(plan, piecesIn(plan, scope), needs);
  return say('nowhere-to-stand', `no piece of ${scope.title} has a spot for \`${actor}\`: ${note}`, {
    ...placeOf(rule),
    notes: needs.$at ? [{ ...placeOf(needs), message: `the needs of \`${actor}\`` }] : [],
    help,
  });
}

export const checkSpawn = (plan: Plan): Diagnostic[] =>
  ordersOf(plan).flatMap((order) => checkWording(plan, order) ?? checkRoom(plan, order) ?? []);
