import { memo } from '../../core/memo.ts';
import { piecesFor, type Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import type { Scope } from '../../model/scopes.ts';
import { capacityOf } from '../../space/spots/capacity.ts';
import type { SpawnOrder } from './orders.ts';
import type { Needs } from './schema.ts';

export const piecesIn = (plan: Plan, { takes }: Scope) => [...new Set(takes.flatMap((rule) => piecesFor(plan, rule)))];

/** On a terrain, what needs no socket stands on the land. */
export const standsOnLand = (plan: Plan, { tags }: Needs) => !!regionOf(plan).land && !tags?.length;

/** The most that any layout can hold for an order. It stops looking once that is all the order may ask for. */
export const mostFor = memo((plan: Plan) =>
  memo(({ scope, needs, count }: SpawnOrder): number => {
    const enough = Math.max(1, count[1]);
    if (standsOnLand(plan, needs) || (regionOf(plan).makesShapes && !needs.tags?.length)) return enough;
    const kinds: [each: number, pieces: number][] = [];
    for (const piece of piecesIn(plan, scope)) {
      const times = Math.min(scope.most, piece.max ?? Infinity);
      const kind: [number, number] = [capacityOf(plan, piece, needs, Math.max(1, enough / times)), times];
      if (!kind[0] || !kind[1]) continue;
      if (kind[0] * kind[1] >= enough) return enough;
      kinds.push(kind);
    }
    let [most, left] = [0, scope.most];
    for (const [each, pieces] of kinds.sort((a, b) => b[0] - a[0])) {
      most += each * Math.min(left, pieces);
      left -= Math.min(left, pieces);
    }
    return Math.min(most, enough);
  }),
);
