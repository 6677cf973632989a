import { outOfBudget } from '../../core/diagnostics.ts';
import { nearest, placePoint, tidyVec, type Vec } from '../../core/geometry.ts';
import { entryOf, own } from '../../core/memo.ts';
import { byText } from '../../core/words.ts';
import { at } from '../../layouts/shared/faults.ts';
import type { Stage } from '../../model/job.ts';
import { pieceOf, type Plan, memoByStem } from '../../model/plan.ts';
import { isShutIn } from '../../model/region.ts';
import { hostOf } from '../../space/hosts.ts';
import { putDown, standingRoom, venueOf } from '../missions/ground.ts';
import { drawUpTo, garrisonScale, poolFor } from './rules.ts';

const hasGarrisons = memoByStem((plan: Plan) => plan.pieces.some(({ garrison }) => garrison));

/** Lists the spawners that stand in the pieces. A lane moves to the nearest ground that can be stood on. */
export const spawners: Stage = {
  name: 'spawners',
  phase: 'actors',
  *run({ plan }, level) {
    if (!plan.spawners) return;
    const rooms = new Map<number, readonly Vec[]>();
    level.spawners = [];
    for (const [index, placement] of level.pieces.entries()) {
      const host = hostOf(level, index);
      for (const [number, { spawner, at, lanes = {} }] of (pieceOf(plan, placement).spawners ?? []).entries()) {
        if (!own(plan.spawners, spawner) || isShutIn(plan, level, host)) continue;
        const spots = entryOf(rooms, host, () => standingRoom(plan, level, venueOf(level, host)));
        if (!spots.length) continue;
        const names = Object.keys(lanes).sort(byText);
        level.spawners.push({
          id: `${spawner}@${index}#${number}`,
          spawner,
          at: tidyVec(placePoint(placement, at)),
          in: host,
          ...(host !== index && { part: index }),
          lanes: (names.length ? names : ['mid']).map((name) => ({
            name,
            at: [...nearest(spots, placePoint(placement, own(lanes, name) ?? at))!],
          })),
        });
        yield { stage: 'spawners', share: index / level.pieces.length };
      }
    }
  },
};

/** Mans each piece that has a `garrison`, from the faction's guards. */
export const garrisons: Stage = {
  name: 'garrisons',
  phase: 'actors',
  after: ['objectives', 'spawn'],
  *run({ plan, stream }, level) {
    if (!hasGarrisons(plan)) return;
    const pool = poolFor(plan, level.faction, 'guards');
    level.garrisons = [];
    for (const [index, placement] of level.pieces.entries()) {
      const [piece, host] = [pieceOf(plan, placement), hostOf(level, index)];
      if (!piece.garrison || isShutIn(plan, level, host)) continue;
      const random = stream('actors', 'garrison', index);
      const points = Math.round(random.roll(piece.garrison) * garrisonScale(plan, level.faction));
      const units = drawUpTo(plan, pool, random, points).flatMap((roster) => roster.units);
      const placed = [...new Set(units)].flatMap((actor) =>
        putDown(plan, level, random, venueOf(level, host), {
          actor,
          count: units.filter((unit) => unit === actor).length,
        }),
      );
      if (placed.length < units.length) {
        const message = `\`${piece.id}\` has room for ${placed.length} of its ${units.length} guards`;
        return outOfBudget('garrison-does-not-fit', message, at(piece, 'garrison', 'lower its `garrison`'));
      }
      const actors = placed.map((actor, number) => (actor.id = `${actor.actor}@garrison.${index}#${number}`));
      if (actors.length) level.garrisons.push({ in: host, actors });
      yield { stage: 'garrisons', share: index / level.pieces.length };
    }
  },
};
